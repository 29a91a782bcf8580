#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>

#include "absl/functional/function_ref.h"
#include "core/search/bounds.h"

namespace tilebase {

using Clock = std::chrono::steady_clock;

class MemoryAllowance;

// Shares the cores among searches.
class Scheduler {
 public:
  virtual ~Scheduler() = default;

  // Calls `step` until it returns false, on this thread and on any cores that are idle meanwhile.
  // Returns once no call is running.
  virtual void Share(absl::FunctionRef<bool()> step) = 0;
  // Called often by long work. Blocks while it is other work's turn, and moves the deadline on.
  virtual void GiveWay() = 0;
  // Runs `wait`, which may block, with this thread's core lent out and its clock stopped.
  virtual void StandAside(absl::FunctionRef<void()> wait) = 0;
};

// What the work on each board may spend, and what has been spent.
struct Budget {
  Clock::duration time_limit = std::chrono::years(100);
  Scheduler* scheduler = nullptr;
  const std::atomic<bool>* stop = nullptr;
  Clock::time_point stop_at = Clock::time_point::max();  // When `stop` comes at the latest.
  MemoryAllowance* memory = nullptr;                     // It needs `scheduler` and `stop`.
  // With help from other threads, where `max_nodes` ends a proof differs from run to run.
  bool takes_help = true;
  uint64_t max_nodes = std::numeric_limits<uint64_t>::max();
  Clock::time_point deadline = Clock::time_point::max();  // Of the board in hand.
  // Nodes expanded: those that were within the bound, and had their children made.
  std::atomic<uint64_t> nodes = 0;
  // `stop` ended some work, which therefore has not had its time.
  std::atomic<bool> interrupted = false;
  // If set, a search for a proof calls it before each pass, with the pass's bound and the nodes of
  // the last. False ends the search there.
  std::function<bool(int bound, uint64_t last_pass)> before_pass;
  // If set, it follows what is known of the board in hand, for another thread to show.
  std::atomic<Bounds>* so_far = nullptr;

  void StartClock() { deadline = Clock::now() + time_limit; }
  Clock::duration TimeSpent() const { return time_limit - (deadline - Clock::now()); }

  bool is_stopped() const { return stop != nullptr && *stop; }
  // Scheduler::StandAside, or without a scheduler a plain call.
  void RunBlocking(absl::FunctionRef<void()> wait) const {
    scheduler != nullptr ? scheduler->StandAside(wait) : wait();
  }

  // Long work asks this every fraction of a millisecond, which is also when others get their turn.
  bool Exhausted() {
    if (scheduler != nullptr) scheduler->GiveWay();
    if (nodes > max_nodes || Clock::now() >= deadline) return true;
    if (is_stopped()) interrupted = true;
    return interrupted;
  }
};

}  // namespace tilebase
