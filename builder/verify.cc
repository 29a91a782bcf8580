#include "builder/verify.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <optional>

#include "absl/strings/str_cat.h"
#include "builder/sample_patterns.h"
#include "core/puzzle/hole_graph.h"
#include "core/search/distance_bit.h"
#include "core/search/row_slide_layout.h"
#include "core/store/rows.h"
#include "core/tables/compute.h"
#include "core/tables/dense_index.h"

namespace tilebase {
namespace {

// The histogram of the entries, or nothing if one of them is wrong.
using Recount = std::optional<std::vector<uint64_t>>;

// Compares each board with its neighbours, and shares no code with the BFS.
template <class Index>
Recount CheckDistances(const Table& table, const LayerReport& report) {
  constexpr size_t kGroupsPerSlice = 4096;
  const Board& goal = table.spec.goal;
  const int cells = goal.puzzle.cells();
  const Index index(goal);
  const HoleGraph& graph = HoleGraph::Of(goal.puzzle);
  const uint8_t* const distances = table.bytes().data();
  const size_t goal_entry = index.Entry(
      Index::Pack(goal, Index::FrameFor(goal, Symmetries(goal.puzzle, goal.puzzle)[0])));

  std::mutex mutex;
  std::vector<uint64_t> histogram(UINT8_MAX + 1);
  bool right = true;
  ParallelFor(
      (index.groups() + kGroupsPerSlice - 1) / kGroupsPerSlice, UsableCores(), [&](size_t slice) {
        const size_t first = slice * kGroupsPerSlice;
        const size_t count = std::min(kGroupsPerSlice, index.groups() - first);
        std::array<uint64_t, kGroupsPerSlice> groups;
        std::array<uint8_t, kGroupsPerSlice> nearest;
        std::array<uint32_t, UINT8_MAX + 1> counts{};
        const bool slice_right = WithBestInstructions([&] {
          bool agrees = true;
          for (size_t i = 0; i < count; ++i) groups[i] = index.Group(first + i);
          for (int hole = 0; hole < cells; ++hole) {
            nearest.fill(UINT8_MAX);
            graph.ForEachMove(hole, [&](Move, int cell) {
              // A slide along a row keeps the reading order, and so the group.
              if (!goal.puzzle.jumps() && std::abs(cell - hole) < goal.puzzle.columns) {
                const uint8_t* const beside = distances + cell * index.groups() + first;
                for (size_t i = 0; i < count; ++i) nearest[i] = std::min(nearest[i], beside[i]);
                return;
              }
              for (size_t i = 0; i < count; ++i) {
                const PackedBoard neighbour = index.MoveHole(index.InGroup(groups[i], hole), cell);
                nearest[i] = std::min(nearest[i], distances[index.Entry(neighbour)]);
              }
            });
            for (size_t i = 0, entry = hole * index.groups() + first; i < count; ++i, ++entry) {
              agrees &= distances[entry] == (entry == goal_entry ? 0 : nearest[i] + 1);
              ++counts[distances[entry]];
            }
          }
          return agrees;
        });
        const std::lock_guard lock(mutex);
        right &= slice_right;
        for (size_t depth = 0; depth < counts.size(); ++depth) histogram[depth] += counts[depth];
        if (report) report(count * cells);
      });
  while (histogram.back() == 0) histogram.pop_back();
  return right ? Recount(histogram) : std::nullopt;
}

// One bit does not tell a distance, so patterns are checked a layer at a time from the goal.
Recount CheckPatterns(const Table& table, const LayerReport& report) {
  std::atomic<bool> right = true;
  const std::vector<uint64_t> histogram = SweepPatterns(
      table.spec, report, [&](int depth, size_t first, std::span<const uint64_t> bits) {
        const uint64_t expected = DistanceBit(depth) ? ~uint64_t{0} : 0;
        uint64_t wrong = 0;
        for (size_t i = 0; i < bits.size(); ++i)
          wrong |= (table.words[first + i] ^ expected) & bits[i];
        if (wrong != 0) right = false;
      });
  return right ? Recount(histogram) : std::nullopt;
}

Recount CheckPlacements(const Table& table, const LayerReport& report) {
  std::atomic<bool> right = true;
  std::vector<uint64_t> histogram;
  const RowSlideLayout layout(table.spec.goal, table.spec.partitions);
  for (const RowSlideLayout::Pattern& pattern : layout.patterns()) {
    const auto check = [&](int depth, size_t first, std::span<const uint64_t> bits) {
      const uint64_t* const pairs = &table.words[pattern.first_word + first];
      const std::array<uint64_t, 2> expected = PlacementTable::PairFor(depth);
      uint64_t wrong = 0;
      for (size_t i = 0; i < bits.size(); ++i)
        wrong |= ((pairs[2 * i] ^ expected[0]) | (pairs[2 * i + 1] ^ expected[1])) & bits[i];
      if (wrong != 0) right = false;
    };
    AddHistogram(
        SweepPlacements(pattern.index, pattern.home, pattern.home, UsableCores(), report, check),
        histogram);
  }
  return right ? Recount(histogram) : std::nullopt;
}

}  // namespace

absl::Status VerifyTable(const Table& table, const LayerReport& report) {
  const auto wrong = [&](const char* what) {
    return absl::DataLossError(absl::StrCat("table ", table.spec.name, " is wrong: ", what));
  };
  const Puzzle puzzle = table.spec.goal.puzzle;
  const Recount histogram = table.spec.of_placements() ? CheckPlacements(table, report)
                            : !table.spec.complete()   ? CheckPatterns(table, report)
                            : puzzle.coloured()        ? CheckDistances<KnightIndex>(table, report)
                            : puzzle.slides_rows() ? CheckDistances<RowSlideIndex>(table, report)
                                                   : CheckDistances<TileIndex>(table, report);
  if (!histogram) return wrong("an entry disagrees with its neighbours");
  if (!table.spec.complete() && !PatternSamplesAgree(table))
    return wrong("an entry disagrees with a plain search");
  if (*histogram != table.histogram) return wrong("its histogram is not that of its entries");
  // Rows made anew from the proved entries also prove the optimal moves that 3x3 rows hold.
  TableDigest digest;
  ForEachRow(table,
             [&](std::string_view key, std::string_view value) { digest.AddRow(key, value); });
  if (digest.Finish(table) != table.digest) return wrong("its rows are not those of its entries");
  return absl::OkStatus();
}

}  // namespace tilebase
