#include "core/tables/dense_index.h"

#include <bit>

#include "core/base/require.h"

namespace tilebase {

TileIndex::TileIndex(const Board& table_goal)
    : tiles_(table_goal.puzzle.cells() - 1), groups_(Factorial(tiles_) / 2) {
  Require(tiles_ < 12, "a complete table has at most 12 cells");
  // A tile that changes row passes `columns - 1` others.
  const int columns = table_goal.puzzle.columns;
  for (int hole = 0; hole <= tiles_; ++hole) {
    odd_holes_ |= (hole / columns + table_goal.hole / columns) * (columns - 1) % 2 << hole;
  }
}

TileIndex::Frame TileIndex::FrameFor(const Board& goal, const Symmetry& symmetry) {
  Frame frame{goal.puzzle, symmetry};
  for (int cell = 0; cell < goal.puzzle.cells(); ++cell) {
    frame.labels[goal.cells[cell]] =
        symmetry[cell] - static_cast<int>(symmetry[cell] > symmetry[goal.hole]);
  }
  frame.labels[kHole] = 0;
  return frame;
}

Board TileIndex::Unpack(PackedBoard packed, const Frame& frame) {
  std::array<uint8_t, 16> tile_of_label{};
  for (int tile = 1; tile < frame.puzzle.cells(); ++tile) tile_of_label[frame.labels[tile]] = tile;
  Board board{frame.puzzle};
  for (int cell = 0; cell < frame.puzzle.cells(); ++cell) {
    const int turned = frame.symmetry[cell];
    if (turned == packed.hole) {
      board.hole = cell;
    } else {
      board.cells[cell] =
          tile_of_label[ItemAt(packed.pieces, turned - static_cast<int>(turned > packed.hole))];
    }
  }
  return board;
}

KnightIndex::KnightIndex(const Board& table_goal)
    : black_knights_(std::popcount(BlackSquares(table_goal))) {
  std::array<uint16_t, kHalf + 1> halves_with{};
  for (unsigned low = 0; low < rank_of_low_.size(); ++low) {
    rank_of_low_[low] = halves_with[std::popcount(low)]++;
  }
  for (unsigned high = 0; high < first_with_high_.size(); ++high) {
    first_with_high_[high] = groups_;
    const int in_low = black_knights_ - std::popcount(high);
    if (in_low >= 0 && in_low <= kHalf) groups_ += halves_with[in_low];
  }
}

}  // namespace tilebase
