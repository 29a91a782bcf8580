#pragma once

#include <vector>

#include "core/engine/goal.h"

namespace tilebase {

// For a loose goal that leaves few choices, such as a word with two letters twice. It numbers the
// tiles in each way that they can reach the goal, and has the solvers of plain goals race those.
class NumberingSolver : public Solver {
 public:
  // The plain goals that it needs for `goal`, or none if the choices are too many.
  static std::vector<Board> PlainGoalsFor(const Board& goal);

  NumberingSolver(const Board& goal, std::vector<Goal> plain)
      : Solver(goal, nullptr), plain_(std::move(plain)) {}

  Bounds Shortest(const Board& board, int max_moves, Budget& budget,
                  TextBuffer* path) const override;
  std::optional<uint64_t> CountShortest(const Board& board, int distance,
                                        Budget& budget) const override;
  bool ForEachShortest(const Board& board, int distance, Budget& budget,
                       PathVisitor visit) const override;

 private:
  struct Entrant {
    Board board;
    const Solver* solver;
    int lower_bound = 0;
  };

  std::vector<Entrant> EntrantsFor(const Board& board) const;
  // Those that take `distance` moves, unless the budget runs out.
  std::optional<std::vector<Entrant>> Winners(const Board& board, int distance,
                                              Budget& budget) const;

  std::vector<Goal> plain_;
};

}  // namespace tilebase
