#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/base/bits.h"
#include "core/base/page_array.h"
#include "core/puzzle/hole_graph.h"

namespace tilebase {

// What one slide does to the Cantor rank of some tiles in reading order. A tile that changes row
// passes a few others, which changes only their Lehmer digits, so a small table holds the change.
class OrderShift {
 public:
  // Changes nothing.
  OrderShift() = default;
  // Among `tiles` tiles, the one at place `from` goes to place `to`. The table is kept in
  // `storage`.
  OrderShift(int tiles, int from, int to, std::vector<uint32_t>& storage);

  // Every order's result, if the orders are few enough for a table to be quicker; else null.
  const uint32_t* results() const { return results_; }
  bool keeps_order() const { return window_ == 1; }

  uint32_t operator()(uint32_t order) const {
    return order +
           change_[Divide(order, by_later_) - Divide(order, by_window_and_later_) * window_];
  }

 private:
  static constexpr uint32_t kNoChange = 0;

  // Division as a multiplication, exact for all 32-bit numbers.
  static constexpr uint64_t Reciprocal(uint64_t divisor) {
    return (uint64_t{1} << 63) / divisor + 1;
  }
  static uint32_t Divide(uint64_t number, uint64_t reciprocal) {
    return static_cast<__uint128_t>(2 * number) * reciprocal >> 64;
  }

  uint64_t by_later_ = 0;
  uint64_t by_window_and_later_ = 0;
  uint32_t window_ = 1;
  const uint32_t* change_ = &kNoChange;
  const uint32_t* results_ = nullptr;
};

// Numbers the placements of some of a board's tiles, the pattern, where the other tiles are alike
// and move for free. A placement is a block and an order. The block is the set of cells taken,
// with the connected region of the rest that holds the blank; the order is the Cantor rank of the
// pattern's tiles in reading order. With every tile in the pattern, a block is the blank's cell.
class PatternIndex {
 public:
  static constexpr int kMaxBoardCells = 25;

  // Lives as long as the program. Thread-safe.
  static const PatternIndex& Of(Puzzle puzzle, int tiles);

  size_t blocks() const { return blocks_.size(); }
  uint32_t orders() const { return orders_; }
  // Blocks are padded to whole words.
  size_t words_per_block() const { return WordsFor(orders_); }
  size_t words() const { return blocks() * words_per_block(); }

  // Finding a block has two halves, between which a search can wait for the cache.
  struct Regions {
    const uint64_t* word;
    int shift;

    uint32_t Block() const {
      return (*word >> kFirstBlockShift) + (*word >> shift & LowBits(kRegionBits));
    }
  };
  Regions RegionsOf(uint32_t taken, int hole) const {
    const size_t set =
        sets_before_[taken >> kCellsPerWord] + low_ranks_[taken & LowBits(kCellsPerWord)];
    const int half = static_cast<int>(hole >= kCellsPerWord);
    return {&blocks_of_[set][half], kRegionBits * (hole - half * kCellsPerWord)};
  }
  uint32_t Block(uint32_t taken, int hole) const { return RegionsOf(taken, hole).Block(); }
  int FirstHoleOf(size_t block) const { return std::countr_zero(blocks_[block].region); }

  // The shift when the tile on `from`, one of `taken`, slides to `to`.
  const OrderShift& Shift(uint32_t taken, int from, int to) const {
    const auto place = [](uint32_t cells, int cell) {
      return std::popcount(cells & LowBits(cell));
    };
    return shifts_[place(taken, from) * kShiftsPerPlace + place(taken ^ 1U << from, to)];
  }

  // Calls `visit(next_block, taken, from, to)` for each slide of a pattern tile out of `block`,
  // whose cells are `taken`.
  template <class Visit>
  void ForEachSlide(size_t block, Visit visit) const {
    const auto [taken, region] = blocks_[block];
    for (int direction = 0; direction < kTileDirections; ++direction) {
      const int step = steps_[direction];
      for (uint32_t tiles = Beside(region, direction) & taken; tiles != 0; tiles &= tiles - 1) {
        const int from = std::countr_zero(tiles);
        visit(Block(taken ^ 1U << from ^ 1U << (from - step), from), taken, from, from - step);
      }
    }
  }

 private:
  static constexpr int kCellsPerWord = 13;
  static constexpr int kRegionBits = 3;
  static constexpr int kFirstBlockShift = kRegionBits * kCellsPerWord;
  static constexpr size_t kShiftsPerPlace = 16;

  struct BlockInfo {
    uint32_t taken;
    uint32_t region;
  };

  PatternIndex(Puzzle puzzle, int tiles);
  void AddBlocks(size_t set, uint32_t taken, uint32_t open);
  // The cells one step from any of `cells`.
  uint32_t Beside(uint32_t cells, int direction) const {
    return std::rotl(cells & may_step_[direction], steps_[direction]);
  }

  uint32_t orders_;
  std::array<int, kTileDirections> steps_;
  std::array<uint32_t, kTileDirections> may_step_{};
  std::vector<BlockInfo> blocks_;
  // A set of cells is numbered by its upper and its lower cells, in two tables that stay in cache.
  std::array<uint32_t, size_t{1} << (kMaxBoardCells - kCellsPerWord)> sets_before_{};
  std::array<uint16_t, size_t{1} << kCellsPerWord> low_ranks_{};
  // For each set and each half of the cells: the number of each cell's region, and above those the
  // set's first block.
  PageArray<std::array<uint64_t, 2>> blocks_of_;
  std::vector<OrderShift> shifts_;
  std::vector<std::vector<uint32_t>> shift_tables_;
};

}  // namespace tilebase
