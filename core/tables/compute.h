#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/puzzle/pattern_layout.h"
#include "core/search/bfs.h"
#include "core/search/tile_space.h"
#include "core/tables/table.h"

namespace tilebase {

// Computes a table's entries and histogram by retrograde BFS, on all cores.
Table ComputeTable(const TableSpec& spec, const LayerReport& report = {});

// About how many entries a table has, and how much memory computing it takes at the peak.
uint64_t EstimatedEntries(const TableSpec& spec);
uint64_t MemoryToCompute(const TableSpec& spec);

inline void AddHistogram(const std::vector<uint64_t>& histogram, std::vector<uint64_t>& total) {
  total.resize(std::max(total.size(), histogram.size()));
  for (size_t depth = 0; depth < histogram.size(); ++depth) total[depth] += histogram[depth];
}

// Runs the BFS of each pattern of a table of additive patterns. Calls `visit(depth, first_word,
// bits)` with placements and where their entries lie. Returns the patterns' histograms, summed.
template <class Visit>
std::vector<uint64_t> SweepPatterns(const TableSpec& spec, const LayerReport& report, Visit visit) {
  std::vector<uint64_t> total;
  const PatternLayout layout(spec.goal, spec.partitions);
  for (const Pattern& pattern : layout.patterns) {
    const std::vector<uint64_t> histogram = RetrogradeBfs(
        TileSpace(*pattern.index), {{pattern.home_block, 0}}, UsableCores(),
        [&](int depth, size_t block, std::span<const uint64_t> bits) {
          visit(depth, pattern.first_word + block * bits.size(), bits);
        },
        report);
    AddHistogram(histogram, total);
  }
  return total;
}

}  // namespace tilebase
