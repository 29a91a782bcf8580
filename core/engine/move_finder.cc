#include "core/engine/move_finder.h"

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/bounded/find_moves.h"
#include "core/engine/memory_allowance.h"
#include "core/puzzle/replay.h"

namespace tilebase {
namespace {

// The problem's own moves, if they solve it, less any loops.
std::optional<Path> KnownSolution(const Problem& problem, Notation notation) {
  constexpr size_t kLongestWorthKeeping = 10'000;  // Any search finds fewer.
  const std::optional<Path> whole =
      SolutionIn(problem.board, problem.goal->board(), problem.moves, notation);
  if (!whole || whole->size() > kLongestWorthKeeping) return std::nullopt;
  const std::vector<Board> boards = BoardsAlong(problem.board, *whole);
  absl::flat_hash_map<Board, size_t> moves_made;  // By the last visit.
  for (size_t i = 0; i < boards.size(); ++i) moves_made[boards[i]] = i + 1;
  Path path;
  for (size_t i = moves_made[problem.board]; i < boards.size(); i = moves_made[boards[i]])
    path += (*whole)[i];
  return path;
}

}  // namespace

void MoveFinder::TakeKnownMoves() {
  if (!best_ && (question_.has_known_moves || question_.operation == Operation::kCheck))
    best_ = KnownSolution(problem_, question_.notation);
}

// Lesser efforts go first, so that there are good moves whenever the time runs out. With no fixed
// effort that is every one; before a fixed one, those that add a hundredth to its work.
void MoveFinder::Climb(int top, int lower_bound) {
  const int step = question_.effort ? 4 : 1;
  for (int effort = std::max(top % step, next_effort_); effort <= top; effort += step) {
    if (upper_bound() == lower_bound || budget_.Exhausted()) return;
    const MemoryAllowance::Lease lease(budget_, BytesToFindMoves(problem_.board.puzzle, effort),
                                       /*wait=*/question_.effort.has_value());
    if (!lease.granted()) return;
    FindMoves(problem_.board, problem_.goal->board(), effort, budget_, best_);
    if (!budget_.Exhausted()) next_effort_ = effort + 1;
    Show(lower_bound);
  }
}

void MoveFinder::MakeSureOfMoves() {
  Budget overtime;
  if (problem_.board.puzzle.jumps())
    overtime.deadline = Clock::now() + std::chrono::milliseconds(50);
  FindMoves(problem_.board, problem_.goal->board(), 0, overtime, best_);
}

bool MoveFinder::NeedsPass(int bound, uint64_t last_pass) {
  constexpr uint64_t kNodesPerWidth = 60;
  constexpr int kLeastEffort = 3;
  int effort = kMaxEffort;
  while (effort >= kLeastEffort && WidthAt(effort) * kNodesPerWidth > last_pass) --effort;
  if (effort < kLeastEffort) return true;
  TakeKnownMoves();
  Climb(effort, bound);
  return upper_bound() > bound;
}

void MoveFinder::Show(int lower_bound) const {
  if (budget_.so_far != nullptr)
    budget_.so_far->store({lower_bound, upper_bound()}, std::memory_order_relaxed);
}

}  // namespace tilebase
