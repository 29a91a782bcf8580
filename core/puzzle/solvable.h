#pragma once

#include "core/puzzle/board.h"

namespace tilebase {

// Whether moves lead from `board` to `goal`, which is of the same puzzle. It makes no search.
bool IsSolvable(const Board& board, const Board& goal);

// Whether a loose goal can be reached by the tiles of `sample` in any order.
bool EveryBoardReaches(const Board& sample, const Board& goal);

}  // namespace tilebase
