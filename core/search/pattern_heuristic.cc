#include "core/search/pattern_heuristic.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "core/base/require.h"

namespace tilebase {

template <int kCells, int kMaxViews, class Sums>
PatternHeuristic<kCells, kMaxViews, Sums>::PatternHeuristic(Puzzle table_puzzle,
                                                            PatternViews patterns,
                                                            const uint64_t* words)
    : table_puzzle_(table_puzzle), words_(words), patterns_(std::move(patterns)) {
  Require(Fits(table_puzzle, patterns_), "a State has too few cells, views or sums");
  for (const PatternView& pattern : patterns_.views) {
    const PatternIndex& index = *pattern.stored.index;
    Require(index.orders() <= UINT16_MAX, "an order has 16 bits");
    views_.push_back({.index = &index,
                      .first_entry = pattern.stored.first_word * 64,
                      .block_size = static_cast<uint16_t>(index.words_per_block() * 64),
                      .number = static_cast<uint8_t>(views_.size())});
    std::copy_n(pattern.turn.begin(), kCells, views_.back().turn.begin());
  }
  for (size_t sum = 0; sum < patterns_.sums.size(); ++sum) {
    for (const int view : patterns_.sums[sum]) {
      views_[view].sums |= Sums{1} << sum;
      for (int tile = 0; tile < kCells; ++tile) {
        if (patterns_.views[view].Has(tile)) view_of_[tile][sum] = view;
      }
    }
  }
}

template <int kCells, int kMaxViews, class Sums>
int PatternHeuristic<kCells, kMaxViews, Sums>::Start(const Board& board, State& state) const {
  absl::InlinedVector<PatternWalk, kMaxViews> walks;
  for (const PatternView& view : patterns_.views) walks.push_back(view.WalkFrom(board));
  MeasureWalks(table_puzzle_, words_, {walks.data(), walks.size()});

  state = {};
  std::ranges::copy(board.used(), state.tiles.begin());
  for (size_t view = 0; view < walks.size(); ++view) {
    state.placements[view].taken = walks[view].taken;
    state.placements[view].order = walks[view].order;
    state.placements[view].distance = walks[view].distance;
  }
  std::array<int, kMaxSums> sums{};
  for (size_t sum = 0; sum < patterns_.sums.size(); ++sum) {
    for (const int view : patterns_.sums[sum]) sums[sum] += walks[view].distance;
  }
  state.sums = LeadingSums<Sums>(std::span(sums).first(patterns_.sums.size()));
  return state.sums.greatest();
}

template class PatternHeuristic<16, 6, uint8_t>;
template class PatternHeuristic<PatternIndex::kMaxBoardCells, 80, uint64_t>;

}  // namespace tilebase
