#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/cli/journal.h"
#include "client/cli/progress.h"
#include "client/input/record_block.h"

namespace tilebase {

// The file of `-o`, in the place of standard output. A hidden journal beside it says how far it is
// whole, and what it came from, so that a later run can carry on.
class OutputFile {
 public:
  // Changes nothing before the first `Write`. With `resume`, it refuses a file that other
  // `settings` made, or that has changed since; without, one that is unfinished.
  static absl::StatusOr<std::unique_ptr<OutputFile>> Open(const std::string& path, bool resume,
                                                          std::string_view settings);

  static std::string GetJournalPath(std::filesystem::path output_path);

  // Of the run that is resumed.
  uint64_t earlier_records() const { return earlier_.records; }
  const Progress::Counts& earlier_counts() const { return earlier_.counts; }

  // Takes each record in turn: first those of the earlier run, and then each that is answered.
  void Add(const StoredRecord& record, bool has_fields);
  // Whether the records so far are just those of the earlier run.
  absl::Status CheckSameInput() const;

  // `text` ends with the last record that was added.
  absl::Status Write(std::string_view text, const Progress::Counts& counts, bool is_last);

 private:
  // Sets `earlier_` to the last checkpoint of `journal` that the file holds in full.
  absl::Status FindLastCheckpoint(JournalReader& journal);
  absl::Status Refusal(const std::string& cause) const;

  std::string path_;
  JournalWriter journal_;
  Checkpoint earlier_;
  size_t earlier_offset_ = 0;  // Where `earlier_` ends in the journal, or 0 for a new run.
  Checkpoint now_;
  bool has_begun_ = false;
};

}  // namespace tilebase
