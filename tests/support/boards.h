#pragma once

#include <algorithm>
#include <random>

#include "core/puzzle/goal.h"
#include "core/puzzle/solvable.h"

namespace tilebase {

// The same pieces in a random order. The standard fixes the engine's numbers, and this uses no more
// of it than that, so a seed gives the same boards everywhere.
inline Board Shuffled(Board board, std::mt19937& random) {
  for (int i = board.puzzle.cells() - 1; i > 0; --i)
    std::swap(board.cells[i], board.cells[random() % (i + 1)]);
  board.hole = std::ranges::find(board.cells, kHole) - board.cells.begin();
  return board;
}

inline Board RandomSolvable(const Board& goal, std::mt19937& random) {
  while (true) {
    const Board board = Shuffled(goal, random);
    if (IsSolvable(board, goal)) return board;
  }
}

}  // namespace tilebase
