#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/page_array.h"
#include "core/puzzle/board.h"
#include "core/search/bfs.h"

namespace tilebase {

// The zone of each square, numbered from 0 without gaps.
using Zones = std::array<uint8_t, kKnightCells>;

// Knight boards as far as zones tell them apart, as a BlockSpace. The block is the hole's square.
// The bit is the tally: the count of black knights in each zone, as a mixed-radix number. It leaves
// out the largest zone, whose count follows from the others. With a zone for each square, this is
// the puzzle itself, and the tally is the set of black squares less the last.
class KnightSpace {
 public:
  // A knight jumps from this block's square to the square `block`.
  struct Link {
    uint32_t block;
    int zone;            // That it leaves, or -1 if it stays in its zone.
    int64_t black_step;  // What it adds to the tally if it is black.
  };

  KnightSpace(const Zones& zones, int black_knights);

  size_t tallies() const { return tallies_; }
  // What a black knight on `cell` adds to the tally.
  uint32_t weight(int cell) const { return weights_[cell]; }
  BlockState StateOf(const Board& board) const;

  static size_t blocks() { return kKnightCells; }
  size_t words_per_block() const { return WordsFor(tallies_); }
  std::span<const Link> links(size_t block) const { return links_[block]; }

  void Carry(const Link& link, const uint64_t* from, uint64_t* to) const {
    const auto words = static_cast<int64_t>(words_per_block());
    if (link.zone < 0) {
      for (int64_t i = 0; i < words; ++i) to[i] |= from[i];
      return;
    }
    const uint64_t* white = &has_white_[link.zone * words];
    for (int64_t i = 0; i < words; ++i) to[i] |= from[i] & white[i];

    // Adding to every tally is shifting the bitset: each word lands on two.
    const uint64_t* black = &has_black_[link.zone * words];
    const int64_t skip = link.black_step >> 6;
    const int shift = static_cast<int>(link.black_step & 63);
    for (int64_t i = std::max<int64_t>(0, -skip); i < std::min(words, words - skip); ++i) {
      to[i + skip] |= (from[i] & black[i]) << shift;
    }
    if (shift == 0) return;
    for (int64_t i = std::max<int64_t>(0, -skip - 1); i < std::min(words, words - skip - 1); ++i) {
      to[i + skip + 1] |= (from[i] & black[i]) >> (64 - shift);
    }
  }

 private:
  size_t tallies_ = 1;
  std::array<uint32_t, kKnightCells> weights_{};
  std::array<std::vector<Link>, kKnightCells> links_;
  // For each zone, the tallies under which it holds such a knight, if it does not hold the hole.
  PageArray<uint64_t> has_black_;
  PageArray<uint64_t> has_white_;
};

}  // namespace tilebase
