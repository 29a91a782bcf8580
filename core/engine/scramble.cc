#include "core/engine/scramble.h"

#include <algorithm>
#include <vector>

#include "core/puzzle/hole_graph.h"

namespace tilebase {
namespace {

template <class Test>
Board ShuffleWhere(Board board, SeededRandom& random, Test test) {
  std::vector<int> cells;
  for (int cell = 0; cell < board.puzzle.cells(); ++cell) {
    if (!test(cell)) continue;
    cells.push_back(cell);
    std::swap(board.cells[cell], board.cells[cells[random.Below(cells.size())]]);
  }
  board.hole = std::ranges::find(board.cells, kHole) - board.cells.begin();
  return board;
}

Board WanderUnderOtherRules(Board board, int moves, SeededRandom& random) {
  const HoleGraph& graph = HoleGraph::Of(board.puzzle);
  for (Board last = board; moves > 0; --moves) {
    std::vector<Board> choices;
    graph.ForEachMoveOn(board, [&](Move move) {
      graph.Play(choices.emplace_back(board), move);
      if (choices.back() == last) choices.pop_back();
    });
    last = std::exchange(board, choices.empty() ? last : choices[random.Below(choices.size())]);
  }
  return board;
}

}  // namespace

Board Wander(Board board, int moves, SeededRandom& random) {
  if (board.puzzle.has_other_rules()) return WanderUnderOtherRules(board, moves, random);
  const HoleGraph& graph = HoleGraph::Of(board.puzzle);
  for (int last = HoleGraph::kOffBoard; moves > 0;) {
    const int cell =
        graph.Neighbour(board.hole, static_cast<int>(random.Below(graph.directions())));
    if (cell == HoleGraph::kOffBoard || cell == last) continue;
    last = board.hole;
    board.MoveHole(cell);
    --moves;
  }
  return board;
}

Board Shuffle(Board board, SeededRandom& random) {
  return ShuffleWhere(board, random, [&](int cell) {
    return !board.puzzle.jumps() || board.cells[cell] != kMissing;
  });
}

Board ShuffleOpenCells(Board board, const Board& goal, SeededRandom& random) {
  if (!goal.puzzle.loose()) return board;
  return ShuffleWhere(board, random, [&](int cell) { return goal.cells[cell] == kAnything; });
}

// Trying any pair of squares, legal or not, favours neither a board nor a parity.
Board Stir(Board knights, SeededRandom& random) {
  constexpr int kTriesForEachPair = 16;
  const HoleGraph& graph = HoleGraph::Of(knights.puzzle);
  const int cells = knights.puzzle.cells();
  for (int tries = kTriesForEachPair * cells * cells; tries > 0; --tries) {
    const auto choice =
        static_cast<int>(random.Below(static_cast<uint64_t>(cells) * kKnightDirections));
    const int hole = choice / kKnightDirections;
    const int from = graph.Neighbour(hole, choice % kKnightDirections);
    if (knights.cells[hole] == kHole && from != HoleGraph::kOffBoard &&
        knights.cells[from] != kMissing)
      std::swap(knights.cells[hole], knights.cells[from]);
  }
  return knights;
}

}  // namespace tilebase
