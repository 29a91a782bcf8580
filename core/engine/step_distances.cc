#include "core/engine/step_distances.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "core/engine/bounding.h"
#include "core/puzzle/loose_goal.h"
#include "core/puzzle/replay.h"

namespace tilebase {

std::vector<Bounds> MeasureSteps(const Question& question, const Problem& problem, const Path& path,
                                 Bounds start, const Board& end_board, Bounds end, Budget& budget) {
  const Goal& goal = *problem.goal;
  const std::vector<Board> boards = BoardsAlong(problem.board, path.substr(0, kMaxReportedMoves));
  if (start.unsolvable()) return std::vector(boards.size(), start);
  absl::flat_hash_map<Board, Bounds> searched;
  if (goal.searches()) searched = {{problem.board, start}, {end_board, end}};
  // Node counts decide what is proved, so they must not depend on which tables are in memory.
  if (question.effort && !boards.empty()) goal.solver().LoadTables(budget);
  const uint64_t node_limit =
      question.effort ? budget.nodes + GetNodeLimitOfSteps(*question.effort) : UINT64_MAX;

  // A move changes the distance by at most one, so after a proved board, a search for fewer moves
  // than that settles the next.
  const auto search = [&](const Board& board, Bounds previous) {
    const int max_moves = !previous.proved()          ? kInfinite
                          : board.puzzle.has_parity() ? std::max(previous.lower - 1, 0)
                                                      : previous.lower;
    // A hard board leaves most of the nodes to those after it.
    const Bounds found =
        Prove(question, goal, board, max_moves, budget, nullptr, (node_limit - budget.nodes) / 4);
    return found.lower > max_moves ? Bounds::Exactly(previous.lower + 1) : found;
  };
  const bool is_solution = MeetsGoal(end_board, goal.board());
  std::vector<Bounds> steps;
  steps.reserve(boards.size());
  for (const Board& board : boards) {
    const Bounds previous = steps.empty() ? start : steps.back();
    const int min_distance = std::max(previous.lower - 1, 0);
    const auto moves_left = static_cast<int>(path.size() - steps.size() - 1);
    Bounds bounds;
    if (is_solution && moves_left == min_distance) {
      bounds = Bounds::Exactly(moves_left);
    } else if (const auto known = searched.find(board); known != searched.end()) {
      bounds = known->second;
    } else if (budget.nodes < node_limit && !budget.Exhausted()) {
      bounds = search(board, previous);
    }
    bounds.lower = std::max(bounds.lower, min_distance);
    if (goal.searches()) searched[board] = bounds;
    steps.push_back(bounds);
  }
  return steps;
}

}  // namespace tilebase
