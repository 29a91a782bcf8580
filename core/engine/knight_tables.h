#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>

#include "core/base/recent_cache.h"
#include "core/search/budget.h"
#include "core/search/zone_choice.h"

namespace tilebase {

// The heuristics of the knight goals used most lately, within a fixed amount of memory. A goal
// starts with weak tables, and gets stronger ones once its searches have cost about as much as
// those do, so no mix of goals spends much more on tables than on searching. Thread-safe.
class KnightTables {
 public:
  static constexpr size_t kMaxBytes = size_t{56} << 20;

  // One goal's tables at one strength.
  struct Tables {
    Tables(const Board& goal, ZoneStrength of);

    // Counts a search towards the next strength.
    void Charge(uint64_t nodes);

    const ZoneStrength strength;
    const ZoneHeuristic heuristic;
    std::atomic<int64_t> nodes_until_stronger;
  };

  // The goal's tables, computed now if it has none or stronger ones are due.
  std::shared_ptr<Tables> For(const Board& goal, Budget& budget);

 private:
  std::shared_ptr<Tables> Find(uint32_t goal);
  void Keep(uint32_t goal, const std::shared_ptr<Tables>& tables);

  std::mutex computing_large_;  // One at a time, which bounds their memory and their threads.
  std::mutex mutex_;            // Guards the cache.
  RecentCache<uint32_t, Tables> cache_{kMaxBytes};
};

}  // namespace tilebase
