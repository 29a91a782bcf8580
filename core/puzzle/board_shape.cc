#include "core/puzzle/board_shape.h"

#include <cmath>

#include "core/base/text.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/remedy.h"

namespace tilebase {

absl::Status WrongShape(Puzzle found, Puzzle expected) {
  const bool lacks_row = found.columns == expected.columns && found.rows < expected.rows;
  return Invalid("wrong shape: ", PuzzleName(found), ", where ", PuzzleName(expected),
                 " is expected", lacks_row ? "; a row is missing" : "");
}

absl::Status TakeOwnSize(std::string_view& text, std::optional<Puzzle>& size) {
  const size_t colon = text.find(':');
  if (colon == std::string_view::npos) return absl::OkStatus();
  const absl::StatusOr<Puzzle> own = ParsePuzzle(Trim(text.substr(0, colon)));
  if (!own.ok()) return absl::OkStatus();
  if (size && *size != *own) return WrongShape(*own, *size);
  size = *own;
  text.remove_prefix(colon + 1);
  return absl::OkStatus();
}

absl::StatusOr<Puzzle> ShapeOfTiles(const BoardWords& split, std::optional<Puzzle> size) {
  const int count = static_cast<int>(split.words.size());
  if (count > kMaxCells) return Invalid("too many tiles: the largest board is 10x10");
  const int rows = static_cast<int>(split.row_lengths.size());
  const int columns = split.row_lengths[0];
  if (rows == 1 || rows == count) {
    const int side = static_cast<int>(std::lround(std::sqrt(count)));
    if (size && size->cells() == count) return *size;
    if (size) {
      return Invalid("wrong length: a ", PuzzleName(*size), " board has ", size->cells(),
                     " cells, and this has ", count);
    }
    if (side * side == count && count > 1) return Puzzle::Tiles(side, side);
    if (!split.has_row_marks) {
      return WithRemedy(Invalid("wrong length: ", count, count == 1 ? " cell makes" : " cells make",
                                " no square board; for a rectangle, put / between the rows"),
                        kGiveSize);
    }
  }
  for (int row = 1; row < rows; ++row) {
    if (split.row_lengths[row] != columns) {
      return Invalid("wrong length: row ", row + 1, " has ", split.row_lengths[row],
                     " cells, and row 1 has ", columns);
    }
  }
  if (rows > kMaxSide || columns > kMaxSide || count < 2) {
    return Invalid("a board of ", rows, "x", columns, " is outside the range from 1x2 to 10x10");
  }
  const Puzzle puzzle = Puzzle::Tiles(rows, columns);
  if (size && *size != puzzle) return WrongShape(puzzle, *size);
  return puzzle;
}

}  // namespace tilebase
