#pragma once

#include <cstdint>
#include <memory>

#include "core/engine/lookup_solver.h"

namespace tilebase {

// The 8-puzzle at one memory read a board. It lays the table's solutions out a word each, in the
// caller's orientation, since turning a board changes which solution is alphabetically first.
class EightSolver : public Solver {
 public:
  // Notes that `boards` more are coming, and tells whether they and those before repay the layout.
  static bool Repays(const Board& goal, const ServedTable& served, size_t boards);

  EightSolver(const Board& goal, std::shared_ptr<const ServedTable> table);

  Bounds Shortest(const Board& board, int max_moves, Budget& budget,
                  TextBuffer* path) const override;
  void ShortestOfEach(std::span<const Problem> problems, int max_moves, Budget& budget,
                      Result* results) const override;
  void Expect(std::span<const Problem> problems) const override;

  std::optional<uint64_t> CountShortest(const Board& board, int distance,
                                        Budget& budget) const override {
    return Walker().CountShortest(board, distance, budget);
  }
  bool ForEachShortest(const Board& board, int distance, Budget& budget,
                       PathVisitor visit) const override {
    return Walker().ForEachShortest(board, distance, budget, visit);
  }
  Board BoardAt(size_t entry) const override { return Walker().BoardAt(entry); }

 private:
  LookupSolver<TileIndex> Walker() const { return {goal(), served()}; }
  // An unsolvable board's is one past the others.
  size_t EntryOf(const Board& board) const;
  PageArray<uint64_t> LayOutSolutions() const;

  // By tile: its place in the goal's reading order.
  Bytes16 labels_{};
  // Two bits a move with the first move lowest, and a set bit above the last; 0 if there is none.
  const uint64_t* solutions_;
};

}  // namespace tilebase
