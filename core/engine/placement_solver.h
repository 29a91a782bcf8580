#pragma once

#include <memory>

#include "core/engine/placement_tables.h"
#include "core/engine/solver.h"

namespace tilebase {

// Searches under any of the other rules, with placement tables that are computed for the goal:
// small ones at first, and large ones once its searches have cost a share of what those do.
class PlacementSolver : public Solver {
 public:
  PlacementSolver(const Board& goal, PlacementTables& tables)
      : Solver(goal, nullptr), tables_(tables) {}

  // Whether a large table can hold the exact distances.
  static bool CanBeExact(const Board& goal);

  Bounds Shortest(const Board& board, int max_moves, Budget& budget,
                  TextBuffer* path) const override;
  std::optional<uint64_t> CountShortest(const Board& board, int distance,
                                        Budget& budget) const override;
  bool ForEachShortest(const Board& board, int distance, Budget& budget,
                       PathVisitor visit) const override;

 private:
  struct Search;

  // Has no solver if the budget is stopped, or has no memory to spare.
  Search SearchWith(const PlacementChoice& choice, const Board& board, Budget& budget) const;
  // With the large tables if they are at hand.
  Search ReadySearch(const Board& board, Budget& budget) const;
  bool AreKept(const PlacementChoice& choice) const;

  PlacementTables& tables_;
};

// The same search with no table, for boards with the tiles of `sample`.
std::unique_ptr<const Solver> MakeManhattanSolver(const Board& sample, const Board& goal);

// The same search, with a stored table of patterns for row slides.
std::unique_ptr<const Solver> SolverByRowSlidePatterns(std::shared_ptr<const ServedTable> served,
                                                       const Board& goal);

}  // namespace tilebase
