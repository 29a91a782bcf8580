#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>

#include "core/base/page_array.h"
#include "core/base/recent_cache.h"
#include "core/search/budget.h"
#include "core/search/placement_choice.h"
#include "core/search/placement_table.h"

namespace tilebase {

// The placement tables used most lately, within a fixed amount of memory. Thread-safe.
class PlacementTables {
 public:
  static constexpr size_t kMaxBytes = size_t{160} << 20;
  static constexpr size_t kSmallBytes = size_t{700} << 10;  // Computed in milliseconds.

  struct Computed {
    explicit Computed(const PlacementPattern& pattern, const LayerReport& report = {});
    PlacementTable table() const { return {index, words.data()}; }

    const PlacementIndex index;
    PageArray<uint64_t> words;
    std::atomic<uint64_t> nodes = 0;  // That long searches have spent with it.
  };

  // Null if it is not kept.
  std::shared_ptr<Computed> Find(const PlacementPattern& pattern);
  // Computes it if need be, with the budget's clock stopped unless it is small. Null if the budget
  // is stopped first.
  std::shared_ptr<Computed> For(const PlacementPattern& pattern, Budget& budget);

  size_t bytes() {
    const std::lock_guard lock(mutex_);
    return cache_.bytes();
  }

 private:
  std::mutex computing_large_;  // One at a time, which bounds their memory and their threads.
  std::mutex mutex_;            // Guards the cache.
  RecentCache<std::string, Computed> cache_{kMaxBytes};
};

}  // namespace tilebase
