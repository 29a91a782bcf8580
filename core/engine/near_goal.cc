#include "core/engine/near_goal.h"

#include <utility>

#include "absl/container/flat_hash_set.h"
#include "core/puzzle/hole_graph.h"
#include "core/puzzle/loose_goal.h"

namespace tilebase {

NearGoal ListNearGoal(const Board& goal, int most_moves) {
  constexpr size_t kMostListed = 50'000;
  NearGoal near;
  std::vector<Board>& boards = near.boards;
  const auto add = [&](const Board& board) {
    boards.push_back(board);
    return boards.size() <= kMostListed;
  };
  if (!(goal.puzzle.loose() ? ForEachCompletion(SomeBoardAt(goal), goal, add) : add(goal)))
    return {};
  near.histogram = {boards.size()};
  absl::flat_hash_set<Board> seen(boards.begin(), boards.end());
  const HoleGraph& graph = HoleGraph::Of(goal.puzzle);
  for (size_t next = 0; std::ssize(near.histogram) <= most_moves;) {
    const size_t layer_end = boards.size();
    for (; next < layer_end; ++next) {
      graph.ForEachMoveOn(Board(boards[next]), [&](Move move) {
        Board neighbour = boards[next];
        graph.Play(neighbour, move);
        if (seen.insert(neighbour).second) boards.push_back(neighbour);
      });
      if (boards.size() <= kMostListed) continue;
      boards.resize(layer_end);
      return near;
    }
    if (boards.size() == layer_end) break;
    near.histogram.push_back(boards.size() - layer_end);
  }
  near.is_whole = true;
  return near;
}

}  // namespace tilebase
