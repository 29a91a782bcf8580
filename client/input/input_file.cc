#include "client/input/input_file.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/input/answer_lines.h"
#include "client/input/line_layout.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/puzzle/written_moves.h"

namespace tilebase {
namespace {

// The first text with something in it. Valid until the input is read again.
std::string_view FirstContent(LineInput& lines) {
  while (lines.start_taken() < 4 * kMaxLineBytes) {
    const std::optional<std::string_view> line = lines.Next();
    if (!line) break;
    if (line->find_first_not_of(",; \t") != std::string_view::npos) return Trim(*line);
  }
  return {};
}

// Whether the first character that is not a space or one of `skipped` is one of `wanted`. It takes
// no lines, since one list may be the whole of a large file.
bool StartsWithAny(LineInput& lines, std::string_view skipped, std::string_view wanted) {
  size_t at = 0;
  const auto is_skipped = [&](char c) {
    return IsSpace(c) || skipped.find(c) != std::string_view::npos;
  };
  do {
    while (at < lines.start().size() && is_skipped(lines.start()[at])) ++at;
  } while (at == lines.start().size() && at < kMaxLineBytes && !lines.NextPiece().empty());
  lines.Rewind();
  return at < lines.start().size() && wanted.find(lines.start()[at]) != std::string_view::npos;
}

// Whether the input is a JSON list whose first two items are boards. No grid's rows are.
bool ListsBoards(LineInput& lines) {
  constexpr size_t kLongestStart = 8192;
  int boards = 0;
  int depth = 0;
  bool quoted = false;
  for (size_t at = 0, item = 0; boards < 2 && at < kLongestStart; ++at) {
    while (at == lines.start().size() && !lines.NextPiece().empty()) continue;
    if (at == lines.start().size()) break;
    const char c = lines.start()[at];
    if (c == '\n' && quoted) break;
    quoted ^= c == '"';
    if (quoted || (depth == 0 && c != '[')) continue;
    depth += c == '[' ? 1 : c == ']' ? -1 : 0;
    if (item == 0) {
      item = at + 1;
    } else if (depth == 0 || (depth == 1 && c == ',')) {
      if (!WholeBoard(lines.start().substr(item, at - item)) || (++boards < 2 && depth == 0)) break;
      item = at + 1;
    }
  }
  lines.Rewind();
  return boards == 2;
}

// What kind of file starts so, if it is one that we do not read.
std::optional<std::string_view> ForeignKind(std::string_view start) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 13> kKinds = {{
      {"PAR1", "a Parquet file"},
      {"ARROW1", "an Arrow file"},
      {"PK\x03\x04", "an xlsx workbook or another zip archive"},
      {"\xD0\xCF\x11\xE0", "an xls workbook"},
      {"\x93NUMPY", "a NumPy array"},
      {"\x80", "a Python pickle"},
      {"%PDF", "a PDF document"},
      {"SQLite format", "an SQLite database"},
      {"\x28\xB5\x2F\xFD", "compressed by zstd"},
      {"\xFD\x37zXZ", "compressed by xz"},
      {"BZh", "compressed by bzip2"},
      {"<", "XML or HTML"},
      {"(define", "a PDDL problem"},
  }};
  for (const auto& [magic, kind] : kKinds) {
    if (Trim(start).starts_with(magic)) return kind;
  }
  return std::nullopt;
}

}  // namespace

absl::StatusOr<FileDescriptor> OpenForReading(const std::string& path) {
  FileDescriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.get() < 0)
    return absl::NotFoundError(absl::StrCat("cannot read ", path, ": ", std::strerror(errno)));
  return file;
}

InputFile::InputFile(FileDescriptor file, const std::string& name, const InputOptions& options)
    : file_(std::move(file)), options_(options), lines_(std::in_place, file_.get(), name) {
  struct stat about{};
  if (fstat(file_.get(), &about) == 0 && S_ISREG(about.st_mode)) {
    start_ = lseek(file_.get(), 0, SEEK_CUR);
    size_ = about.st_size;
  }
}

absl::StatusOr<std::unique_ptr<InputFile>> InputFile::Open(const std::string& path,
                                                           const InputOptions& options) {
  ASSIGN_OR_RETURN(FileDescriptor descriptor, OpenForReading(path));
  std::unique_ptr<InputFile> file(
      new InputFile(std::move(descriptor), path == "-" ? "stdin" : path, options));
  const std::string name = absl::AsciiStrToLower(path);
  RETURN_IF_ERROR(file->TellFormat(
      std::filesystem::path(std::string(absl::StripSuffix(name, ".gz"))).extension().string()));
  file->lines_->Restart();
  return file;
}

