#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/puzzle/pattern_layout.h"
#include "core/search/pattern_distance.h"

namespace tilebase {

// A stored pattern, as it stands for some tiles of one goal.
struct PatternView {
  static constexpr int8_t kNotInView = -1;

  bool Has(int tile) const { return place_of[tile] != kNotInView; }
  // It points to this view.
  PatternWalk WalkFrom(const Board& board) const;

  Pattern stored;
  Symmetry turn;  // Lays the goal's board on the pattern's.
  // By tile: its place in the pattern's reading order at home.
  std::array<int8_t, PatternIndex::kMaxBoardCells> place_of;
};

// Every way that `layout` of `table_goal` bounds the distance to `goal`: each partition, and its
// reflection if that keeps the blank's home. Sums that have tiles in common share a view.
struct PatternViews {
  PatternViews(const Board& goal, const Board& table_goal, const PatternLayout& layout);

  std::vector<PatternView> views;
  std::vector<std::vector<int>> sums;  // Each lists its views. A partition's sums are together.
};

}  // namespace tilebase
