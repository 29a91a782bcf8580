#include "client/input/answer_lines.h"

#include <array>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/input/plain_rows.h"
#include "core/base/text.h"
#include "core/puzzle/board_words.h"
#include "core/puzzle/written_moves.h"

namespace tilebase {
namespace {

// Removes the text up to the first `separator`, and returns it trimmed.
std::string_view TakeField(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return Trim(field);
}

// Whether `number` is the length of `moves`, and not itself the move of a tile. Letters and squares
// cannot follow such a move.
bool IsLengthOf(std::string_view number, std::string_view moves) {
  if (!IsDigits(number)) return false;
  const std::optional<int> count = CountWrittenMoves(moves);
  return count == NumberOfWord(number) || (count > 0 && HasLetters(moves));
}

// The moves in `2<TAB>rd<TAB>note`, with or without the length and the note.
std::string_view TakeMoves(std::string_view& text) {
  const std::string_view first = TakeField(text, '\t');
  std::string_view rest = text;
  const std::string_view second = TakeField(rest, '\t');
  if (!IsLengthOf(first, second)) return first;
  text = rest;
  return second;
}

void ReadBoardsAndMoves(LineInput& input, RecordSink& sink) {
  bool keeps_notes = false;
  for (bool first = true; const std::optional<std::string_view> line = input.Next();) {
    if (Trim(*line).empty() || Trim(*line).starts_with('#')) continue;
    std::string_view rest = *line;
    const std::string_view board = TakeField(rest, '\t');
    const std::string_view moves = TakeMoves(rest);
    if (std::exchange(first, false)) {
      keeps_notes = !rest.empty();
      Schema schema{.name = input.name(), .columns = {"board", "moves", "note"}};
      schema.columns.resize(keeps_notes ? 3 : 2);
      sink.Begin(schema);
    }
    const bool lacks_tab =
        moves.empty() && line->find('\t') == std::string_view::npos && !WholeBoard(board);
    const std::array<std::string_view, 3> fields = {board, moves, rest};
    if (!sink.Add({input.line_number(),
                   board,
                   {},
                   moves,
                   lacks_tab ? "put a tab between the board and the moves, or give --board" : "",
                   std::span(fields).first(keeps_notes || !rest.empty() ? 3 : 2)})) {
      return;
    }
  }
}

// A program's report has lines such as `path: rd` and `cost: 2`. Gives nothing for a figure.
std::optional<std::string_view> WithoutLabel(std::string_view line) {
  constexpr std::array kFigures = {"cost", "depth", "length", "nodes", "time", "usage", "size"};
  const size_t colon = line.find(':');
  if (colon == std::string_view::npos) return line;
  const std::string label = absl::AsciiStrToLower(ToAbsl(line.substr(0, colon)));
  const std::string_view value = Trim(line.substr(colon + 1));
  if (label == "path" || label == "path_to_goal" || label == "solution" || label == "moves")
    return value;
  const bool is_figure =
      NumberOfWord(value) && value.find_first_not_of(".0123456789") == std::string_view::npos;
  return is_figure &&
                 std::ranges::any_of(
                     kFigures, [&](const char* word) { return absl::StrContains(label, word); })
             ? std::nullopt
             : std::optional(line);
}

void ReadMoves(LineInput& input, std::string_view board, RecordSink& sink) {
  sink.Begin({.name = input.name(), .columns = {"board", "moves"}});
  const auto add = [&](uint64_t line, std::string_view moves) {
    const std::array<std::string_view, 2> fields = {board, moves};
    return sink.Add({.line = line, .board = board, .moves = moves, .fields = fields});
  };
  // A lone number, and the lines after it for as long as they may be that many moves.
  std::vector<std::pair<uint64_t, std::string>> held;
  std::string joined;
  const auto add_each_held = [&] {
    joined.clear();
    return std::ranges::all_of(std::exchange(held, {}), [&](const auto& answer) {
      return add(answer.first, answer.second);
    });
  };
  while (const std::optional<std::string_view> line = input.Next()) {
    std::optional<std::string_view> text = WithoutLabel(Trim(*line));
    // An empty line is someone's empty answer.
    if (!text || text->starts_with('#')) continue;
    if (!held.empty()) {
      const int length = *NumberOfWord(held[0].second);
      absl::StrAppend(&joined, joined.empty() ? "" : " ", ToAbsl(*text));
      const std::optional<int> count = CountWrittenMoves(joined);
      // Lone numbers one after another are so many answers.
      if (count == length && (HasLetters(joined) || !IsDigits(*text))) {
        held = {{held[0].first, joined}};
        if (!add_each_held()) return;
        continue;
      }
      if (count && count < length && HasLetters(*text)) {
        held.emplace_back(input.line_number(), *text);
        continue;
      }
      if (!add_each_held()) return;
    }
    if (IsDigits(*text) && text->size() <= 3) {
      held.emplace_back(input.line_number(), *text);
      continue;
    }
    std::string_view after_number = *text;
    const std::string_view number = TakeField(after_number, ' ');
    // In `5 left`, it is a tile.
    if (IsLengthOf(number, after_number) && HasLetters(after_number) &&
        (!CountWrittenMoves(*text) || CountWrittenMoves(after_number) == NumberOfWord(number)))
      text = after_number;
    if (!add(input.line_number(), TakeMoves(*text))) return;
  }
  add_each_held();
}

}  // namespace

void ReadPlainAnswers(LineInput& input, const ColumnNames& names, RecordSink& sink) {
  names.shared_board.empty() ? ReadBoardsAndMoves(input, sink)
                             : ReadMoves(input, names.shared_board, sink);
}

}  // namespace tilebase
