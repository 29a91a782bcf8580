#include "core/engine/bounding.h"

#include <algorithm>
#include <utility>

#include "core/bounded/find_moves.h"
#include "core/engine/move_finder.h"
#include "core/search/conflict_heuristic.h"

namespace tilebase {
namespace {

constexpr uint64_t kNodesWithTable = 1'000'000;
constexpr uint64_t kNodesPerWidthNearGoal = 100;

// Near the goal, a proof is worth nearly as much work as the search for moves. Farther out it only
// raises the lower bound. With a table, even the least effort settles most boards.
uint64_t NodesToProve(const Goal& goal, const Board& board, int effort) {
  constexpr int kNear = 50;
  const Puzzle puzzle = board.puzzle;
  // A knight's node costs many times a tile's, and past these, any table that it can have is exact.
  constexpr uint64_t kUntilKnightTable = 20'000;
  if (puzzle.jumps()) return WidthAt(effort) * 10 + kUntilKnightTable;
  const bool has_table =
      goal.solver().has_table() ||
      (puzzle.has_other_rules() && puzzle.cells() <= (puzzle.has_fixed_pieces() ? 16 : 25));
  ConflictHeuristic::State state;
  const bool near = has_table || !puzzle.has_fixed_pieces() ||
                    ConflictHeuristic(goal.board()).Start(board, state) <= kNear;
  return WidthAt(effort) * (near ? kNodesPerWidthNearGoal : 2) + (has_table ? kNodesWithTable : 0);
}

// Until a fifth of the time is left, but no more than ten seconds.
Bounds ProveInMostOfTheTime(const Problem& problem, int max_moves, Budget& budget,
                            MoveFinder& finder, TextBuffer& path) {
  const Clock::time_point end = std::min(budget.deadline, budget.stop_at);
  const Clock::duration set_aside =
      budget.deadline - end +
      std::clamp<Clock::duration>((end - Clock::now()) / 5, {}, std::chrono::seconds(10));
  // Other proofs are worth finishing, for the alphabetically first solution.
  const bool skips_last_pass =
      problem.goal->solver().has_table() && problem.board.puzzle.cells() > kFifteenPuzzle.cells();
  budget.before_pass = [&finder, skips_last_pass](int bound, uint64_t last_pass) {
    finder.Show(bound);
    return !skips_last_pass || finder.NeedsPass(bound, last_pass);
  };
  budget.deadline -= set_aside;
  const Bounds bounds = problem.goal->solver().Shortest(problem.board, max_moves, budget, &path);
  budget.deadline += set_aside;
  budget.before_pass = nullptr;
  return bounds;
}

}  // namespace

uint64_t GetNodeLimitOfSteps(int effort) {
  return 2 * (WidthAt(effort) * kNodesPerWidthNearGoal + kNodesWithTable);
}

Bounds Prove(const Question& question, const Goal& goal, const Board& board, int max_moves,
             Budget& budget, TextBuffer* path, uint64_t node_limit) {
  if (!question.effort || !goal.searches() || board.puzzle == kKnights)
    return goal.solver().Shortest(board, max_moves, budget, path);
  const uint64_t max_nodes = std::exchange(
      budget.max_nodes,
      budget.nodes + std::min(node_limit, NodesToProve(goal, board, *question.effort)));
  budget.takes_help = false;
  const Bounds bounds = goal.solver().Shortest(board, max_moves, budget, path);
  budget.takes_help = true;
  budget.max_nodes = max_nodes;
  return bounds;
}

bool ProveOrFindMoves(const Question& question, const Problem& problem, int max_moves,
                      Budget& budget, Result& result) {
  const Board& board = problem.board;
  const Goal& goal = *problem.goal;
  const bool finds_moves = board.puzzle != kKnights;
  MoveFinder finder(question, problem, budget);
  Bounds& bounds = result.bounds;
  const auto is_settled = [&] { return bounds.proved() || bounds.lower > max_moves; };
  bounds = finds_moves && !question.effort
               ? ProveInMostOfTheTime(problem, max_moves, budget, finder, result.best)
               : Prove(question, goal, board, max_moves, budget, &result.best);
  if (is_settled()) return true;

  finder.TakeKnownMoves();
  if (finds_moves) {
    finder.Climb(question.effort.value_or(kMaxEffort), bounds.lower);
    if (!question.effort && !budget.Exhausted() && finder.upper_bound() > bounds.lower) {
      // The efforts ended early, for want of memory or of more of them.
      const Bounds again = goal.solver().Shortest(board, max_moves, budget, &result.best);
      bounds = {std::max(bounds.lower, again.lower), again.upper};
      if (is_settled()) return true;
    }
    if (budget.Exhausted()) finder.MakeSureOfMoves();
  }
  if (!finder.best()) return true;
  bounds.upper = finder.upper_bound();
  result.best.clear();
  result.best += *finder.best();
  return false;
}

}  // namespace tilebase
