#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/puzzle/board.h"

namespace tilebase {

// What one placement table follows.
struct PlacementPattern {
  std::array<uint8_t, kPieceValues> piece_of_tile;
  Board sample;  // These two are in those pieces.
  Board goal;
  double bytes;
};

struct PlacementChoice {
  std::vector<PlacementPattern> patterns;
  bool is_exact = false;     // One pattern tells all that matters.
  bool follows_all = false;  // Each tile that the goal names is in some pattern.
};

// For boards with the pieces of `board`: the exact pattern if it takes at most `bytes_if_exact`.
// Or else, for tiles, up to three that take at most `bytes_of_each`.
PlacementChoice ChoosePlacements(const Board& board, const Board& goal, double bytes_if_exact,
                                 double bytes_of_each);

}  // namespace tilebase
