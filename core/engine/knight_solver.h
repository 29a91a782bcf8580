#pragma once

#include "core/engine/knight_tables.h"
#include "core/engine/solver.h"

namespace tilebase {

// Searches the knights live, and starts a long search again whenever stronger tables are due.
class KnightSolver : public Solver {
 public:
  KnightSolver(const Board& goal, KnightTables& tables) : Solver(goal, nullptr), tables_(tables) {}

  Bounds Shortest(const Board& board, int max_moves, Budget& budget,
                  TextBuffer* path) const override;
  std::optional<uint64_t> CountShortest(const Board& board, int distance,
                                        Budget& budget) const override;
  bool ForEachShortest(const Board& board, int distance, Budget& budget,
                       PathVisitor visit) const override;

 private:
  // Repeats `search` until it returns that it has finished, or the budget runs out.
  void Search(Budget& budget, absl::FunctionRef<bool(const ZoneHeuristic&)> search) const;

  KnightTables& tables_;
};

}  // namespace tilebase
