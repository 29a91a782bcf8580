#pragma once

#include <string_view>
#include <vector>

#include "core/search/placement_heuristic.h"

namespace tilebase {

// What a pattern table for row slides holds: placement tables, one after another.
class RowSlideLayout {
 public:
  struct Pattern {
    Board home;  // The table's goal, as the index reads it.
    PlacementIndex index;
    size_t first_word;
  };

  // `drawings` has a word for each pattern, as for PatternLayout. Tiles with one letter are alike,
  // and those with `-` are not followed.
  RowSlideLayout(const Board& goal, std::string_view drawings);
  static size_t WordsFor(const Board& goal, std::string_view drawings);

  const std::vector<Pattern>& patterns() const { return patterns_; }

  // Each pattern under each turn that lays the hole of `goal` on the table's.
  std::vector<PlacementView> ViewsFor(const Board& goal, const uint64_t* words) const;

 private:
  std::vector<Pattern> patterns_;
};

}  // namespace tilebase
