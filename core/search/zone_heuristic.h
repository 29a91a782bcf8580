#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/base/page_array.h"
#include "core/puzzle/hole_graph.h"
#include "core/search/branching.h"
#include "core/search/distance_bit.h"
#include "core/search/knight_space.h"

namespace tilebase {

// A Heuristic for the knights: the greatest of four pattern tables. Each holds the distance when
// only the hole's square and the count of black knights in each zone matter.
class ZoneHeuristic {
 public:
  using Moves = HoleSteps<kKnightDirections>;
  static constexpr int kWidth = 12;
  static constexpr bool kPrunesRepeats = true;
  static constexpr int kTables = 4;

  struct State {
    std::array<uint32_t, kTables> entries;
    std::array<uint8_t, kTables> distances;
    uint32_t board;  // The black squares, above the hole's.
  };

  // Computes the tables.
  ZoneHeuristic(const Board& goal, const std::array<Zones, kTables>& zones, int threads = 1);

  size_t bytes() const { return sizeof *this + distance_bits_.bytes() + upper_bits_.bytes(); }

  static uint32_t Pack(const Board& board) { return BlackSquares(board) << kHoleBits | board.hole; }

  int Start(const Board& board, State& state) const;
  static int stages() { return kStages; }
  bool IsGoal(const State& state) const { return state.board == goal_; }
  static uint32_t Identity(const State& state) { return state.board; }

  void Prepare(int stage, const State& parent, int hole, int next_hole, State& child) const {
    if (stage > 0) return;
    const Jump& jump = jumps_[hole][next_hole][parent.board >> kHoleBits >> next_hole & 1];
    State next = parent;
    next.board ^= jump.board;
    for (int table = 0; table < kTables; ++table) next.entries[table] += jump.entries[table];
    child = next;
  }

  int Estimate(int stage, State& child) const {
    int estimate = 0;
    for (int i = 0; i < kTables / kStages; ++i) {
      const int table = stage * (kTables / kStages) + i;
      const int distance = DistanceAfterMove(child.distances[table],
                                             TestBit(distance_bits_.data(), child.entries[table]));
      child.distances[table] = distance;
      estimate = std::max(estimate, distance);
    }
    return estimate;
  }

 private:
  static constexpr int kStages = 2;
  static constexpr int kHoleBits = 5;
  static_assert(kKnightCells <= 1 << kHoleBits && kKnightCells + kHoleBits <= 32);

  // What a jump adds to each entry, and flips in the board.
  struct Jump {
    std::array<uint32_t, kTables> entries;
    uint32_t board;
  };

  uint32_t goal_;
  // An entry is the sum of what the hole's square and the black knights' squares give.
  std::array<std::array<uint32_t, kTables>, kKnightCells> for_hole_{};
  std::array<std::array<uint32_t, kTables>, kKnightCells> for_black_{};
  // By the hole's square, the knight's square, and whether it is black.
  std::array<std::array<std::array<Jump, 2>, kKnightCells>, kKnightCells> jumps_{};
  // Bit 1 of each distance is all that a search reads below its root, and stays in cache. Bits 2 to
  // 5 lie side by side, a word of each for 64 entries. Bit 0 is the colour of the hole's square.
  PageArray<uint64_t> distance_bits_;
  PageArray<std::array<uint64_t, 4>> upper_bits_;
};

}  // namespace tilebase
