#pragma once

#include "core/base/seeded.h"
#include "core/puzzle/board.h"

// Boards by chance. A seed fixes them for good.

namespace tilebase {

// After so many random moves, none of which undoes the last unless it must.
Board Wander(Board board, int moves, SeededRandom& random);

// With the pieces of all cells in any order, or those of the cells that `goal` leaves open.
Board Shuffle(Board board, SeededRandom& random);
Board ShuffleOpenCells(Board board, const Board& goal, SeededRandom& random);

// After so many random jumps that any board within reach is about as likely.
Board Stir(Board knights, SeededRandom& random);

}  // namespace tilebase
