#pragma once

#include <cstdint>
#include <vector>

#include "core/puzzle/board.h"

namespace tilebase {

// An automaton over directions that rejects move sequences which a search need not try.
class MoveFilter {
 public:
  using State = uint16_t;
  static constexpr State kRejected = 0;
  static constexpr State kStart = 1;

  // Rejects only a move that undoes the last one, and so keeps every shortest solution.
  static const MoveFilter& KeepingAll(Puzzle puzzle);
  // Keeps the alphabetically first shortest solution. For tiles, it rejects any run of moves whose
  // effect a shorter or alphabetically earlier run has too (Taylor and Korf, 1993).
  static const MoveFilter& KeepingFirst(Puzzle puzzle);

  State Next(State state, int direction) const { return next_[state * directions_ + direction]; }

 private:
  using Sequence = std::vector<uint8_t>;

  MoveFilter(int directions, std::vector<Sequence> rejected);

  int directions_;
  std::vector<State> next_;
};

}  // namespace tilebase
