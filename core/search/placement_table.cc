#include "core/search/placement_table.h"

#include <algorithm>
#include <array>

#include "core/puzzle/loose_goal.h"

namespace tilebase {
namespace {

// The placements as a BlockSpace, with a block for each slab.
class PlacementSpace {
 public:
  static constexpr bool kHasOddCycles = true;

  explicit PlacementSpace(const PlacementIndex& index) : index_(index) {}

  size_t blocks() const { return index_.slabs(); }
  size_t words_per_block() const { return index_.sets() * index_.words_per_set(); }
  std::span<const PlacementIndex::Exit> links(size_t block) const { return index_.exits(block); }

  void Carry(const PlacementIndex::Exit& link, const uint64_t* from, uint64_t* to) const {
    const PlacementIndex::Route route = link.back;
    const size_t words = index_.words_per_set();
    if (route.count == 0) return Join(from, words_per_block(), to);
    for (uint32_t set = 0; set < index_.sets(); ++set, from += words) {
      if (std::all_of(from, from + words, [](uint64_t word) { return word == 0; })) continue;
      std::array<const uint16_t*, kMaxSide> shifts;
      size_t count = 0;
      PlacementIndex::Step step{set};
      for (int i = 0; i < route.count; ++i) {
        step = index_.StepFrom(route.first + i * route.stride, step.set);
        if (step.shift != 0) shifts[count++] = index_.Shifted(step);
      }
      uint64_t* const reached = to + step.set * words;
      // Bits are set a byte at a time, so that fewer writes wait for the one before.
      const auto shift_each = [&, bytes = reinterpret_cast<uint8_t*>(reached)](auto times) {
        ForEachBit({from, words}, [=](size_t order) {
          for (size_t i = 0; i < times; ++i) order = shifts[i][order];
          bytes[order / 8] |= 1 << order % 8;
        });
      };
      count == 0   ? Join(from, words, reached)
      : count == 1 ? shift_each(std::integral_constant<size_t, 1>())
      : count == 2 ? shift_each(std::integral_constant<size_t, 2>())
      : count == 3 ? shift_each(std::integral_constant<size_t, 3>())
                   : shift_each(count);
    }
  }

 private:
  static void Join(const uint64_t* from, size_t words, uint64_t* to) {
    for (size_t i = 0; i < words; ++i) to[i] |= from[i];
  }

  const PlacementIndex& index_;
};

}  // namespace

std::vector<uint64_t> SweepPlacements(
    const PlacementIndex& index, const Board& sample, const Board& goal, int threads,
    const LayerReport& report,
    absl::FunctionRef<void(int, size_t, std::span<const uint64_t>)> visit) {
  std::vector<BlockState> goals;
  ForEachCompletion(sample, goal, [&](const Board& board) {
    goals.push_back(
        {static_cast<size_t>(index.SlabOf(board)), index.BitOf(index.PlacementOf(board))});
    return true;
  });
  const auto visit_slab = [&](int depth, size_t slab, std::span<const uint64_t> bits) {
    visit(depth, 2 * slab * bits.size(), bits);
  };
  return RetrogradeBfs(PlacementSpace(index), goals, threads, visit_slab, report);
}

std::vector<uint64_t> FillPlacementTable(const PlacementIndex& index, const Board& sample,
                                         const Board& goal, int threads, const LayerReport& report,
                                         uint64_t* words) {
  const auto store = [words](int depth, size_t first, std::span<const uint64_t> bits) {
    const std::array<uint64_t, 2> masks = PlacementTable::PairFor(depth);
    uint64_t* const pairs = words + first;
    for (size_t i = 0; depth % 4 != 0 && i < bits.size(); ++i) {
      pairs[2 * i] |= bits[i] & masks[0];
      pairs[2 * i + 1] |= bits[i] & masks[1];
    }
  };
  return SweepPlacements(index, sample, goal, threads, report, store);
}

int PlacementTable::DistanceOf(int slab, Placement at) const {
  constexpr int kFarthest = 4000;  // Only a damaged table leads so far.
  int distance = 0;
  for (; distance < kFarthest; ++distance) {
    const int closer = (Read(EntryOf(slab, at)) - 1) & 3;
    const std::span<const PlacementIndex::Exit> exits = index_->exits(slab);
    const auto exit = std::ranges::find_if(exits, [&](const PlacementIndex::Exit& way) {
      return Read(EntryOf(static_cast<int>(way.block), index_->Follow(way.there, at))) == closer;
    });
    if (exit == exits.end()) break;
    slab = static_cast<int>(exit->block);
    at = index_->Follow(exit->there, at);
  }
  return distance;
}

}  // namespace tilebase
