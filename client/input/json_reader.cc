#include "client/input/json_reader.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"

namespace tilebase {
namespace {

// Gives the text of each record, on one line.
class JsonRecords {
 public:
  JsonRecords(LineInput& input, JsonLayout layout) : input_(input), layout_(layout) {}

  // Empty at the end.
  std::string_view Next() {
    if (layout_ != JsonLayout::kLines) return NextFree();
    while (const std::optional<std::string_view> line = input_.Next()) {
      first_line_ = input_.line_number();
      if (const std::string_view text = Trim(*line); !text.empty()) return text;
    }
    return {};
  }

  uint64_t line() const { return first_line_; }

 private:
  std::string_view NextFree() {
    record_.clear();
    int depth = 0;
    bool in_string = false;
    bool escaped = false;
    for (bool done = false; !done && (!piece_.empty() || !(piece_ = input_.NextPiece()).empty());) {
      const char c = piece_[0];
      piece_.remove_prefix(1);
      line_ += static_cast<int>(c == '\n');
      if (record_.empty()) {
        first_line_ = line_;
        const bool bounds_list = c == (in_list_ ? ']' : '[');
        in_list_ ^= bounds_list;
        if (bounds_list || c == ',' || IsSpace(c)) continue;
      }
      if (in_string) {
        in_string = std::exchange(escaped, !escaped && c == '\\') || c != '"';
        record_ += c == '\n' || c == '\r' ? '\t' : c;  // Faulty either way.
      } else if (!IsSpace(c)) {
        in_string = c == '"';
        depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
        done = depth <= 0 && (c == '}' || c == ']' || c == ',');
        if (depth >= 0 && (!done || c != ',')) record_ += c;
        in_list_ &= depth >= 0;
      } else if (absl::ascii_isalnum(record_.back())) {
        record_ += ' ';
      }
      if (record_.size() <= kMaxLineBytes) continue;
      input_.Fail(first_line_, "the record is longer than the limit of 1 MiB");
      return {};
    }
    if (record_.empty() && in_list_)
      input_.Fail(line_, "the JSON list is never closed; the file may be cut short");
    record_ += '\n';
    return record_.view().substr(0, record_.size() - 1);
  }

  LineInput& input_;
  const JsonLayout layout_;
  std::string_view piece_;
  TextBuffer record_;
  bool in_list_ = false;
  uint64_t line_ = 1;
  uint64_t first_line_ = 0;
};

}  // namespace

void ReadJson(LineInput& input, JsonLayout layout, const ColumnNames& names, KeyTest is_taken,
              RecordSink& sink) {
  sink.Begin({.name = input.name(),
              .format = Format::kJsonl,
              .columns = {"board", "record"},
              .has_earlier_goal = names.has_earlier_goal});
  FieldRoles roles(names);
  JsonRecords records(input, layout);
  std::optional<JsonObjectParser> parser(std::in_place, &roles, is_taken);
  bool settled = false;
  std::string lack;
  for (std::string_view text; !(text = records.Next()).empty();) {
    if (layout == JsonLayout::kBoards) {
      const std::array<std::string_view, 2> fields = {text, text};
      if (!sink.Add({.line = records.line(), .board = text, .fields = fields})) return;
      continue;
    }
    Record record{.line = records.line(), .fault = parser->Parse(text)};
    absl::Status status;
    if (record.fault.empty() && !std::exchange(settled, true)) {
      status = roles.Settle(JsonObjectParser::Fields(text));
      parser.emplace(&roles, is_taken).Parse(text);
    }
    if (record.fault.empty()) {
      const JsonObjectParser::Keys& keys = parser->keys();
      status.Update(roles.Fill(parser->texts(), record));
      record.json = {true, keys.has_goal, keys.marked};
      const auto lacks = [&](Role role, std::string_view name, const char* flag) {
        if (keys.strengths[role] == 0)
          record.fault = lack =
              absl::StrCat("the record has no key ", Quote(name), "; name it with ", flag);
      };
      if (!names.goal.empty()) lacks(kGoalRole, names.goal, "--goal-column");
      if (!names.moves.empty()) lacks(kMovesRole, names.moves, names.moves_flag);
      if (names.shared_board.empty() && keys.strengths[kBoardRole] == 0)
        lacks(kBoardRole, roles.NeededName(), "--column");
    }
    if (!status.ok()) return input.Fail(record.line, std::string(status.message()));
    const std::array<std::string_view, 2> fields = {record.board, text};
    record.fields = fields;
    if (!sink.Add(record)) return;
  }
}

std::vector<std::string> FindJsonKeys(LineInput& input, JsonLayout layout, KeyTest matters,
                                      bool whole_input) {
  constexpr size_t kMostKeys = 1000;
  std::vector<std::string> keys;
  const auto add = [&](std::string_view key) {
    if (keys.size() < kMostKeys && matters(key) && std::ranges::count(keys, key) == 0)
      keys.emplace_back(key);
    return false;
  };
  JsonObjectParser parser(nullptr, add);
  JsonRecords records(input, layout);
  for (std::string_view text; keys.size() < kMostKeys && !(text = records.Next()).empty();) {
    parser.Parse(text);
    if (!whole_input) break;
  }
  return keys;
}

}  // namespace tilebase
