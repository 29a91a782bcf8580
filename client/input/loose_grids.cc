#include "client/input/loose_grids.h"

#include "client/input/grids.h"
#include "core/base/text.h"
#include "core/puzzle/goal.h"
#include "core/puzzle/loose_text.h"

namespace tilebase {

std::optional<LooseGrids> LooseGrids::For(std::string_view goal, std::optional<Puzzle> size) {
  if (size && size->jumps()) size.reset();
  if (EqualsIgnoringCase(Trim(goal), kSwapGoal)) return LooseGrids(size, true);
  Board board;
  if (IsGoalName(goal) || WholeBoard(goal, size) || !ParseLooseBoard(goal, size, board).ok() ||
      !(board.puzzle.coloured() || HasUnnumberedTiles(board)))
    return std::nullopt;
  return LooseGrids(Puzzle::Tiles(board.puzzle.rows, board.puzzle.columns),
                    board.puzzle.coloured());
}

std::optional<LooseGrids::Grid> LooseGrids::BeforeItsGoal(RowQueue& rows, bool is_expected) {
  if (rows.front().words >= kEightPuzzle.cells() || rows.front().text.size() > 3 * kMaxSide)
    return std::nullopt;
  if (rows.front().knight_squares >= kKnights.columns && RowsOfKnightGrid(rows) == kKnights.rows &&
      WholeBoard(rows.Join(0, kKnights.rows, '/')))
    return std::nullopt;
  const Grid grid = LooseGrids(std::nullopt, true).Next(rows);
  const std::string text = rows.Join(0, grid.rows, '/');
  if (Board board; grid.rows == 1 || WholeBoard(text) ||
                   !ParseLooseBoard(text, std::nullopt, board).ok() || board.puzzle.is_line())
    return std::nullopt;
  const Row* const next = is_expected ? nullptr : rows.Peek(grid.rows, Wait::kUnlessTyped);
  return is_expected || (next != nullptr && next->label > 0) ? std::optional(grid) : std::nullopt;
}

bool LooseGrids::IsWhole(const Row& row) const {
  if (row.text.find('/') != std::string::npos || row.text.starts_with("[[")) return true;
  if (!shape_) return WholeBoard(row.text) == kKnights || row.text.starts_with("[\"");
  Board board;
  return (has_knights_ ? ParseAnyKnights : ParseLooseTiles)(row.text, shape_, board).ok();
}

LooseGrids::Grid LooseGrids::Next(RowQueue& rows) const {
  Grid grid;
  if (IsWhole(rows.front())) return grid;
  const auto width = static_cast<size_t>(CellsOnRow(rows.front(), kKnights));
  for (const size_t most = shape_ ? shape_->rows : kMaxCells; grid.rows < most; ++grid.rows) {
    const Row* row = rows.Peek(grid.rows, shape_ ? Wait::kForever : Wait::kUnlessTyped);
    if (row == nullptr || row->after_gap || row->text.size() > 4 * kMaxSide || IsWhole(*row) ||
        (has_letters() ? row->text.find(':') != std::string::npos : row->label > 0))
      break;
    if (has_knights_ && row->dashes_above == width) {
      grid.fault =
          "a line of dashes may be a rule or a row of missing squares; write the board on one "
          "line, with /";
    } else if (!shape_ && row->dashes_above > 0) {
      break;
    }
    // Judges' 5x5 grids have no empty line between them, and no board is so tall.
    if (!shape_ && grid.rows == kMaxKnightSide && WholeBoard(rows.Join(0, kKnights.rows, '/')))
      return {kKnights.rows};
  }
  grid.may_be_several = !shape_ && grid.rows > width + 1;
  return grid;
}

}  // namespace tilebase
