#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/puzzle/loose_goal.h"

namespace tilebase {

// The Manhattan distance, under any rules for tiles: each goes to the nearest cell that names it.
class WaysHome {
 public:
  // Of single slides: the steps. Of row slides: the steps up or down, above 16 bits for the others.
  using Sum = uint32_t;

  // For boards with the tiles of `sample`.
  WaysHome(const Board& sample, const Board& goal);

  // The tile, or one value for all that the goal does not name.
  uint8_t Labelled(uint8_t tile) const {
    return named_[tile] > 0 || tile == kHole ? tile : kAnything;
  }
  Sum Of(uint8_t tile, int cell) const { return ways_[first_way_[tile] + cell]; }

  int LeastMoves(Sum sum) const {
    if (!slides_rows_) return static_cast<int>(sum);
    // A slide takes at most a line's tiles a step each, and rows and columns take turns.
    const int of_columns = DivideUp(sum >> 16, per_column_);
    const int of_rows = DivideUp(sum & UINT16_MAX, per_row_);
    return std::max(of_rows + of_columns, 2 * std::max(of_rows, of_columns) - 1);
  }

 private:
  // `reciprocal` is 2^16 over the divisor, rounded down. That is exact for all sums of a board.
  static int DivideUp(uint32_t steps, uint32_t reciprocal) {
    return static_cast<int>((steps * reciprocal + UINT16_MAX) >> 16);
  }

  bool slides_rows_;
  uint32_t per_column_;
  uint32_t per_row_;
  Census named_;
  std::array<uint16_t, kPieceValues> first_way_{};
  std::vector<Sum> ways_;  // By cell: zeros, and then for each tile that must go home.
};

}  // namespace tilebase
