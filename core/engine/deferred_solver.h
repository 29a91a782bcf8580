#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>

#include "core/engine/solver.h"
#include "core/engine/table_source.h"

namespace tilebase {

// For a tile goal whose pattern tables are not in memory yet. Each board first gets a short search
// with no table, and only one that needs more waits for the tables. The answers are the same
// either way.
class DeferredSolver : public Solver {
 public:
  // Waits for the tables, and returns the solver that uses them. Null if it was cancelled or
  // failed.
  using Factory = std::function<std::unique_ptr<const Solver>(CancellationCheck)>;

  DeferredSolver(const Board& goal, Factory factory)
      : Solver(goal, nullptr), factory_(std::move(factory)) {}

  Bounds Shortest(const Board& board, int max_moves, Budget& budget,
                  TextBuffer* path) const override;
  std::optional<uint64_t> CountShortest(const Board& board, int distance,
                                        Budget& budget) const override;
  bool ForEachShortest(const Board& board, int distance, Budget& budget,
                       PathVisitor visit) const override;

  void LoadTables(Budget& budget) const override;
  // A loose goal's tables belong to its stand-ins.
  bool has_table() const override { return !goal().puzzle.loose(); }
  const Table* table() const override {
    const Solver* const solver = delegate_;
    return solver != nullptr ? solver->table() : nullptr;
  }

 private:
  using Probe = absl::FunctionRef<bool(const Solver& tableless, Budget& probe_budget)>;

  // Runs `probe`, which returns whether it finished, unless the tables are loaded or are due.
  bool RunProbe(const Board& board, Budget& budget, Probe probe) const;
  // The delegate, or if its tables cannot be loaded, a solver with none, which `fallback` then
  // owns.
  const Solver& GetSolver(const Board& board, Budget& budget,
                          std::unique_ptr<const Solver>& fallback) const;

  const Factory factory_;
  mutable std::atomic<uint64_t> probe_nodes_ = 0;
  mutable std::mutex mutex_;  // Guards `owned_delegate_`.
  mutable std::unique_ptr<const Solver> owned_delegate_;
  mutable std::atomic<const Solver*> delegate_ = nullptr;
};

}  // namespace tilebase
