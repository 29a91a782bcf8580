#pragma once

#include <cstddef>
#include <optional>

#include "client/input/plain_rows.h"

// How many of the rows at the front of a queue make one board, under each reading. 0 means that
// the reading does not apply. These look ahead only while a grid is still possible.

namespace tilebase {

// The tallest valid grid of tiles. With `squares`, a square one ends without a look at the next
// row.
size_t RowsOfTileGrid(RowQueue& rows, bool squares);

// Rows that were meant as a grid of tiles, but are not a valid one. Taking them as one board keeps
// the boards after it in step.
size_t RowsOfFaultyGrid(RowQueue& rows);

// Up to five rows of knights, from the row `first` on.
size_t RowsOfKnightGrid(RowQueue& rows, size_t first = 0);

// A list in brackets that is spread over lines.
size_t RowsOfOpenList(RowQueue& rows);

// Rows of one cell each, from the row `first` on, up to `most`.
size_t RowsOfOneCell(RowQueue& rows, size_t first, size_t most);

// Rows whose cells add up to no more than a board of `size`, wherever the lines break.
size_t RowsOfSize(RowQueue& rows, Puzzle size);

// The cells on a row, if boards have `size`.
int CellsOnRow(const Row& row, Puzzle size);

}  // namespace tilebase
