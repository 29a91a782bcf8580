#pragma once

#include <condition_variable>
#include <cstddef>
#include <list>
#include <mutex>

#include "core/search/budget.h"

namespace tilebase {

// Bounds the memory that searches for moves hold together. Large ones take turns, in the order of
// asking, and leave some of it to small ones. Thread-safe.
class MemoryAllowance {
 public:
  // Holds `bytes` of the budget's allowance, if it has one. With `wait`, it stands aside until they
  // are free, or as many as can be, or the budget is stopped.
  class Lease {
   public:
    Lease(Budget& budget, size_t bytes, bool wait);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

    bool granted() const { return granted_; }

   private:
    MemoryAllowance* const allowance_;
    size_t bytes_;
    bool granted_ = true;
  };

  explicit MemoryAllowance(size_t bytes) : total_(bytes) {}

  // The most that one search can get.
  static size_t LargestLease(size_t total) { return total - total / 8; }

 private:
  bool Take(const Lease* lease, size_t bytes);

  const size_t total_;
  std::mutex mutex_;  // Guards all below.
  std::condition_variable changed_;
  size_t held_ = 0;
  std::list<const Lease*> waiting_;
};

}  // namespace tilebase
