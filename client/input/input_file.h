#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/input/csv_reader.h"
#include "client/input/json_reader.h"
#include "client/input/plain_reader.h"
#include "core/base/files.h"

namespace tilebase {

struct InputOptions {
  std::string format;  // As `--input` gives it; empty to tell from the name and the content.
  PlainOptions plain;
  ColumnNames names;
};

// One file or stream, whose format is known.
class InputFile {
 public:
  // `-` is standard input. Reads as far as it takes to tell the format. `options` outlives it.
  static absl::StatusOr<std::unique_ptr<InputFile>> Open(const std::string& path,
                                                         const InputOptions& options);

  Format format() const { return format_; }
  // Whether it is a file that can be opened and read again.
  bool is_regular() const { return start_ >= 0; }
  // The size of a regular file; else 0.
  uint64_t size() const { return size_; }
  LineInput& lines() { return *lines_; }

  // The names of the user's fields for which `matters` holds, in the order that they come. Of JSON,
  // it sees only the first record, unless `scans_file` and the file is regular.
  std::vector<std::string> FieldNames(KeyTest matters, bool scans_file);

  // Gives every record to `sink`. An error means that the rest could not be read.
  absl::Status Read(KeyTest is_taken, RecordSink& sink);

 private:
  InputFile(FileDescriptor file, const std::string& name, const InputOptions& options);

  absl::Status TellFormat(std::string_view extension);
  absl::Status TellTableFromText(std::string_view extension, const std::string& first);

  FileDescriptor file_;
  const InputOptions& options_;
  off_t start_ = -1;
  uint64_t size_ = 0;
  std::optional<LineInput> lines_;
  Format format_ = Format::kPlain;
  JsonLayout json_layout_ = JsonLayout::kLines;
  std::optional<CsvHeader> header_;
};

// Opens `path`, or standard input for `-`.
absl::StatusOr<FileDescriptor> OpenForReading(const std::string& path);

}  // namespace tilebase
