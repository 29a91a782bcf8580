#include "core/search/knight_space.h"

#include <algorithm>

#include "core/base/bits.h"
#include "core/puzzle/hole_graph.h"

namespace tilebase {

KnightSpace::KnightSpace(const Zones& zones, int black_knights) {
  const int zone_count = std::ranges::max(zones) + 1;
  std::vector<int> sizes(zone_count);
  for (const int zone : zones) ++sizes[zone];
  const auto left_out = sizes.rend() - std::max_element(sizes.rbegin(), sizes.rend()) - 1;
  std::vector<uint32_t> zone_weights(zone_count);
  for (int zone = 0; zone < zone_count; ++zone) {
    if (zone == left_out) continue;
    zone_weights[zone] = tallies_;
    tallies_ *= sizes[zone] + 1;
  }
  for (int cell = 0; cell < kKnightCells; ++cell) weights_[cell] = zone_weights[zones[cell]];
  for (int cell = 0; cell < kKnightCells; ++cell) {
    HoleGraph::Of(kKnights).ForEachMove(cell, [&](Move, int hole) {
      links_[cell].push_back({static_cast<uint32_t>(hole),
                              zones[cell] == zones[hole] ? -1 : zones[cell],
                              int64_t{weights_[hole]} - weights_[cell]});
    });
  }

  const size_t words = words_per_block();
  has_black_ = PageArray<uint64_t>(zone_count * words);
  has_white_ = PageArray<uint64_t>(zone_count * words);
  // A zone's count repeats in runs, so its masks are filled a run at a time.
  const auto fill = [&](uint64_t* mask, size_t begin, size_t end) {
    while (begin < end) {
      const size_t length = std::min(end - begin, 64 - begin % 64);
      mask[begin / 64] |= ~uint64_t{0} >> (64 - length) << begin % 64;
      begin += length;
    }
  };
  std::vector<uint8_t> counted = {0};  // The black knights that each tally accounts for.
  counted.reserve(tallies_);
  for (int zone = 0; zone < zone_count; ++zone) {
    if (zone == left_out) continue;
    const size_t run = zone_weights[zone];
    const size_t period = run * (sizes[zone] + 1);
    for (size_t start = 0; start < tallies_; start += period) {
      fill(&has_black_[zone * words], start + run, start + period);
      fill(&has_white_[zone * words], start, start + period - run);
    }
    counted.resize(period);
    for (size_t tally = run; tally < period; ++tally) counted[tally] = counted[tally - run] + 1;
  }
  for (size_t tally = 0; tally < tallies_; ++tally) {
    const int count = black_knights - counted[tally];
    const size_t word = left_out * words + tally / 64;
    has_black_[word] |= static_cast<uint64_t>(count > 0) << tally % 64;
    has_white_[word] |= static_cast<uint64_t>(count < sizes[left_out]) << tally % 64;
  }
}

BlockState KnightSpace::StateOf(const Board& board) const {
  size_t tally = 0;
  for (int cell = 0; cell < kKnightCells; ++cell) {
    if (board.cells[cell] == kBlack) tally += weights_[cell];
  }
  return {board.hole, tally};
}

}  // namespace tilebase
