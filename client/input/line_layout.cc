#include "client/input/line_layout.h"

#include <algorithm>
#include <vector>

#include "core/base/text.h"
#include "core/puzzle/board_words.h"

namespace tilebase {
namespace {

constexpr std::string_view kSeparators = " \t,";

// Shorter than any board that could be the line's goal.
bool IsFigure(std::string_view word) {
  return NumberOfWord(word) && word.size() < 9 &&
         word.find_first_not_of("-.0123456789") == std::string_view::npos;
}

bool Fits(const LineLayout& layout, std::string_view line, std::optional<Puzzle> size) {
  const auto [id, board, numbers] = layout.Split(line);
  const std::optional<Puzzle> puzzle = WholeBoard(board, size);
  // Any four small numbers in a row could pass for a 2x2 board.
  return puzzle &&
         (puzzle->cells() > 4 || size || !NumberOfWord(id) ||
          SplitBoardWords(board).words.size() == 1) &&
         (puzzle->cells() > 4 || layout.numbers == 0) && (id.size() < 9 || !WholeBoard(id)) &&
         std::ssize(SplitBoardWords(numbers).words) == layout.numbers;
}

std::vector<LineLayout> LayoutsOf(std::string_view line, std::optional<Puzzle> size) {
  constexpr int kMostNumbers = 4;
  std::vector<LineLayout> layouts;
  for (int numbers = 0; numbers <= kMostNumbers; ++numbers) {
    for (const bool has_id : {false, true}) {
      if (Fits({has_id, numbers}, line, size)) layouts.push_back({has_id, numbers});
    }
  }
  return layouts;
}

// Whether the board is set off by other separators than its own, or by a word that is no tile.
bool StandsOut(const LineLayout::Parts& parts) {
  const BoardWords cells = SplitBoardWords(parts.board);
  if (cells.words.size() == 1) return true;
  const std::string_view own(cells.words[0].end(), cells.words[1].begin());
  const auto differs = [&](std::string_view word, std::string_view before, std::string_view after) {
    return word.empty() || std::string_view(before.end(), after.begin()) != own ||
           NumberOfWord(word).value_or(kNoTile) > std::ssize(cells.words) + 1;
  };
  const std::string_view number = parts.numbers.substr(0, parts.numbers.find_first_of(kSeparators));
  return differs(parts.id, parts.id, cells.words.front()) &&
         differs(number, cells.words.back(), number);
}

}  // namespace

LineLayout::Parts LineLayout::Split(std::string_view line) const {
  line = Trim(line);
  Parts parts{.board = line};
  if (has_id) {
    parts.id = line.substr(0, line.find_first_of(kSeparators));
    parts.board.remove_prefix(
        std::min(line.find_first_not_of(kSeparators, parts.id.size()), line.size()));
  }
  for (int i = 0; i < numbers; ++i) {
    const size_t last = parts.board.find_last_of(kSeparators) + 1;
    if (last == 0 || !IsFigure(parts.board.substr(last))) break;
    parts.numbers = {parts.board.begin() + last, line.end()};
    parts.board = parts.board.substr(0, parts.board.find_last_not_of(kSeparators, last - 1) + 1);
  }
  return parts;
}

bool HoldsBoard(std::string_view line) { return !LayoutsOf(line, std::nullopt).empty(); }

LineLayout LayoutOfRow(RowQueue& rows, std::optional<Puzzle> size) {
  const Row& row = rows.front();
  std::vector<LineLayout> layouts = LayoutsOf(row.text, size);
  // A slip in the first board must not spoil the rest.
  if (const auto parts = LineLayout{true}.Split(row.text); layouts.empty()) {
    return {row.words == 2 && parts.id.size() < 9 && parts.board.size() == 9};
  }
  const auto stands_out = [&](const LineLayout& layout) {
    return StandsOut(layout.Split(row.text));
  };
  if (std::ranges::count_if(layouts, stands_out) == 1)
    return *std::ranges::find_if(layouts, stands_out);
  // One small board with a number too many is likelier a slip, or a 2x5 board.
  if (layouts.size() == 1 && row.words > kMaxSide) return layouts[0];
  for (size_t ahead = 1; ahead <= 2; ++ahead) {
    const Row* next = rows.Peek(ahead, Wait::kUnlessTyped);
    if (next == nullptr) break;
    const auto fits = [&](const LineLayout& layout) { return Fits(layout, next->text, size); };
    if (std::ranges::count_if(layouts, fits) == 1) return *std::ranges::find_if(layouts, fits);
  }
  return {};
}

}  // namespace tilebase
