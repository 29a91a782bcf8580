#pragma once

#include <limits>

namespace tilebase {

// More than any distance.
inline constexpr int kInfinite = std::numeric_limits<int>::max();

// What is known of a board's distance from its goal. It is proved when the two meet, and the board
// is unsolvable if they meet at infinity.
struct alignas(8) Bounds {
  int lower = 0;
  int upper = kInfinite;  // The length of a known solution.

  static constexpr Bounds Exactly(int distance) { return {distance, distance}; }

  constexpr bool proved() const { return lower == upper; }
  constexpr bool unsolvable() const { return lower == kInfinite; }
};

}  // namespace tilebase
