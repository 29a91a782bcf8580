#include "core/engine/knight_solver.h"

#include <algorithm>

#include "core/engine/search_solver.h"

namespace tilebase {

void KnightSolver::Search(Budget& budget,
                          absl::FunctionRef<bool(const ZoneHeuristic&)> search) const {
  const uint64_t max_nodes = budget.max_nodes;
  // The least allowance doubles, so a search ends even if its tables keep being dropped.
  for (int64_t least = 10'000;; least *= 2) {
    const std::shared_ptr<KnightTables::Tables> tables = tables_.For(goal(), budget);
    const uint64_t before = budget.nodes;
    budget.max_nodes =
        std::min(max_nodes, before + std::max<int64_t>(least, tables->nodes_until_stronger));
    const bool finished = search(tables->heuristic);
    budget.max_nodes = max_nodes;
    tables->Charge(budget.nodes - before);
    if (finished || budget.Exhausted()) return;
  }
}

Bounds KnightSolver::Shortest(const Board& board, int max_moves, Budget& budget,
                              TextBuffer* path) const {
  if (!IsSolvable(board, goal())) return Bounds::Exactly(kInfinite);
  Bounds bounds;
  Search(budget, [&](const ZoneHeuristic& heuristic) {
    const Bounds found = SearchShortest(heuristic, board, max_moves, budget, path);
    bounds = {std::max(bounds.lower, found.lower), found.upper};
    return bounds.proved() || bounds.lower > max_moves;
  });
  return bounds;
}

std::optional<uint64_t> KnightSolver::CountShortest(const Board& board, int distance,
                                                    Budget& budget) const {
  std::optional<uint64_t> count;
  Search(budget, [&](const ZoneHeuristic& heuristic) {
    count = IdaStar(heuristic, board, budget).CountShortest(distance);
    return count.has_value();
  });
  return count;
}

bool KnightSolver::ForEachShortest(const Board& board, int distance, Budget& budget,
                                   PathVisitor visit) const {
  bool finished = false;
  uint64_t visited = 0;
  Search(budget, [&](const ZoneHeuristic& heuristic) {
    uint64_t met = 0;
    const auto visit_new = [&](const Path& path) { return ++met <= visited || visit(path); };
    finished = IdaStar(heuristic, board, budget).ForEachShortest(distance, visit_new);
    visited = std::max(visited, met);
    return finished;
  });
  return finished;
}

}  // namespace tilebase
