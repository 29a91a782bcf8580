#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/puzzle/placement_index.h"
#include "core/search/bfs.h"

// A placement table holds each placement's distance modulo 4, which is enough to follow it, since a
// move changes it by at most one. Each word of a slab's bits is two words: bit 0, and then bit 1.

namespace tilebase {

// Runs the BFS from the boards of the pieces of `sample` that meet `goal`. Calls
// `visit(depth, first_word, bits)` with placements and where their pairs of words start, and
// returns the histogram.
std::vector<uint64_t> SweepPlacements(
    const PlacementIndex& index, const Board& sample, const Board& goal, int threads,
    const LayerReport& report,
    absl::FunctionRef<void(int, size_t, std::span<const uint64_t>)> visit);

// The same, into `words`, which are zero.
std::vector<uint64_t> FillPlacementTable(const PlacementIndex& index, const Board& sample,
                                         const Board& goal, int threads, const LayerReport& report,
                                         uint64_t* words);

// Reads one. The index and the words outlive it.
class PlacementTable {
 public:
  using Placement = PlacementIndex::Placement;

  PlacementTable() = default;
  PlacementTable(const PlacementIndex& index, const uint64_t* words)
      : index_(&index), words_(words), slab_bits_(index.sets() * index.words_per_set() * 64) {}

  // The two words of 64 entries at `distance`.
  static std::array<uint64_t, 2> PairFor(int distance) {
    return {-static_cast<uint64_t>(distance & 1), -static_cast<uint64_t>(distance >> 1 & 1)};
  }

  const PlacementIndex& index() const { return *index_; }

  size_t EntryOf(int slab, Placement at) const { return slab * slab_bits_ + index_->BitOf(at); }
  void Fetch(size_t entry) const { __builtin_prefetch(&words_[entry / 64 * 2]); }
  // Of an entry that is one move from one at `distance`.
  int DistanceBeside(int distance, size_t entry) const {
    return distance + ((Read(entry) - distance + 1) & 3) - 1;
  }
  // By walking home.
  int DistanceOf(int slab, Placement at) const;

 private:
  int Read(size_t entry) const {
    const uint64_t* const pair = &words_[entry / 64 * 2];
    return static_cast<int>((pair[0] >> entry % 64 & 1) | (pair[1] >> entry % 64 & 1) << 1);
  }

  const PlacementIndex* index_ = nullptr;
  const uint64_t* words_ = nullptr;
  size_t slab_bits_ = 0;
};

}  // namespace tilebase
