#include "client/input/grids.h"

#include <algorithm>
#include <bitset>
#include <cstdlib>

#include "core/puzzle/board_text.h"
#include "core/puzzle/board_words.h"

namespace tilebase {
namespace {

// Longer lines are never joined, which bounds the memory that lookahead takes.
constexpr size_t kLongestGridRow = 1000;

bool IsAbout(const Row* row, int width) {
  return row != nullptr && row->width() > 0 && std::abs(row->width() - width) <= 1 &&
         row->text.size() <= kLongestGridRow;
}

}  // namespace

size_t RowsOfTileGrid(RowQueue& rows, bool squares) {
  const int width = rows.front().width();
  if (width < 2 || width > kMaxSide) return 0;
  const bool top_is_board = WholeBoard(rows.front().text).has_value();
  std::bitset<kMaxCells + 1> seen;
  const auto is_new = [&](int number) {
    return number == Row::kNoNumber ||
           (number <= kMaxCells && !seen[number] && seen.set(number).any());
  };
  std::optional<Puzzle> valid;
  for (int count = 1; count <= kMaxSide; ++count) {
    const bool may_be_done = count > width || (count == 2 && (top_is_board || width >= 8));
    const Row* row = rows.Peek(count - 1, may_be_done ? Wait::kUnlessTyped : Wait::kForever);
    if (!IsAbout(row, width) || !std::ranges::all_of(row->numbers, is_new)) break;
    const std::optional<Puzzle> grid =
        count > 1 ? WholeBoard(rows.Join(0, count, '/')) : std::nullopt;
    if (!grid || grid->rows != count) continue;
    // The top rows of a grid near its goal count from 1, as a board does whose blank is its last
    // tile.
    const bool may_be_top = seen[grid->cells()];
    if (count >= grid->columns || !may_be_top) valid = grid;
    if (squares && count == grid->columns && !may_be_top) return count;
  }
  if (!valid) return 0;
  // A row of larger tiles shows the grid to be the top of a faulty one.
  const Row* next = rows.Peek(valid->rows, Wait::kUnlessTyped);
  if (!IsAbout(next, width) || next->after_gap || next->largest() < valid->cells())
    return valid->rows;
  if (valid->rows < valid->columns) return 0;
  const bool goes_on = next->width() == width && std::ranges::min(next->numbers) >= valid->cells();
  return valid->rows + (goes_on ? 1 : 0);
}

size_t RowsOfFaultyGrid(RowQueue& rows) {
  const Row& top = rows.front();
  int width = top.width();
  if (width < 2 || width > kMaxSide + 1 || (top.words == 1 && width > 3) ||
      top.largest() > kMaxCells)
    return 0;
  // Many small tiles are likelier a flat list, faulty or of a size that is not square.
  if (width > 4 && top.largest() <= width + (width >= 8 ? 2 : -1)) return 0;
  const auto below = [&](size_t row) {
    const Row* found = rows.Peek(row, Wait::kUnlessTyped);
    return IsAbout(found, width) && !found->after_gap && found->width() > 1 ? found : nullptr;
  };
  const Row* second = below(1);
  if (second == nullptr) return 0;
  // Among 2x2 boards, each is a board by itself, faulty or not.
  if (width == 4 && second->width() == 4 && std::max(top.largest(), second->largest()) <= 4)
    return 0;
  // The width is the one that two of the first three rows have.
  if (second->width() != width && below(2) != nullptr && below(2)->width() == second->width())
    width = second->width();
  int count = 2;
  while (count < width && below(count) != nullptr) ++count;
  return count;
}

size_t RowsOfKnightGrid(RowQueue& rows, size_t first) {
  constexpr size_t kLongestRow = 14;
  const Row* top = rows.Peek(first);
  if (top == nullptr) return 0;
  size_t count = 1;
  // A slip in the top row must not put the rest out of step.
  const bool slip = top->knight_squares == 0;
  if (slip && (top->words != 1 || top->text.size() != kKnights.columns || top->label > 0)) return 0;
  for (bool double_spaced = false; count < kKnights.rows; ++count) {
    const Row* row = rows.Peek(first + count, slip ? Wait::kUnlessTyped : Wait::kForever);
    if (row == nullptr) break;
    if (count == 1) double_spaced = row->after_gap;
    if (row->after_gap && !double_spaced) break;
    if (row->knight_squares > 0) continue;
    if (slip || row->label > 0 || row->text.size() > kLongestRow || WholeBoard(row->text)) break;
  }
  return count > 1 ? count : 0;
}

size_t RowsOfOpenList(RowQueue& rows) {
  constexpr size_t kMostRows = kMaxCells + 2 * kMaxSide + 2;
  int depth = 0;
  for (size_t count = 0; count < kMostRows; ++count) {
    const Row* row = rows.Peek(count);
    if (row == nullptr || row->text.size() > kLongestGridRow) break;
    // A list that was never closed does not swallow the next board.
    if (count > 0 && row->text.starts_with("[[")) break;
    for (const char c : row->text)
      depth += c == '[' || c == '(' || c == '{' ? 1 : c == ']' || c == ')' || c == '}' ? -1 : 0;
    if (depth <= 0) return count > 0 ? count + 1 : 0;
  }
  return 0;
}

size_t RowsOfOneCell(RowQueue& rows, size_t first, size_t most) {
  size_t count = 0;
  for (const Row* row = nullptr; count < most; ++count) {
    row = rows.Peek(first + count, Wait::kUnlessTyped);
    if (row == nullptr || !row->is_one_cell()) break;
  }
  return count;
}

int CellsOnRow(const Row& row, Puzzle size) {
  // Where every piece is one character, a lone word is a run of them, unless it is zero-padded.
  const bool runs =
      size.coloured() || (size.cells() <= 16 && row.words == 1 && row.text.size() > 2);
  if (!runs) return row.words;
  size_t cells = 0;
  for (const std::string_view word : SplitBoardWords(row.text).words) cells += word.size();
  return static_cast<int>(cells);
}

size_t RowsOfSize(RowQueue& rows, Puzzle size) {
  int cells = CellsOnRow(rows.front(), size);
  // Rows of about the right width are a grid, whatever they add up to.
  const auto is_grid_row = [&](int on_row) {
    return on_row > 1 && std::abs(on_row - size.columns) <= 1;
  };
  bool grid = is_grid_row(cells);
  // A line that lacks only a tile or two is a faulty board, and must not wait for the next.
  if (!grid && cells > 2 && cells + 2 >= size.cells()) return 1;
  size_t count = 1;
  for (bool double_spaced = false; grid ? count < size.rows : cells < size.cells(); ++count) {
    const Row* row = rows.Peek(count);
    if (row == nullptr || row->text.size() > kLongestGridRow || row->label > 0 ||
        ParsePuzzle(row->text).ok())
      break;
    if (count == 1) double_spaced = row->after_gap;
    const int more = std::max(1, CellsOnRow(*row, size));
    grid &= is_grid_row(more);
    if (grid ? row->after_gap && !double_spaced : cells + more > size.cells()) break;
    cells += more;
  }
  return count;
}

}  // namespace tilebase
