#include "core/puzzle/solvable.h"

#include <algorithm>
#include <array>

#include "core/puzzle/knight_reach.h"
#include "core/puzzle/loose_goal.h"

namespace tilebase {
namespace {

// Tiles cannot pass each other on a line, or on the ring of a 2x2, so the hole has only one road.
bool MeetsGoalOnTheRoad(Board board, const Board& goal) {
  constexpr std::array<int, 4> kRoundTheRing = {1, 3, 0, 2};
  constexpr int kBoardsOfRing = 12;
  const bool is_line = board.puzzle.is_line();
  while (is_line && board.hole > 0) board.MoveHole(board.hole - 1);
  for (int left = is_line ? board.puzzle.cells() : kBoardsOfRing; !MeetsGoal(board, goal);) {
    if (--left == 0) return false;
    board.MoveHole(is_line ? board.hole + 1 : kRoundTheRing[board.hole]);
  }
  return true;
}

bool LooseTilesCanReach(const Board& board, const Board& goal) {
  if (EveryBoardReaches(board, goal)) return true;
  bool solvable = false;
  ForEachNumbering(board, goal, [&](const Numbering&) { solvable = true; });
  return solvable;
}

bool HasGoalsParity(const Board& board, const Board& goal) {
  const Puzzle puzzle = board.puzzle;
  Board moved = board;
  // A move is one swap and one step of the hole, so the two counts have the same parity.
  auto cell_of = CellsOfTiles(board);
  int swaps = 0;
  for (int cell = 0; cell < puzzle.cells(); ++cell) {
    // Swaps the cell's own tile in, with no branch to mispredict.
    const uint8_t from = cell_of[goal.cells[cell]];
    const uint8_t displaced = moved.cells[cell];
    moved.cells[from] = displaced;
    cell_of[displaced] = from;
    swaps += static_cast<int>(from != cell);
  }
  const auto diagonal = [&](int cell) { return cell / puzzle.columns + cell % puzzle.columns; };
  return (swaps + diagonal(board.hole) + diagonal(goal.hole)) % 2 == 0;
}

}  // namespace

// Two tiles that can trade homes mend the parity.
bool EveryBoardReaches(const Board& sample, const Board& goal) {
  const Census named = CensusOf(goal);
  return goal.puzzle.loose() && !goal.puzzle.is_line() && goal.puzzle.cells() > 4 &&
         (std::ranges::max(CensusOf(sample)) > 1 || named[kAnything] + named[kHole] > 2);
}

bool IsSolvable(const Board& board, const Board& goal) {
  const Puzzle puzzle = board.puzzle;
  // On the full 5x5, every arrangement of the same knights can be reached.
  if (puzzle == kKnights)
    return std::ranges::count(board.used(), kBlack) == std::ranges::count(goal.used(), kBlack);
  if (puzzle.jumps()) return KnightsCanReach(board, goal);
  if (puzzle.is_line() || puzzle.cells() == 4) return MeetsGoalOnTheRoad(board, goal);
  return puzzle.loose() ? LooseTilesCanReach(board, goal) : HasGoalsParity(board, goal);
}

}  // namespace tilebase
