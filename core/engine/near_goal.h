#pragma once

#include <cstdint>
#include <vector>

#include "core/puzzle/board.h"

namespace tilebase {

// The boards nearest a goal, as far out as whole layers are few enough to list.
struct NearGoal {
  std::vector<Board> boards;        // Nearest first.
  std::vector<uint64_t> histogram;  // How many of them lie at each distance. May be empty.
  bool is_whole = false;            // No board that was asked for is left out.
};

NearGoal ListNearGoal(const Board& goal, int most_moves);

}  // namespace tilebase
