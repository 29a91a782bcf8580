#pragma once

#include <cstddef>

#include "absl/time/time.h"
#include "core/base/parallel.h"
#include "core/bounded/find_moves.h"
#include "core/engine/memory_allowance.h"

namespace tilebase {

inline constexpr size_t kMaxBatchBoards = 65'536;
// gRPC's default, which clients enforce on replies too.
inline constexpr size_t kMaxMessageBytes = size_t{4} << 20;
// A reply takes no more answers once it is this large. The rest of the message is room for the
// last answer, and for marking the other boards pending.
inline constexpr size_t kFullReplyBytes = size_t{2} << 20;
inline constexpr size_t kMaxSolutionListBytes = size_t{1} << 20;
inline constexpr size_t kMaxSeedBytes = 1024;
inline constexpr size_t kMaxGoalBytes = 4096;
inline constexpr size_t kMaxSearchingCalls = 256;

// The limits that differ from one service to another.
struct Limits {
  int workers = UsableCores();
  bool searches_give_way = true;  // To the threads that answer lookups.
  size_t queued_searches = 2 * kMaxBatchBoards;
  absl::Duration default_time_limit = absl::Seconds(10);
  absl::Duration max_time_limit = absl::Minutes(10);
  size_t search_memory = size_t{1} << 30;  // For all searches for moves together.

  // For a service in its only caller's process, which has `memory` to spare.
  static Limits Embedded(size_t memory) {
    return {.searches_give_way = false,
            .max_time_limit = absl::Hours(24 * 365),
            .search_memory = memory / 2};
  }

  // The greatest that this memory allows on any board.
  int max_effort() const {
    int effort = kMaxEffort;
    while (effort >= 0 && BytesToFindMoves(Puzzle::Tiles(kMaxSide, kMaxSide), effort) >
                              MemoryAllowance::LargestLease(search_memory))
      --effort;
    return effort;
  }
};

}  // namespace tilebase
