#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/bits.h"
#include "core/puzzle/pattern_index.h"

namespace tilebase {

// The placements of a tile pattern, as a BlockSpace.
class TileSpace {
 public:
  // One slide of a pattern tile, from another block into this one.
  struct Link {
    uint32_t block;
    uint32_t shift;  // From `shifts_`.
  };

  explicit TileSpace(const PatternIndex& index) : index_(index), first_links_{0} {
    for (size_t block = 0; block < index.blocks(); ++block) {
      index.ForEachSlide(block, [&](uint32_t next, uint32_t taken, int from, int to) {
        const OrderShift& back = index.Shift(taken ^ 1U << from ^ 1U << to, to, from);
        links_.push_back({next, static_cast<uint32_t>(&back - shifts_)});
      });
      first_links_.push_back(links_.size());
    }
  }

  size_t blocks() const { return index_.blocks(); }
  size_t words_per_block() const { return index_.words_per_block(); }
  std::span<const Link> links(size_t block) const {
    return {links_.data() + first_links_[block], links_.data() + first_links_[block + 1]};
  }

  void Carry(const Link& link, const uint64_t* from, uint64_t* to) const {
    const size_t words = words_per_block();
    const OrderShift shift = shifts_[link.shift];
    // Bits are set a byte at a time, so that fewer writes wait for the one before.
    const auto reach = [bytes = reinterpret_cast<uint8_t*>(to)](uint32_t order) {
      bytes[order / 8] |= 1 << order % 8;
    };
    if (shift.keeps_order()) {
      for (size_t i = 0; i < words; ++i) to[i] |= from[i];
    } else if (const uint32_t* results = shift.results()) {
      ForEachBit({from, words}, [=](size_t order) { reach(results[order]); });
    } else {
      ForEachBit({from, words}, [=](size_t order) { reach(shift(order)); });
    }
  }

 private:
  const PatternIndex& index_;
  const OrderShift* const shifts_ = &index_.Shift(1, 0, 0);  // The first.
  std::vector<uint32_t> first_links_;
  std::vector<Link> links_;
};

}  // namespace tilebase
