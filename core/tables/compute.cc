#include "core/tables/compute.h"

#include <bit>
#include <numeric>

#include "core/search/distance_bit.h"
#include "core/search/knight_space.h"
#include "core/search/row_slide_layout.h"
#include "core/search/row_slide_space.h"
#include "core/tables/dense_index.h"

namespace tilebase {
namespace {

// Both spaces have the Cantor rank of the tiles for a bit, and a block for each cell of the hole.
template <BlockSpace Space, class HoleOf>
std::vector<uint64_t> SweepTiles(const Space& space, size_t home_block, HoleOf hole_of,
                                 Table& table, const LayerReport& report) {
  const TileIndex index(table.spec.goal);
  return RetrogradeBfs(
      space, {{home_block, 0}}, UsableCores(),
      [&](int depth, size_t block, std::span<const uint64_t> bits) {
        ForEachBit(bits, [index, depth, hole = hole_of(block), distances = table.bytes()](
                             size_t order) { distances[index.Entry(hole, order)] = depth; });
      },
      report);
}

// A complete table of single slides is the pattern of all the tiles.
std::vector<uint64_t> ComputeTiles(Table& table, const LayerReport& report) {
  const Board& goal = table.spec.goal;
  if (goal.puzzle.slides_rows()) {
    return SweepTiles(
        RowSlideSpace(goal.puzzle), goal.hole, [](size_t block) { return static_cast<int>(block); },
        table, report);
  }
  const PatternIndex& placements = PatternIndex::Of(goal.puzzle, goal.puzzle.cells() - 1);
  const uint32_t homes = LowBits(goal.puzzle.cells()) ^ 1U << goal.hole;
  return SweepTiles(
      TileSpace(placements), placements.Block(homes, goal.hole),
      [&](size_t block) { return placements.FirstHoleOf(block); }, table, report);
}

// The complete knight table is the pattern with a zone for each square.
std::vector<uint64_t> ComputeKnights(Table& table, const LayerReport& report) {
  const Board& goal = table.spec.goal;
  const int black_knights = std::popcount(BlackSquares(goal));
  Zones zones;
  std::iota(zones.begin(), zones.end(), 0);
  const KnightSpace space(zones, black_knights);
  const KnightIndex index(goal);
  return RetrogradeBfs(
      space, {space.StateOf(goal)}, UsableCores(),
      [&](int depth, size_t hole, std::span<const uint64_t> bits) {
        ForEachBit(bits, [=, &index, distances = table.bytes()](size_t tally) {
          const uint32_t black = tally | (black_knights - std::popcount(tally))
                                             << (kKnightCells - 1);
          const int square = static_cast<int>(hole);
          distances[index.Entry({RemoveBit(black, square), square})] = depth;
        });
      },
      report);
}

std::vector<uint64_t> ComputePatterns(Table& table, const LayerReport& report) {
  if (table.spec.of_placements()) {
    const RowSlideLayout layout(table.spec.goal, table.spec.partitions);
    std::vector<uint64_t> total;
    for (const RowSlideLayout::Pattern& pattern : layout.patterns()) {
      AddHistogram(FillPlacementTable(pattern.index, pattern.home, pattern.home, UsableCores(),
                                      report, &table.words[pattern.first_word]),
                   total);
    }
    return total;
  }
  return SweepPatterns(table.spec, report,
                       [&](int depth, size_t first, std::span<const uint64_t> bits) {
                         if (!DistanceBit(depth)) return;
                         uint64_t* const words = &table.words[first];
                         for (size_t i = 0; i < bits.size(); ++i) words[i] |= bits[i];
                       });
}

}  // namespace

Table ComputeTable(const TableSpec& spec, const LayerReport& report) {
  Table table(spec);
  table.histogram = !spec.complete()              ? ComputePatterns(table, report)
                    : spec.goal.puzzle.coloured() ? ComputeKnights(table, report)
                                                  : ComputeTiles(table, report);
  return table;
}

uint64_t EstimatedEntries(const TableSpec& spec) {
  return EntryBytes(spec) * (spec.complete() ? 1 : spec.of_placements() ? 4 : 8);
}

uint64_t MemoryToCompute(const TableSpec& spec) {
  constexpr uint64_t kProgram = uint64_t{48} << 20;
  // Two bitsets of 2^24 bits for each hole, and two masks of that size for each square.
  constexpr uint64_t kKnightBitsets = (uint64_t{4} * kKnightCells) << 21;
  const uint64_t table = EntryBytes(spec);
  if (spec.goal.puzzle.coloured()) return kProgram + table + kKnightBitsets;
  // The BFS keeps two or three bits a state, and for whole boards it counts the unsolvable ones
  // too.
  if (spec.complete())
    return kProgram + table + table * (spec.goal.puzzle.slides_rows() ? 3 : 2) / 4;
  if (spec.of_placements()) return kProgram + table + table * 3 / 5;
  constexpr uint64_t kIndexBytesPerBlock = 320;
  uint64_t largest = 0;
  const PatternLayout layout(spec.goal, spec.partitions);
  for (const Pattern& pattern : layout.patterns) {
    largest = std::max(largest, 2 * sizeof(uint64_t) * pattern.index->words() +
                                    kIndexBytesPerBlock * pattern.index->blocks());
  }
  return kProgram + table + largest;
}

}  // namespace tilebase
