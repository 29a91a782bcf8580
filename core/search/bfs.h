#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <concepts>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "core/base/bits.h"
#include "core/base/cpu.h"
#include "core/base/page_array.h"
#include "core/base/parallel.h"

namespace tilebase {

// States in equal blocks, a bit each, so that one move is applied to a whole block at once.
// `links(block)` lists the moves into a block, each with the `block` that it comes from, and
// `Carry(link, from, to)` adds to `to` the states that the move reaches from those in `from`.
// Moves can be undone. Every cycle of links has even length, unless it has `kHasOddCycles`.
template <class Space>
concept BlockSpace =
    requires(const Space& space, size_t block, const uint64_t* from, uint64_t* to) {
      { space.blocks() } -> std::convertible_to<size_t>;
      { space.words_per_block() } -> std::convertible_to<size_t>;
      { space.links(block)[0].block } -> std::convertible_to<size_t>;
      space.Carry(space.links(block)[0], from, to);
    };

// Told how many states each finished layer holds. May be empty.
using LayerReport = std::function<void(uint64_t states)>;

struct BfsCancelled {};

// A report that ends the search by throwing BfsCancelled, once `is_cancelled()`.
inline LayerReport CancelBfsIf(std::function<bool()> is_cancelled) {
  return [is_cancelled = std::move(is_cancelled)](uint64_t /*states*/) {
    if (is_cancelled()) throw BfsCancelled();
  };
}

struct BlockState {
  size_t block;
  size_t bit;
};

// Breadth-first search outwards from `goals`. Calls `visit(depth, block, bits)` with the states of
// each block that are `depth` moves away, from up to `threads` threads, but never for one block
// from two at once. Returns how many states lie at each depth. Needs two bits a state, or with odd
// cycles three.
template <BlockSpace Space, class Visit>
std::vector<uint64_t> RetrogradeBfs(const Space& space, const std::vector<BlockState>& goals,
                                    int threads, Visit visit, const LayerReport& report = {}) {
  const size_t words = space.words_per_block();
  PageArray<uint64_t> seen(space.blocks() * words);
  // With only even cycles, a block's states lie all at even or all at odd depths, so one array
  // holds two layers: no block is read and written in the same round.
  constexpr size_t kArrays = requires { Space::kHasOddCycles; } ? 2 : 1;
  PageArray<uint64_t> layers(kArrays * seen.size());
  uint64_t* last_layer = layers.data();
  uint64_t* next_layer = last_layer + (kArrays - 1) * seen.size();
  std::vector<uint8_t> in_last_layer(space.blocks());
  std::vector<uint8_t> in_next_layer(space.blocks());
  std::vector<uint64_t> histogram;

  // Keeps the new states among those reached in `block`, and returns their number.
  const auto settle = [&](size_t block) {
    uint64_t* reached = &next_layer[block * words];
    uint64_t* known = &seen[block * words];
    uint64_t count = 0;
    for (size_t i = 0, end = words; i < end; ++i) {
      const uint64_t fresh = reached[i] & ~known[i];
      reached[i] = fresh;
      known[i] |= fresh;
      count += std::popcount(fresh);
    }
    if (count == 0) return count;
    in_next_layer[block] = 1;
    visit(static_cast<int>(histogram.size()), block, std::span<const uint64_t>(reached, words));
    return count;
  };
  const auto advance = [&](size_t block) {
    bool reached = false;
    for (const auto& link : space.links(block)) {
      if (in_last_layer[link.block] == 0) continue;
      if (!std::exchange(reached, true)) std::fill_n(&next_layer[block * words], words, 0);
      space.Carry(link, &last_layer[link.block * words], &next_layer[block * words]);
    }
    return reached ? settle(block) : 0;
  };

  for (const BlockState goal : goals) SetBit(&next_layer[goal.block * words], goal.bit);
  std::atomic<uint64_t> found = 0;
  for (const BlockState goal : goals)
    found += in_next_layer[goal.block] == 0 ? settle(goal.block) : 0;
  while (found > 0) {
    histogram.push_back(found.exchange(0));
    if (report) report(histogram.back());
    std::swap(last_layer, next_layer);
    in_last_layer.swap(in_next_layer);
    std::ranges::fill(in_next_layer, 0);
    ParallelFor(space.blocks(), threads, [&](size_t block) {
      const uint64_t count = WithBestInstructions([&] { return advance(block); });
      if (count > 0) found += count;
    });
  }
  return histogram;
}

}  // namespace tilebase