absl::Status InputFile::TellFormat(std::string_view extension) {
  const std::string& given = options_.format;
  const bool may_be_json = given.empty() || given == "jsonl";
  if (may_be_json && StartsWithAny(*lines_, "", "[")) {
    if (StartsWithAny(*lines_, "[", "{")) {
      json_layout_ = JsonLayout::kFree;
    } else if (options_.names.moves.empty() && ListsBoards(*lines_)) {
      json_layout_ = JsonLayout::kBoards;
    }
    if (json_layout_ != JsonLayout::kLines) {
      format_ = Format::kJsonl;
      return absl::OkStatus();
    }
  }
  std::string first(FirstContent(*lines_));
  // PDDL's comments.
  while ((first.starts_with("; ") || first.starts_with(";;")) && HasLetters(first) &&
         lines_->line_number() < 50 && !WholeBoard(first)) {
    first = FirstContent(*lines_);
  }
  if (const auto kind = ForeignKind(first.empty() ? lines_->start() : first)) {
    return absl::DataLossError(absl::StrCat(lines_->name(), " is ", ToAbsl(*kind),
                                            ", which Tilebase does not read; ",
                                            "save the boards as text, CSV or JSON Lines"));
  }
  if (first.empty()) return lines_->status();
  if (given == "lines" || given == "grids") return absl::OkStatus();
  lines_->Rewind();
  first = FirstContent(*lines_);
  // A board may stand in braces too, but has no quoted key.
  const bool has_key = first.starts_with('{') &&
                       (first.find(':') != std::string::npos || first.starts_with("{\"") ||
                        first == "{}" || (first == "{" && FirstContent(*lines_).starts_with('"')));
  const bool named_json = extension == ".jsonl" || extension == ".ndjson";
  if (given != "jsonl" &&
      !(given.empty() && (has_key || (named_json && HasLetters(first) && !HoldsBoard(first))))) {
    return TellTableFromText(extension, first);
  }
  format_ = Format::kJsonl;
  if (has_key && (first.ends_with('{') || first.ends_with('[') || first.ends_with(',')))
    json_layout_ = JsonLayout::kFree;
  return absl::OkStatus();
}

absl::Status InputFile::TellTableFromText(std::string_view extension, const std::string& first) {
  const ColumnNames& names = options_.names;
  const std::string where = absl::StrCat(lines_->name(), ":", lines_->line_number(), ": ");
  const bool must_be_table = !options_.format.empty() || names.is_chosen;
  const bool is_table = must_be_table || extension == ".csv" || extension == ".tsv";
  const bool has_words = HasLetters(first) || std::ranges::any_of(first, [](char c) {
                           return static_cast<signed char>(c) < 0;
                         });
  // Boards have no words, so they need not wait for a header that will not come.
  if (!is_table && !has_words && !first.starts_with(',')) return absl::OkStatus();
  lines_->Rewind();
  const bool tabs = options_.format == "tsv" || extension == ".tsv";
  header_ = FindCsvHeader(*lines_, names, tabs ? "\t,;|" : ",;\t|",
                          must_be_table ? IsTable::kByFlag
                          : is_table    ? IsTable::kByName
                                        : IsTable::kMaybe);
  if (header_) {
    format_ = Format::kCsv;
    return absl::OkStatus();
  }
  Row row{first};
  row.Classify();
  const bool has_fields = first.find_first_of(",;\t") != std::string::npos;
  const bool is_text = first.starts_with('#') || first.ends_with(':') || HoldsBoard(first) ||
                       (!names.shared_board.empty() &&
                        (CountWrittenMoves(first) || first.find(':') != std::string::npos));
  const bool looks_like_header =
      has_fields &&
      (row.label == first.size() ||
       (is_table && std::ranges::count_if(first, absl::ascii_isalpha) > 4 && names.moves.empty()));
  if (!must_be_table && (is_text || !looks_like_header)) return absl::OkStatus();
  const FieldRoles roles(names);
  return absl::DataLossError(absl::StrCat(where, "no header above the first board has a column ",
                                          Quote(roles.NeededName()), " (the first line is ",
                                          Quote(first), "); name it with ", roles.NeededFlag(),
                                          ", or give --input lines"));
}

std::vector<std::string> InputFile::FieldNames(KeyTest matters, bool scans_file) {
  std::vector<std::string> names;
  if (header_) std::ranges::copy_if(header_->columns, std::back_inserter(names), matters);
  if (format_ == Format::kJsonl)
    names = FindJsonKeys(*lines_, json_layout_, matters, scans_file && is_regular());
  if (is_regular()) {
    // Standard input shares its place in the file with any later opening of it.
    lseek(file_.get(), start_, SEEK_SET);
    lines_.emplace(file_.get(), std::string(lines_->name()));
  }
  lines_->Restart();
  return names;
}

absl::Status InputFile::Read(KeyTest is_taken, RecordSink& sink) {
  if (options_.plain.pairs && format_ != Format::kPlain) {
    return absl::InvalidArgumentError(lines_->name() +
                                      " has named fields, so give --goal-column, not --pairs");
  }
  if (format_ == Format::kJsonl) {
    ReadJson(*lines_, json_layout_, options_.names, is_taken, sink);
  } else if (header_) {
    ReadCsv(*lines_, *header_, options_.names, sink);
  } else if (!options_.names.moves.empty()) {
    ReadPlainAnswers(*lines_, options_.names, sink);
  } else {
    ReadPlain(*lines_, options_.plain, sink);
  }
  return lines_->status();
}

}  // namespace tilebase
