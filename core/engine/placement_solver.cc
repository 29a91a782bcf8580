#include "core/engine/placement_solver.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/engine/memory_allowance.h"
#include "core/engine/search_solver.h"
#include "core/search/knight_heuristics.h"
#include "core/search/placement_heuristic.h"

namespace tilebase {
namespace {

// These take the first row of a 5x5 whole, and six tiles of a 4x4.
constexpr double kLargeExactBytes = 44 << 20;
constexpr double kLargeBytes = 17 << 20;

// Where the nodes are limited, the answer must not depend on what other boards have left, or hold.
bool IsFixed(const Budget& budget) { return budget.max_nodes != Budget().max_nodes; }

PlacementChoice SmallChoice(const Board& board, const Board& goal) {
  return ChoosePlacements(board, goal, PlacementTables::kSmallBytes, PlacementTables::kSmallBytes);
}

// Has no patterns if they would not repay their making.
PlacementChoice LargeChoice(const Board& board, const Board& goal) {
  PlacementChoice choice = ChoosePlacements(board, goal, kLargeExactBytes, kLargeBytes);
  return choice.follows_all ? choice : PlacementChoice();
}

template <Heuristic H>
std::unique_ptr<const Solver> SolverBy(const Board& goal, H heuristic,
                                       std::shared_ptr<const ServedTable> served = nullptr) {
  return std::make_unique<SearchSolver<H>>(goal, std::move(heuristic), std::move(served));
}

std::unique_ptr<const Solver> SolverByViews(const Board& board, const Board& goal,
                                            std::vector<PlacementView> views) {
  if (goal.puzzle.jumps()) {
    return views.empty() ? SolverBy(goal, KnightsByMatching(goal))
                         : SolverBy(goal, KnightsByTable(goal, views[0].table));
  }
  if (!goal.puzzle.slides_rows()) return SolverBy(goal, LooseSlides(board, goal, std::move(views)));
  return goal.puzzle.cells() <= kFifteenPuzzle.cells()
             ? SolverBy(goal, FewRowSlides(board, goal, std::move(views)))
             : SolverBy(goal, ManyRowSlides(board, goal, std::move(views)));
}

}  // namespace

struct PlacementSolver::Search {
  // For the tables that this search computed, since the cache may have had no room for them.
  std::unique_ptr<MemoryAllowance::Lease> lease;
  std::vector<std::shared_ptr<PlacementTables::Computed>> tables;
  std::unique_ptr<const Solver> solver;
};

bool PlacementSolver::CanBeExact(const Board& goal) {
  return LargeChoice(SomeBoardAt(goal), goal).is_exact;
}

PlacementSolver::Search PlacementSolver::SearchWith(const PlacementChoice& choice,
                                                    const Board& board, Budget& budget) const {
  Search search;
  double large_bytes = 0;
  for (const PlacementPattern& pattern : choice.patterns) {
    const bool is_cached = search.tables.emplace_back(tables_.Find(pattern)) != nullptr;
    if (!is_cached && pattern.bytes > PlacementTables::kSmallBytes) large_bytes += pattern.bytes;
  }
  if (large_bytes > 0) {
    search.lease = std::make_unique<MemoryAllowance::Lease>(
        budget, static_cast<size_t>(large_bytes), /*wait=*/IsFixed(budget));
    if (!search.lease->granted()) return {};
  }
  std::vector<PlacementView> views;
  for (const PlacementPattern& pattern : choice.patterns) {
    std::shared_ptr<PlacementTables::Computed>& table = search.tables[views.size()];
    if (table == nullptr) table = tables_.For(pattern, budget);
    if (table == nullptr) return {};
    PlacementView& view =
        views.emplace_back(PlacementView{table->table(), {}, pattern.piece_of_tile});
    std::iota(view.turn.begin(), view.turn.end(), 0);
  }
  search.solver = SolverByViews(board, goal(), std::move(views));
  return search;
}

bool PlacementSolver::AreKept(const PlacementChoice& choice) const {
  return !choice.patterns.empty() &&
         std::ranges::all_of(choice.patterns, [&](const PlacementPattern& pattern) {
           return tables_.Find(pattern) != nullptr;
         });
}

PlacementSolver::Search PlacementSolver::ReadySearch(const Board& board, Budget& budget) const {
  const PlacementChoice large = LargeChoice(board, goal());
  Search search = AreKept(large) ? SearchWith(large, board, budget) : Search();
  return search.solver != nullptr ? std::move(search)
                                  : SearchWith(SmallChoice(board, goal()), board, budget);
}

Bounds PlacementSolver::Shortest(const Board& board, int max_moves, Budget& budget,
                                 TextBuffer* path) const {
  constexpr uint64_t kNodesOfShortSearch = 10'000;
  constexpr uint64_t kNodesUntilLarge = 500'000;
  if (!IsSolvable(board, goal())) return Bounds::Exactly(kInfinite);
  const PlacementChoice large = LargeChoice(board, goal());
  const uint64_t max_nodes = budget.max_nodes;
  const bool is_fixed = IsFixed(budget);
  if (large.patterns.empty() || (!is_fixed && AreKept(large)))
    return ReadySearch(board, budget).solver->Shortest(board, max_moves, budget, path);

  const Search small = SearchWith(SmallChoice(board, goal()), board, budget);
  const bool keeps_count = !is_fixed && !small.tables.empty();
  const uint64_t spent =
      keeps_count ? std::min<uint64_t>(small.tables[0]->nodes, kNodesUntilLarge) : kNodesUntilLarge;
  const uint64_t before = budget.nodes;
  budget.max_nodes = std::min(max_nodes, before + kNodesOfShortSearch + kNodesUntilLarge - spent);
  const Bounds bounds = small.solver->Shortest(board, max_moves, budget, path);
  budget.max_nodes = max_nodes;
  if (keeps_count && budget.nodes - before > kNodesOfShortSearch / 10)
    small.tables[0]->nodes += budget.nodes - before;
  if (bounds.proved() || bounds.lower > max_moves || budget.Exhausted()) return bounds;

  const Search search = SearchWith(large, board, budget);
  const Bounds found =
      (search.solver != nullptr ? search : small).solver->Shortest(board, max_moves, budget, path);
  return {std::max(bounds.lower, found.lower), found.upper};
}

std::optional<uint64_t> PlacementSolver::CountShortest(const Board& board, int distance,
                                                       Budget& budget) const {
  return ReadySearch(board, budget).solver->CountShortest(board, distance, budget);
}

bool PlacementSolver::ForEachShortest(const Board& board, int distance, Budget& budget,
                                      PathVisitor visit) const {
  return ReadySearch(board, budget).solver->ForEachShortest(board, distance, budget, visit);
}

std::unique_ptr<const Solver> MakeManhattanSolver(const Board& sample, const Board& goal) {
  return SolverByViews(sample, goal, {});
}

std::unique_ptr<const Solver> SolverByRowSlidePatterns(std::shared_ptr<const ServedTable> served,
                                                       const Board& goal) {
  FewRowSlides heuristic(
      goal, goal, served->layout<RowSlideLayout>().ViewsFor(goal, served->table().words.data()));
  return SolverBy(goal, std::move(heuristic), std::move(served));
}

}  // namespace tilebase
