#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "core/engine/question.h"
#include "core/engine/result.h"
#include "core/engine/served_table.h"
#include "core/search/budget.h"
#include "core/search/ida_star.h"

namespace tilebase {

// Finds shortest solutions to one goal. Every kind gives the same answers. Thread-safe.
class Solver {
 public:
  virtual ~Solver() = default;

  // Bounds the distance of `board`, which is of the goal's puzzle. They meet, unless the lower one
  // passes `max_moves` or the budget runs out. If they meet within `max_moves` and `path` is given,
  // sets that to the alphabetically first shortest solution.
  virtual Bounds Shortest(const Board& board, int max_moves, Budget& budget,
                          TextBuffer* path) const = 0;

  // The same, into each result's `bounds` and `best`. A lookup overlaps the boards' cache misses.
  virtual void ShortestOfEach(std::span<const Problem> problems, int max_moves, Budget& budget,
                              Result* results) const {
    for (size_t i = 0; i < problems.size(); ++i) {
      results[i].bounds = Shortest(problems[i].board, max_moves, budget, &results[i].best);
    }
  }

  // Says that these are about to be asked for one by one, so that their cache misses can overlap.
  virtual void Expect(std::span<const Problem> /*problems*/) const {}

  // Of a board that is `distance` moves away, these count the shortest solutions, and visit them in
  // alphabetical order. They give nothing, or false, if the budget runs out first.
  virtual std::optional<uint64_t> CountShortest(const Board& board, int distance,
                                                Budget& budget) const = 0;
  virtual bool ForEachShortest(const Board& board, int distance, Budget& budget,
                               PathVisitor visit) const = 0;

  // The board at an entry of the table, if the solver does not search.
  virtual Board BoardAt(size_t /*entry*/) const { return {}; }

  const Board& goal() const { return goal_; }
  // The table that holds the answers or guides the search, or null.
  virtual const Table* table() const { return served_ != nullptr ? &served_->table() : nullptr; }
  // The same, but also true while that table is deferred.
  virtual bool has_table() const { return served_ != nullptr; }
  // Waits for any deferred tables, unless the budget is stopped.
  virtual void LoadTables(Budget& /*budget*/) const {}

 protected:
  Solver(const Board& goal, std::shared_ptr<const ServedTable> served)
      : goal_(goal), served_(std::move(served)) {}

  const std::shared_ptr<const ServedTable>& served() const { return served_; }

 private:
  Board goal_;
  std::shared_ptr<const ServedTable> served_;
};

}  // namespace tilebase
