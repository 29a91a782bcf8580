#include "core/engine/deferred_solver.h"

#include "core/engine/placement_solver.h"
#include "core/engine/search_solver.h"
#include "core/search/conflict_heuristic.h"

namespace tilebase {
namespace {

std::unique_ptr<const Solver> MakeTablelessSolver(const Board& board, const Board& goal) {
  if (goal.puzzle.has_other_rules()) return MakeManhattanSolver(board, goal);
  return std::make_unique<SearchSolver<ConflictHeuristic>>(goal, ConflictHeuristic(goal));
}

}  // namespace

void DeferredSolver::LoadTables(Budget& budget) const {
  if (delegate_ != nullptr) return;
  budget.RunBlocking([&] {
    std::unique_ptr<const Solver> solver = factory_([&] { return budget.is_stopped(); });
    const std::lock_guard lock(mutex_);
    if (owned_delegate_ == nullptr) owned_delegate_ = std::move(solver);
    delegate_ = owned_delegate_.get();
  });
}

bool DeferredSolver::RunProbe(const Board& board, Budget& budget, Probe probe) const {
  // Far below what effort 0 allows with a table, so the delegate proves whatever a probe does.
  constexpr uint64_t kMaxNodesPerProbe = 20'000;
  // By then, the probes of one call have cost about as much as a table does.
  constexpr uint64_t kMaxTotalNodes = 20'000'000;
  if (delegate_ != nullptr || probe_nodes_ > kMaxTotalNodes) return false;
  Budget probe_budget{.max_nodes = kMaxNodesPerProbe};
  const bool has_finished = probe(*MakeTablelessSolver(board, goal()), probe_budget);
  probe_nodes_ += probe_budget.nodes;
  // The delegate's node limit must not depend on whether a probe ran.
  if (has_finished) budget.nodes += probe_budget.nodes;
  return has_finished;
}

const Solver& DeferredSolver::GetSolver(const Board& board, Budget& budget,
                                        std::unique_ptr<const Solver>& fallback) const {
  LoadTables(budget);
  if (const Solver* const solver = delegate_) return *solver;
  fallback = MakeTablelessSolver(board, goal());
  return *fallback;
}

Bounds DeferredSolver::Shortest(const Board& board, int max_moves, Budget& budget,
                                TextBuffer* path) const {
  Bounds bounds;
  const auto probe = [&](const Solver& tableless, Budget& probe_budget) {
    bounds = tableless.Shortest(board, max_moves, probe_budget, path);
    return bounds.proved() || bounds.lower > max_moves;
  };
  // An unsolvable board is answered on the caller's thread, which must not wait for tables.
  if (!IsSolvable(board, goal())) return Bounds::Exactly(kInfinite);
  if (RunProbe(board, budget, probe)) return bounds;
  std::unique_ptr<const Solver> fallback;
  return GetSolver(board, budget, fallback).Shortest(board, max_moves, budget, path);
}

std::optional<uint64_t> DeferredSolver::CountShortest(const Board& board, int distance,
                                                      Budget& budget) const {
  std::optional<uint64_t> count;
  const auto probe = [&](const Solver& tableless, Budget& probe_budget) {
    count = tableless.CountShortest(board, distance, probe_budget);
    return count.has_value();
  };
  if (RunProbe(board, budget, probe)) return count;
  std::unique_ptr<const Solver> fallback;
  return GetSolver(board, budget, fallback).CountShortest(board, distance, budget);
}

bool DeferredSolver::ForEachShortest(const Board& board, int distance, Budget& budget,
                                     PathVisitor visit) const {
  // A probe that does not finish must not have visited anything, so it only counts.
  const auto probe = [&](const Solver& tableless, Budget& probe_budget) {
    return tableless.CountShortest(board, distance, probe_budget).has_value();
  };
  if (RunProbe(board, budget, probe))
    return MakeTablelessSolver(board, goal())->ForEachShortest(board, distance, budget, visit);
  std::unique_ptr<const Solver> fallback;
  return GetSolver(board, budget, fallback).ForEachShortest(board, distance, budget, visit);
}

}  // namespace tilebase
