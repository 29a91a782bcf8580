#include "core/search/ways_home.h"

#include <cstdlib>

namespace tilebase {

WaysHome::WaysHome(const Board& sample, const Board& goal)
    : slides_rows_(goal.puzzle.slides_rows()),
      per_column_((1 << 16) / std::max(goal.puzzle.rows - 1, 1)),
      per_row_((1 << 16) / std::max(goal.puzzle.columns - 1, 1)),
      named_(CensusOf(goal)),
      ways_(goal.puzzle.cells()) {
  const Puzzle puzzle = goal.puzzle;
  const Census held = CensusOf(sample);
  for (int home = 0; home < puzzle.cells(); ++home) {
    const uint8_t tile = goal.cells[home];
    // Of more tiles than homes, any one may stay where it is.
    if (tile == kHole || tile == kAnything || held[tile] > named_[tile]) continue;
    if (first_way_[tile] == 0) {
      first_way_[tile] = ways_.size();
      ways_.resize(ways_.size() + puzzle.cells(), UINT32_MAX);
    }
    Sum* way = &ways_[first_way_[tile]];
    for (int row = 0; row < puzzle.rows; ++row) {
      for (int column = 0; column < puzzle.columns; ++column, ++way) {
        const Sum down = std::abs(row - home / puzzle.columns);
        const Sum across = std::abs(column - home % puzzle.columns);
        *way = slides_rows_ ? std::min(*way >> 16, down) << 16 | std::min(*way & UINT16_MAX, across)
                            : std::min(*way, down + across);
      }
    }
  }
}

}  // namespace tilebase
