#include "core/search/zone_heuristic.h"

#include <bit>
#include <vector>

#include "core/search/bfs.h"

namespace tilebase {

ZoneHeuristic::ZoneHeuristic(const Board& goal, const std::array<Zones, kTables>& zones,
                             int threads)
    : goal_(Pack(goal)) {
  std::vector<KnightSpace> spaces;
  size_t size = 0;
  for (int table = 0; table < kTables; ++table) {
    const KnightSpace& space = spaces.emplace_back(zones[table], std::popcount(BlackSquares(goal)));
    for (int cell = 0; cell < kKnightCells; ++cell, size += space.words_per_block() * 64) {
      for_hole_[cell][table] = size;
      for_black_[cell][table] = space.weight(cell);
    }
  }
  for (int hole = 0; hole < kKnightCells; ++hole) {
    HoleGraph::Of(kKnights).ForEachMove(hole, [&](Move, int knight) {
      auto& [white, black] = jumps_[hole][knight];
      white.board = hole ^ knight;
      black.board = white.board | (1U << hole | 1U << knight) << kHoleBits;
      for (int table = 0; table < kTables; ++table) {
        white.entries[table] = for_hole_[knight][table] - for_hole_[hole][table];
        black.entries[table] =
            white.entries[table] + for_black_[hole][table] - for_black_[knight][table];
      }
    });
  }
  distance_bits_ = PageArray<uint64_t>(size / 64);
  upper_bits_ = PageArray<std::array<uint64_t, 4>>(size / 64);
  ParallelFor(kTables, threads, [&](size_t table) {
    const auto store = [&](int depth, size_t hole, std::span<const uint64_t> bits) {
      const size_t first = for_hole_[hole][table] / 64;
      const auto if_set = [depth](int bit) { return -static_cast<uint64_t>(depth >> bit & 1); };
      for (size_t i = 0; i < bits.size(); ++i) {
        distance_bits_[first + i] |= bits[i] & if_set(1);
        for (int bit = 0; bit < 4; ++bit) upper_bits_[first + i][bit] |= bits[i] & if_set(bit + 2);
      }
    };
    RetrogradeBfs(spaces[table], {spaces[table].StateOf(goal)}, /*threads=*/1, store);
  });
}

int ZoneHeuristic::Start(const Board& board, State& state) const {
  state = {.entries = for_hole_[board.hole], .board = Pack(board)};
  for (uint32_t black = state.board >> kHoleBits; black != 0; black &= black - 1) {
    for (int table = 0; table < kTables; ++table)
      state.entries[table] += for_black_[std::countr_zero(black)][table];
  }
  for (int table = 0; table < kTables; ++table) {
    const uint32_t entry = state.entries[table];
    int distance =
        ((board.hole ^ goal_) & 1) | static_cast<int>(TestBit(distance_bits_.data(), entry)) << 1;
    for (int bit = 0; bit < 4; ++bit) {
      distance |= static_cast<int>(upper_bits_[entry / 64][bit] >> entry % 64 & 1) << (bit + 2);
    }
    state.distances[table] = distance;
  }
  return std::ranges::max(state.distances);
}

}  // namespace tilebase
