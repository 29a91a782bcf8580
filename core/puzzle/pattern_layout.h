#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/puzzle/pattern_index.h"
#include "core/puzzle/symmetry.h"

namespace tilebase {

// Some tiles of a goal, and where a table keeps their entries.
struct Pattern {
  uint32_t homes;  // The tiles' cells in the goal.
  uint32_t home_block;
  const PatternIndex* index;
  size_t first_word;
};

// The tiles that `turn` lays on a stored pattern.
struct TurnedPattern {
  Pattern stored;
  Symmetry turn;
};

// Patterns that share no tile and leave none out, so that their distances add up.
using Partition = std::vector<TurnedPattern>;

// The words of `drawings`. A `.` is a hole, which has slid to the goal's.
std::vector<std::string> DrawingsFor(const Board& goal, std::string_view drawings);

// What a pattern table holds, and the ways to read it.
struct PatternLayout {
  // `drawings` has a word for each partition, with a letter for each cell of `goal`, from `a` on.
  // The cells with one letter, less the hole, are one pattern. A pattern is stored unless it is one
  // of an earlier partition, turned.
  PatternLayout(const Board& goal, std::string_view drawings);

  size_t words() const { return patterns.back().first_word + patterns.back().index->words(); }

  std::vector<Pattern> patterns;  // Their entries follow one another.
  std::vector<Partition> partitions;
};

}  // namespace tilebase
