#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <type_traits>
#include <vector>

#include "core/base/bits.h"
#include "core/puzzle/hole_graph.h"
#include "core/search/branching.h"
#include "core/search/distance_bit.h"
#include "core/search/leading_sums.h"
#include "core/search/pattern_views.h"

namespace tilebase {

// Additive pattern databases that know the blank's region (Clausecker and Reinefeld, 2019): a
// Heuristic. A view is a stored pattern under a turn, and a sum adds the views of one partition or
// of its reflection. Sums share views, so one lookup serves several. A search copies states all the
// time, so they are no larger than these limits need.
template <int kCells, int kMaxViews, class Sums>
class PatternHeuristic {
 public:
  using Moves = HoleSteps<kTileDirections>;
  static constexpr int kWidth = kCells <= 16 ? 32 : 64;
  static constexpr int kViews = kMaxViews;
  static constexpr int kMaxSums = std::numeric_limits<Sums>::digits;

  // A stored pattern, and the turn that lays the goal's board on it.
  struct alignas(64) View {
    const PatternIndex* index;
    uint64_t first_entry;
    Sums sums;
    uint16_t block_size;
    uint8_t number;
    std::array<uint8_t, kCells> turn;
  };
  struct Placement {
    std::conditional_t<kCells <= 16, uint16_t, uint32_t> taken;
    uint16_t order;
    uint16_t distance;
  };
  struct State {
    Sums raised;         // By the move to here; `sums` takes them in at the last stage.
    uint8_t first_view;  // The one that the first stage looked up.
    LeadingSums<Sums> sums;
    std::array<uint8_t, kCells> tiles;
    std::array<Placement, kMaxViews> placements;
  };

  struct Lookup {
    const View* view;
    State* state;
    const uint64_t* regions;
    uint64_t entry;
    uint8_t region_shift;
  };
  struct Batch {
    explicit Batch(int moves)
        : moves_left(moves) {}  // NOLINT(*-member-init): `lookups` is scratch.

    int moves_left;  // For the children.
    size_t size = 0;
    std::array<Lookup, size_t{kWidth} * Moves::kMost * std::min(kMaxViews, kMaxSums)> lookups;
  };

  static bool Fits(Puzzle puzzle, const PatternViews& patterns) {
    return puzzle.cells() <= kCells && patterns.views.size() <= kMaxViews &&
           patterns.sums.size() <= kMaxSums;
  }

  // `words` holds the table's distance bits, and outlives the heuristic.
  PatternHeuristic(Puzzle table_puzzle, PatternViews patterns, const uint64_t* words);

  int Start(const Board& board, State& state) const;
  static bool IsGoal(const State& state) { return state.sums.greatest() == 0; }
  static auto Identity(const State& state) { return state.tiles; }

  static constexpr int stages() { return 2; }

  // Only the moved tile's views change: for the others, the blank stays in its region. Most
  // children that are ruled out fall to one view of a leading sum, so that is the whole first
  // stage.
  void Prepare(int stage, const State& parent, int hole, int next_hole, State& child,
               Batch& batch) const {
    const int tile = parent.tiles[next_hole];
    const auto add = [&](Sums sums) -> const View& {
      const View& view = views_[view_of_[tile][std::countr_zero(sums)]];
      batch.lookups[batch.size++] =
          Slide(view, parent, view.turn[next_hole], view.turn[hole], child);
      return view;
    };
    if (stage == 0) {
      child.sums = parent.sums;
      child.raised = 0;
      child.first_view = add(parent.sums.leading()).number;
      return;
    }
    const Placement first = child.placements[child.first_view];
    CopyPlacements(parent, child);
    child.placements[child.first_view] = first;
    child.tiles = parent.tiles;
    child.tiles[hole] = tile;
    child.tiles[next_hole] = kHole;
    // With few moves to spare the subtree is small, and the best sums prune nearly all that all
    // would.
    if constexpr (kMaxSums > 8) {
      const int spare = batch.moves_left - child.sums.GreatestAfterMove(child.raised);
      child.sums.FollowOnlyBest(spare == 0 ? 3 : spare == 2 ? 8 : kMaxSums);
    }
    for (Sums stale = child.sums.followed() & ~views_[child.first_view].sums; stale != 0;)
      stale &= ~add(stale).sums;
  }

  void LookUp(Batch& batch) const {
    const std::span<Lookup> lookups(batch.lookups.data(), batch.size);
    const uint64_t* const words = words_;
    for (Lookup& lookup : lookups) {
      const uint64_t block = PatternIndex::Regions{lookup.regions, lookup.region_shift}.Block();
      lookup.entry += block * lookup.view->block_size;
      __builtin_prefetch(&words[lookup.entry / 64]);
    }
    for (const Lookup& lookup : lookups) {
      auto& distance = lookup.state->placements[lookup.view->number].distance;
      const int after = DistanceAfterMove(distance, TestBit(words, lookup.entry));
      lookup.state->raised |= lookup.view->sums & -static_cast<Sums>(after > distance);
      distance = after;
    }
  }

  static int Estimate(int stage, State& child) {
    if (stage == 0) return child.sums.GreatestAfterMove(child.raised);
    child.sums.Move(child.raised);
    return child.sums.greatest();
  }

 private:
  // In pieces of a fixed size, which need no call.
  void CopyPlacements(const State& parent, State& child) const {
    constexpr size_t kPiece = std::min(kMaxViews, 8);
    static_assert(kMaxViews % kPiece == 0);
    size_t first = 0;
    do {
      std::memcpy(&child.placements[first], &parent.placements[first], kPiece * sizeof(Placement));
      asm("");  // Or the compiler joins the pieces again.
    } while (kMaxViews > kPiece && (first += kPiece) < views_.size());
  }

  static Lookup Slide(const View& view, const State& parent, int from, int to, State& child) {
    const Placement was = parent.placements[view.number];
    Placement now = was;
    now.taken ^= 1U << from ^ 1U << to;
    now.order = view.index->Shift(was.taken, from, to)(was.order);
    child.placements[view.number] = now;
    const PatternIndex::Regions regions = view.index->RegionsOf(now.taken, from);
    __builtin_prefetch(regions.word);
    return {&view, &child, regions.word, view.first_entry + now.order,
            static_cast<uint8_t>(regions.shift)};
  }

  Puzzle table_puzzle_;
  const uint64_t* words_;
  PatternViews patterns_;
  std::vector<View> views_;
  std::array<std::array<uint8_t, kMaxSums>, kCells> view_of_{};  // By tile and sum.
};

using FewPatterns = PatternHeuristic<16, 6, uint8_t>;
using ManyPatterns = PatternHeuristic<PatternIndex::kMaxBoardCells, 80, uint64_t>;

}  // namespace tilebase
