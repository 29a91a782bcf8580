#include "client/input/headings.h"

#include "absl/strings/numbers.h"
#include "client/input/grids.h"
#include "core/base/text.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/board_words.h"

namespace tilebase {
namespace {

int ValidKnightBoardsFrom(RowQueue& rows, size_t first) {
  int valid = 0;
  for (int i = 0; i < 40 && RowsOfKnightGrid(rows, first) == kKnights.rows;
       ++i, first += kKnights.rows) {
    valid += static_cast<int>(WholeBoard(rows.Join(first, kKnights.rows, '/')).has_value());
  }
  return valid;
}

// Whether the lone number at the front is a board, or a board's first row, rather than a count.
bool IsPartOfBoard(RowQueue& rows, std::optional<Puzzle> size, bool only_lines) {
  const Row& row = rows.front();
  const bool whole = WholeBoard(row.text, size).has_value();
  if (only_lines || (whole && size)) return whole;
  // `10000` is a count or a row of knights: whichever leaves more valid boards. Five rows with one
  // hole, of a first row that no round count has, are knights.
  if (row.knight_squares > 0) {
    if (RowsOfKnightGrid(rows) == 0) return false;
    const bool is_round = row.text[0] == '1' && row.text.ends_with("000");
    return (!is_round && RowsOfKnightGrid(rows) == kKnights.rows &&
            WholeBoard(rows.Join(0, kKnights.rows, '/'))) ||
           ValidKnightBoardsFrom(rows, 0) >= ValidKnightBoardsFrom(rows, 1);
  }
  // Among its like, `123` is a grid's row, `1023` a board, and `123450` one whose size is to be
  // given.
  const Row* next = rows.Peek(1, whole ? Wait::kUnlessTyped : Wait::kForever);
  if (next == nullptr) return whole || row.text.size() > 4;
  return row.text.size() >= 3 && next->words == 1 && next->text.size() == row.text.size() &&
         next->knight_squares == 0 && (whole || !WholeBoard(next->text, size));
}

}  // namespace

std::optional<uint64_t> CountOnRow(RowQueue& rows, std::optional<Puzzle> size, bool only_lines) {
  const BoardWords split = SplitBoardWords(rows.front().text);
  uint64_t count = 0;
  // A number of eight digits or more is an 8-puzzle board, whole or damaged.
  const bool is_number = split.words.size() == 1 && IsDigits(split.words[0]) &&
                         split.words[0].size() < 8 &&
                         absl::SimpleAtoi(ToAbsl(split.words[0]), &count);
  return is_number && !IsPartOfBoard(rows, size, only_lines) ? std::optional(count) : std::nullopt;
}

std::optional<Puzzle> SizeOnRow(RowQueue& rows) {
  const Row& row = rows.front();
  if (row.words > 2 || row.width() > 3) return std::nullopt;
  if (const absl::StatusOr<Puzzle> named = ParsePuzzle(row.text); named.ok()) return *named;
  if (row.width() != row.words || row.numbers.empty() || std::ranges::min(row.numbers) < 2 ||
      row.largest() > kMaxSide) {
    return std::nullopt;
  }
  const Puzzle size = Puzzle::Tiles(row.numbers.front(), row.numbers.back());
  const Row* next = rows.Peek(1, Wait::kUnlessTyped);
  if (next == nullptr) return std::nullopt;
  const int cells = CellsOnRow(*next, size);
  const size_t column = size.cells();
  const bool fits =
      cells == size.columns || cells == size.cells() || next->label > 0 ||
      (cells + 1 == size.columns && next->text.find_first_of(",;|\t") != std::string::npos) ||
      (RowsOfOneCell(rows, 1, column) == column &&
       (row.words == 2 || WholeBoard(rows.Join(1, column, ' '))));
  return fits ? std::optional(size) : std::nullopt;
}

}  // namespace tilebase
