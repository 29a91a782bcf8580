#include "core/puzzle/written_answer.h"

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/base/text.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/board_words.h"
#include "core/puzzle/loose_text.h"

namespace tilebase {
namespace {

bool IsAmong(absl::string_view word, absl::string_view words) {
  const std::vector<absl::string_view> list = absl::StrSplit(words, ' ');
  return std::ranges::count(list, word) > 0;
}

// The moves of an item, without a remark after them.
WrittenMoves ReadItem(std::string_view item, Puzzle puzzle) {
  item = item.substr(0, item.find(" ("));
  WrittenMoves written = ReadMoves(item, puzzle);
  if (written.fault.empty()) return written;
  size_t remark = item.size();
  for (const std::string_view mark : {": ", ". ", " - ", " – ", " — ", " -> ", " => ", " → "})
    remark = std::min(remark, item.find(mark));
  return remark < item.size() ? ReadMoves(item.substr(0, remark), puzzle) : written;
}

// Where the next item starts within this one's line, as in `1. R 2. D`.
size_t NextItemInLine(const ListItem& item) {
  const std::string number = absl::StrCat(" ", item.number + 1);
  for (size_t at = 0; (at = item.text.find(number, at)) != std::string_view::npos; ++at) {
    const std::string_view mark = item.text.substr(at + number.size(), 2);
    if (mark == ". " || mark == ") ")
      return HasLetters(item.text.substr(0, at)) ? at : item.text.size();
  }
  return item.text.size();
}

// At least so many boards, in any layout.
std::optional<WrittenMoves> ReadBoards(std::string_view text, Puzzle puzzle, size_t least) {
  WrittenMoves written;
  std::string board;
  int cells = 0;
  const bool has_short_cells = puzzle.coloured() || puzzle.cells() <= 10;
  while (!text.empty()) {
    std::string_view line = TakeLine(text);
    if (const std::optional<ListItem> item = ListItemOf(line)) line = item->text;
    if (!HasOnlyCells(line)) return std::nullopt;
    for (size_t at = 0; at < line.size(); ++at) {
      if (!absl::ascii_isdigit(line[at]) && !IsHoleSign(line[at])) continue;
      board += line[at];
      if (!has_short_cells && at + 1 < line.size() && IsDigits(line.substr(at, 2))) continue;
      if (!puzzle.coloured()) board += ' ';
      if (++cells % puzzle.cells() != 0) continue;
      if (!ParseBoardOf(puzzle, std::exchange(board, {}), written.boards.emplace_back()).ok())
        return std::nullopt;
    }
  }
  return board.empty() && written.boards.size() >= least ? std::optional(written) : std::nullopt;
}

// Lines of worded moves, with boards drawn between them.
std::optional<WrittenMoves> ReadAmongBoards(std::string_view text, Puzzle puzzle) {
  WrittenMoves written;
  std::string boards;
  while (!text.empty() && written.fault.empty()) {
    const std::string_view line = TakeLine(text);
    if (ListItemOf(line)) return std::nullopt;
    HasOnlyCells(line) ? static_cast<void>(boards.append(line).append("\n"))
                       : written.Append(ReadMoves(line, puzzle));
  }
  return written.fault.empty() && written.size() > 0 && ReadBoards(boards, puzzle, 1)
             ? std::optional(written)
             : std::nullopt;
}

}  // namespace

bool HasOnlyCells(std::string_view line) {
  return std::ranges::none_of(line,
                              [](char c) { return absl::ascii_isalpha(c) && !IsHoleSign(c); });
}

bool ClaimsUnsolvable(std::string_view sentence) {
  constexpr size_t kLongestClaim = 160;
  if (sentence.find('?') != std::string_view::npos) return false;
  for (const std::string_view reason : {" because ", " since ", " due to "}) {
    const size_t at = sentence.find(reason);
    // What follows a reason may take the claim back.
    if (at != std::string_view::npos &&
        sentence.find_first_of(".\n", at) >= sentence.find_last_not_of(" \r\n"))
      sentence = sentence.substr(0, at);
  }
  if (sentence.size() > kLongestClaim) return false;
  const std::string lower = absl::AsciiStrToLower(ToAbsl(sentence));
  const std::vector<absl::string_view> all =
      absl::StrSplit(lower, absl::ByAnyChar(" \t\r\n.,!*`\"'$[]{}"), absl::SkipEmpty());
  std::span<const absl::string_view> words = all;
  if (words.size() == 1 && words[0] == "-1") return true;
  while (!words.empty() &&
         IsAmong(words.front(),
                 "so thus hence therefore unfortunately this the given it there puzzle 8-puzzle "
                 "15-puzzle board configuration position state is has s \\text"))
    words = words.subspan(1);
  for (; !words.empty(); words = words.first(words.size() - 1)) {
    if (IsAmong(absl::StrJoin(words, "-"),
                "unsolvable not-solvable impossible not-possible cannot-be-solved can-t-be-solved "
                "no-solution no-solutions no-valid-solution no-feasible-solution no-path "
                "no-feasible-path no-feasible-move-path"))
      return true;
    if (!IsAmong(words.back(), "is possible exists exist found for to solve this the puzzle board"))
      break;
  }
  return false;
}

std::optional<ListItem> ListItemOf(std::string_view line) {
  const auto skip = [&](std::string_view marks) {
    line.remove_prefix(std::min(line.find_first_not_of(marks), line.size()));
  };
  skip(" \t*#-");
  const bool is_named = EqualsIgnoringCase(line.substr(0, 5), "step ") ||
                        EqualsIgnoringCase(line.substr(0, 5), "move ");
  if (is_named) line.remove_prefix(5);
  const std::string_view number(line.begin(), std::ranges::find_if_not(line, absl::ascii_isdigit));
  line.remove_prefix(number.size());
  skip("*");
  if (number.empty() || line.empty() || (line[0] != '.' && line[0] != ')' && line[0] != ':'))
    return std::nullopt;
  line.remove_prefix(1);
  // `5.6` and `5.` are tiles.
  if (!is_named && (Trim(line).empty() || absl::ascii_isdigit(line[0]))) return std::nullopt;
  return ListItem{*NumberOfWord(number), line};
}

std::optional<WrittenMoves> TakeNumberedList(std::string_view& text, Puzzle puzzle) {
  std::string_view rest = text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  std::optional<ListItem> item = ListItemOf(TakeLine(rest));
  if (!item || item->number > 1) return std::nullopt;
  const bool is_bare = !HasLetters(item->text);
  WrittenMoves written;
  std::string_view after = rest;
  int items = 0;
  for (; item; ++items) {
    const size_t next = NextItemInLine(*item);
    std::string_view moves = item->text.substr(0, next);
    // They may stand on the line below `Step 1:`, and step 0 may be the start.
    if (std::string_view below = rest;
        Trim(moves).find_first_not_of('*') == std::string_view::npos &&
        !HasOnlyCells(TakeLine(below)))
      moves = TakeLine(rest);
    const WrittenMoves read = written.fault.empty() ? ReadItem(moves, puzzle) : WrittenMoves();
    if (written.fault.empty() && (item->number > 0 || read.fault.empty())) written.Append(read);
    after = rest;
    const int last = item->number;
    item = ListItemOf(item->text.substr(next));
    int lines = 0;
    for (; !item && !rest.empty(); ++lines) item = ListItemOf(TakeLine(rest));
    // Markdown may number every item 1; otherwise a number that does not rise starts another list.
    if (item && item->number <= last && last < kNoTile && (last != 1 || lines > 1)) item.reset();
  }
  // `1. 5. 8` is three tiles.
  if (items == 1 && is_bare && written.size() > 1) return std::nullopt;
  text = after;
  return written;
}

std::optional<WrittenAnswer> ReadWholeAnswer(std::string_view text, Puzzle puzzle) {
  WrittenMoves written = ReadMoves(text, puzzle);
  if (!written.letters.empty()) return WrittenAnswer{.written = std::move(written)};
  if ((!written.fault.empty() || written.moves.size() == 1) && ClaimsUnsolvable(text))
    return WrittenAnswer{.claims_unsolvable = true};
  if (!written.fault.empty()) {
    std::optional<WrittenMoves> drawn = ReadBoards(text, puzzle, 2);
    if (!drawn) drawn = ReadAmongBoards(text, puzzle);
    if (drawn) return WrittenAnswer{.written = *std::move(drawn)};
  }
  if (std::optional<WrittenMoves> list = TakeNumberedList(text, puzzle)) {
    if (!Trim(text).empty() || list->size() == 0) return std::nullopt;
    written = *std::move(list);
  }
  if (!written.fault.empty()) return std::nullopt;
  return WrittenAnswer{.written = std::move(written)};
}

}  // namespace tilebase
