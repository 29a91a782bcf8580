#pragma once

#include <cstdint>
#include <span>

#include "core/puzzle/pattern_layout.h"

namespace tilebase {

// Where the tiles of a stored pattern are, and how many moves of theirs take them home.
struct PatternWalk {
  const Pattern* pattern;
  uint32_t taken;
  uint32_t order;
  int hole;
  int distance = 0;
};

// Sets the distances, which an entry of `words` alone does not tell, by walking each placement
// home.
void MeasureWalks(Puzzle puzzle, const uint64_t* words, std::span<PatternWalk> walks);

}  // namespace tilebase
