#pragma once

#include "core/puzzle/hole_graph.h"

namespace tilebase {

// Solves a board as people do, a row at a time and the last two rows a column at a time. That takes
// about three times the fewest moves, but cannot fail. The board is solvable, and is not a line.
Path Construct(const Board& board, const Board& goal);

}  // namespace tilebase
