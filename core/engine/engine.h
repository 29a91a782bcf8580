#pragma once

#include <cstddef>
#include <span>

#include "absl/status/statusor.h"
#include "core/engine/goal.h"
#include "core/engine/knight_tables.h"
#include "core/engine/placement_tables.h"
#include "core/engine/question.h"
#include "core/engine/result.h"
#include "core/engine/table_source.h"
#include "core/puzzle/goal.h"
#include "core/puzzle/solvable.h"

namespace tilebase {

// The one way from boards to answers, for every front end. A board that a complete table covers is
// looked up, and any other is searched. Thread-safe. `tables` outlives the engine, and the engine
// outlives its goals.
class Engine {
 public:
  explicit Engine(TableSource& tables) : tables_(tables) {}

  // Chooses the solver for about `boards` boards. It waits for a complete table, but leaves a
  // pattern table that is not at hand to the first search that needs it. An error means that a
  // table cannot be loaded, or that the wait was cancelled.
  absl::StatusOr<Goal> Prepare(const Board& goal, size_t boards = 1,
                               CancellationCheck is_cancelled = NeverCancel);
  // Whether that is sure not to wait for a table.
  bool IsReadyFor(const Board& goal) const;

  // Sets each problem's result, and leaves that of one with no goal alone. Each problem that takes
  // a search has the budget's time limit to itself.
  static void Answer(const Question& question, std::span<const Problem> problems, Budget& budget,
                     std::span<Result> results);

  // Whether answering may take long, and so belongs on a worker thread.
  static bool TakesSearch(const Question& question, const Problem& problem) {
    return problem.goal != nullptr && MaySearch(question, *problem.goal) &&
           (problem.board.puzzle.has_any_holes() ||
            IsSolvable(problem.board, problem.goal->board()));
  }

 private:
  // Null if, with `may_defer`, one of its tables is deferred.
  absl::StatusOr<std::unique_ptr<const Solver>> MakeSolver(const Board& goal, size_t boards,
                                                           bool may_defer,
                                                           CancellationCheck is_cancelled);

  static bool MaySearch(const Question& question, const Goal& goal) {
    return goal.searches() || question.counts_or_lists();
  }

  TableSource& tables_;
  KnightTables knight_tables_;
  PlacementTables placement_tables_;
};

}  // namespace tilebase
