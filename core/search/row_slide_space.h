#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/bits.h"
#include "core/puzzle/pattern_index.h"

namespace tilebase {

// All boards of a size under row slides, as a BlockSpace. The block is the hole's cell, and the bit
// is the Cantor rank of the tiles.
class RowSlideSpace {
 public:
  static constexpr bool kHasOddCycles = true;

  struct Link {
    uint32_t block;
    std::vector<OrderShift> shifts;  // One for each tile that changes row.
  };

  explicit RowSlideSpace(Puzzle puzzle) : links_(puzzle.cells()) {
    const PatternIndex& index = PatternIndex::Of(puzzle, puzzle.cells() - 1);
    words_ = index.words_per_block();
    for (int end = 0; end < puzzle.cells(); ++end) {
      HoleGraph::Of(puzzle).ForEachMove(end, [&](Move, int start) {
        Link& link = links_[end].emplace_back(Link{static_cast<uint32_t>(start)});
        const int step = end > start ? puzzle.columns : -puzzle.columns;
        for (int hole = start; hole / puzzle.columns != end / puzzle.columns; hole += step)
          link.shifts.push_back(
              index.Shift(LowBits(puzzle.cells()) ^ 1U << hole, hole + step, hole));
      });
    }
  }

  size_t blocks() const { return links_.size(); }
  size_t words_per_block() const { return words_; }
  std::span<const Link> links(size_t block) const { return links_[block]; }

  void Carry(const Link& link, const uint64_t* from, uint64_t* to) const {
    if (link.shifts.empty()) {
      for (size_t i = 0, words = words_; i < words; ++i) to[i] |= from[i];
      return;
    }
    ForEachBit({from, words_}, [&](size_t order) {
      for (const OrderShift& shift : link.shifts) order = shift(order);
      SetBit(to, order);
    });
  }

 private:
  size_t words_;
  std::vector<std::vector<Link>> links_;
};

}  // namespace tilebase
