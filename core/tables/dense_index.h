#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "core/puzzle/board.h"
#include "core/puzzle/rank.h"
#include "core/puzzle/symmetry.h"

// The indexes of complete tables. Each numbers the boards that can reach a goal without gaps: the
// entry is the hole's cell times `groups()`, plus the group, which numbers the other pieces.

namespace tilebase {

// A board in a table's own terms.
struct PackedBoard {
  uint64_t pieces;  // In reading order, leaving out the hole.
  int hole;

  friend bool operator==(const PackedBoard&, const PackedBoard&) = default;
  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that orderings compare with.
  friend std::strong_ordering operator<=>(const PackedBoard&, const PackedBoard&) = default;
};

// Tiles are labelled by their place in the goal's reading order. The group is half their Cantor
// rank: of two neighbouring ranks, which differ by a swap of the last two tiles, one is solvable.
class TileIndex {
 public:
  // How boards with some goal are read in the table's terms.
  struct Frame {
    Puzzle puzzle;
    Symmetry symmetry;
    std::array<uint8_t, 16> labels;  // By tile.
  };

  explicit TileIndex(const Board& table_goal);

  // The frame for `goal`, whose hole `turn` lays on the table's.
  static Frame FrameFor(const Board& goal, const Symmetry& symmetry);

  size_t groups() const { return groups_; }

  static PackedBoard Pack(const Board& board, const Frame& frame) {
    uint64_t labels = 0;
    for (int cell = 0; cell < frame.puzzle.cells(); ++cell) {
      labels |= uint64_t{frame.labels[board.cells[cell]]} << 4 * frame.symmetry[cell];
    }
    const int hole = frame.symmetry[board.hole];
    return {RemoveItem(labels, hole), hole};
  }
  static Board Unpack(PackedBoard packed, const Frame& frame);

  static PackedBoard MoveHole(PackedBoard packed, int cell) {
    const int before = static_cast<int>(cell > packed.hole);
    return {MoveItem(packed.pieces, cell - before, packed.hole - 1 + before), cell};
  }

  bool IsSolvable(PackedBoard packed) const {
    return RankPermutation(packed.pieces, tiles_).odd == NeedsOddOrder(packed.hole);
  }

  size_t Entry(PackedBoard packed) const {
    // The largest tables get a copy of the ranking with its length fixed, and so unrolled.
    constexpr int kMostTiles = 11;
    return Entry(packed.hole, tiles_ == kMostTiles ? RankPermutation(packed.pieces, kMostTiles).rank
                                                   : RankPermutation(packed.pieces, tiles_).rank);
  }
  size_t Entry(int hole, uint32_t order) const { return hole * groups_ + order / 2; }

  // The costly half of going from an entry to its board, which all holes share, and the rest.
  uint64_t Group(size_t group) const {
    const Permutation pieces = UnrankPermutation(2 * group, tiles_);
    return RankPermutation(pieces, tiles_).odd ? SwapLastTwo(pieces) : pieces;
  }
  PackedBoard InGroup(uint64_t pieces, int hole) const {
    return {NeedsOddOrder(hole) ? SwapLastTwo(pieces) : pieces, hole};
  }

 private:
  bool NeedsOddOrder(int hole) const { return (odd_holes_ >> hole & 1) != 0; }
  Permutation SwapLastTwo(Permutation pieces) const {
    return MoveItem(pieces, tiles_ - 1, tiles_ - 2);
  }

  int tiles_;
  size_t groups_;
  uint32_t odd_holes_ = 0;
};

// The same numbers, for boards whose rows slide.
class RowSlideIndex : public TileIndex {
 public:
  explicit RowSlideIndex(const Board& table_goal)
      : TileIndex(table_goal), columns_(table_goal.puzzle.columns) {}

  PackedBoard MoveHole(PackedBoard packed, int cell) const {
    const int step = cell > packed.hole ? columns_ : -columns_;
    while (std::abs(cell - packed.hole) >= columns_)
      packed = TileIndex::MoveHole(packed, packed.hole + step);
    return {packed.pieces, cell};
  }

 private:
  int columns_;
};

// A piece is a bit, set for black. The group is the rank among the words with that many bits set.
class KnightIndex {
 public:
  struct Frame {
    Symmetry symmetry;
  };

  explicit KnightIndex(const Board& table_goal);

  // A knight table serves its own goal only, so `turn` is the identity.
  static Frame FrameFor(const Board& /*goal*/, const Symmetry& symmetry) { return {symmetry}; }

  size_t groups() const { return groups_; }

  static PackedBoard Pack(const Board& board, const Frame& /*frame*/) {
    return {RemoveBit(BlackSquares(board), board.hole), board.hole};
  }
  static Board Unpack(PackedBoard packed, const Frame& /*frame*/) {
    return KnightBoard(InsertBit(packed.pieces, packed.hole), packed.hole);
  }

  static PackedBoard MoveHole(PackedBoard packed, int cell) {
    const uint32_t black = InsertBit(packed.pieces, packed.hole);
    return {RemoveBit(black | (black >> cell & 1) << packed.hole, cell), cell};
  }

  bool IsSolvable(PackedBoard packed) const {
    return std::popcount(packed.pieces) == black_knights_;
  }

  size_t Entry(PackedBoard packed) const {
    return packed.hole * groups_ + first_with_high_[packed.pieces >> kHalf] +
           rank_of_low_[packed.pieces & LowBits(kHalf)];
  }

  uint64_t Group(size_t group) const { return UnrankCombination(group, 2 * kHalf, black_knights_); }
  static PackedBoard InGroup(uint64_t pieces, int hole) { return {pieces, hole}; }

 private:
  static constexpr int kHalf = (kKnightCells - 1) / 2;

  int black_knights_;
  size_t groups_ = 0;
  std::array<uint32_t, 1 << kHalf> first_with_high_{};
  std::array<uint16_t, 1 << kHalf> rank_of_low_{};
};

}  // namespace tilebase
