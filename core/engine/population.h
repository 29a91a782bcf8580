#pragma once

#include <cstdint>

#include "core/puzzle/board.h"

namespace tilebase {

// The boards that can reach a goal, or those that cannot, numbered so that they can be drawn
// without repeats. Where there are too many to number, a number fixes where the first few tiles
// stand, and chance places the rest.
class Population {
 public:
  Population(const Board& goal, bool solvable);

  uint64_t size() const { return size_; }
  // Different numbers below `size()` give different boards. `key` seeds what is left to chance.
  Board At(uint64_t number, uint64_t key) const;

 private:
  Board KnightsAt(uint64_t number) const;
  Board LineAt(uint64_t number) const;
  Board TilesAt(uint64_t number, uint64_t key) const;
  bool Admits(int black_knights) const;

  Board goal_;
  bool solvable_;
  int numbered_tiles_ = 0;
  uint64_t size_ = 0;
};

}  // namespace tilebase
