#pragma once

#include <memory>
#include <utility>

#include "core/engine/solver.h"
#include "core/puzzle/solvable.h"

namespace tilebase {

// Solver::Shortest by IDA*, for a board that is solvable.
template <Heuristic H>
Bounds SearchShortest(const H& heuristic, const Board& board, int max_moves, Budget& budget,
                      TextBuffer* path) {
  Path found;
  const Bounds bounds = IdaStar(heuristic, board, budget).Shortest(max_moves, found);
  if (path != nullptr) {
    path->clear();
    *path += found;
  }
  return bounds;
}

// Searches with one heuristic, which may read `served`.
template <Heuristic H>
class SearchSolver : public Solver {
 public:
  SearchSolver(const Board& goal, H heuristic, std::shared_ptr<const ServedTable> served = nullptr)
      : Solver(goal, std::move(served)), heuristic_(std::move(heuristic)) {}

  Bounds Shortest(const Board& board, int max_moves, Budget& budget,
                  TextBuffer* path) const override {
    if (!IsSolvable(board, goal())) return Bounds::Exactly(kInfinite);
    return SearchShortest(heuristic_, board, max_moves, budget, path);
  }

  std::optional<uint64_t> CountShortest(const Board& board, int distance,
                                        Budget& budget) const override {
    return IdaStar(heuristic_, board, budget).CountShortest(distance);
  }

  bool ForEachShortest(const Board& board, int distance, Budget& budget,
                       PathVisitor visit) const override {
    return IdaStar(heuristic_, board, budget).ForEachShortest(distance, visit);
  }

 private:
  H heuristic_;
};

}  // namespace tilebase
