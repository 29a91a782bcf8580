#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "core/engine/solver.h"

namespace tilebase {

// Which piece belongs on each cell, with the means to get there. It keeps its version of the table
// alive. Engine::Prepare makes one. Thread-safe.
class Goal {
 public:
  explicit Goal(std::unique_ptr<const Solver> solver)
      : solver_(std::move(solver)), searches_(table() == nullptr || !table()->spec.complete()) {}

  // Never 0, and unlike an address never used again.
  uint64_t id() const { return id_; }
  const Board& board() const { return solver_->goal(); }
  const Solver& solver() const { return *solver_; }
  // The table that holds the answers or guides the search, or null.
  const Table* table() const { return solver_->table(); }
  bool searches() const { return searches_; }

  // The name of the next better table than the one in service, or nothing. A 15-puzzle that times
  // out with no table needs the large one.
  std::string BetterTable() const {
    std::string better;
    for (const TableSpec& spec : TablesServing(board())) {
      if (table() != nullptr && spec.name == table()->spec.name) break;
      if (better.empty() || !spec.small()) better = spec.name;
    }
    return better;
  }

 private:
  static inline std::atomic<uint64_t> last_id = 0;

  uint64_t id_ = ++last_id;
  std::unique_ptr<const Solver> solver_;
  bool searches_;
};

}  // namespace tilebase
