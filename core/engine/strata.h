#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "core/engine/generate.h"

namespace tilebase {

// Which boards a draw is to have.
struct Selection {
  std::optional<int> least;  // With none of the next three, any distance will do.
  std::optional<int> most;
  bool farthest =
      false;  // The range ends at the farthest board, and starts there unless it has a `least`.
  bool each = false;              // The count holds for each distance of the range.
  std::optional<uint64_t> count;  // Or else all that there are.
  bool solvable = true;
};

// A part of a draw, which is drawn by itself.
struct Stratum {
  std::optional<DistanceRange> range;
  uint64_t count;
};

// The parts in order. With `each`, a distance that has too few boards gives all that it has.
// OutOfRange if that takes knowing more of the puzzle than its tables tell.
absl::StatusOr<std::vector<Stratum>> Stratify(Engine& engine, const Board& goal,
                                              const Selection& selection);

}  // namespace tilebase
