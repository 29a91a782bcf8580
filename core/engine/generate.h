#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "core/engine/engine.h"

namespace tilebase {

struct DistanceRange {
  int least;
  int most;
};

// One page of a seeded draw of different boards.
struct Draw {
  uint64_t key;     // A hash of the seed.
  uint64_t total;   // How many boards the whole draw has.
  uint64_t offset;  // How many came before this page.
  uint64_t page;    // The most that this page may have.
};

using BoardVisitor = absl::FunctionRef<void(const Board&)>;

// Runs long work, with a budget, wherever such work belongs. An error means that it was stopped.
using Runner = absl::FunctionRef<absl::Status(absl::FunctionRef<void(Budget&)>)>;

// These give OutOfRange if the boards asked for do not exist, or were not found in time.

// Draws uniformly from the boards that can reach `goal`, or from those that cannot. On a knight
// board where few can, it may be only nearly so.
absl::Status GenerateAny(const Board& goal, bool solvable, const Draw& draw, Runner run,
                         BoardVisitor visit);

// Draws boards at a distance within `range`: uniformly with a complete table or near the goal, and
// otherwise by search, all in one page. Finding each may take the budget's time limit. Boards are
// visited as they are found, also those before an error.
absl::Status GenerateAtDistance(Engine& engine, const Board& goal, DistanceRange range,
                                const Draw& draw, Runner run, BoardVisitor visit);

}  // namespace tilebase
