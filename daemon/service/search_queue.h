#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <list>
#include <memory>
#include <mutex>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "daemon/service/limits.h"

namespace tilebase {

// Bounds the calls and the boards that wait for searches. Thread-safe.
class SearchQueue {
 public:
  // A call's slot in the queue. It does not count while the call is stalled on a write.
  class Ticket {
   public:
    // The queue's mutex is held.
    Ticket(SearchQueue& queue, size_t boards)
        : queue_(queue),
          boards_(boards),
          entry_(queue.tickets_.insert(queue.tickets_.end(), this)) {}
    Ticket(const Ticket&) = delete;
    Ticket& operator=(const Ticket&) = delete;
    ~Ticket() {
      const std::lock_guard lock(queue_.mutex_);
      queue_.tickets_.erase(entry_);
    }

    void BeginWrite() { stall_time_ = Clock::now() + kStallAfter; }
    void EndWrite() { stall_time_ = kNotWriting; }
    bool is_stalled() const {
      const Clock::time_point stall_time = stall_time_;
      return stall_time != kNotWriting && Clock::now() >= stall_time;
    }

   private:
    friend class SearchQueue;
    static constexpr auto kStallAfter = std::chrono::milliseconds(500);
    static constexpr Clock::time_point kNotWriting = Clock::time_point::max();

    SearchQueue& queue_;
    const size_t boards_;
    const std::list<const Ticket*>::iterator entry_;
    std::atomic<Clock::time_point> stall_time_ = kNotWriting;
  };

  explicit SearchQueue(size_t max_boards) : max_boards_(max_boards) {}

  // Gives ResourceExhausted if there is no room for `boards` more.
  absl::StatusOr<std::unique_ptr<Ticket>> Admit(size_t boards) {
    const std::lock_guard lock(mutex_);
    const Usage usage = GetUsage();
    // Batches cannot shut out a single board, and an empty queue takes a batch of any size.
    const bool fits = boards == 1 || usage.calls == 0 || usage.boards + boards <= max_boards_;
    if (!fits || usage.calls >= kMaxSearchingCalls - (boards == 1 ? 0 : kMaxSearchingCalls / 8)) {
      return absl::ResourceExhaustedError(absl::StrCat("the search queue is full (", usage.boards,
                                                       " boards of ", usage.calls,
                                                       " calls); try again shortly"));
    }
    return std::make_unique<Ticket>(*this, boards);
  }

  // The boards of the calls that hold a slot.
  size_t boards() const {
    const std::lock_guard lock(mutex_);
    return GetUsage().boards;
  }

 private:
  struct Usage {
    size_t boards = 0;
    size_t calls = 0;
  };

  Usage GetUsage() const {
    Usage usage;
    for (const Ticket* ticket : tickets_) {
      if (ticket->is_stalled()) continue;
      usage.boards += ticket->boards_;
      ++usage.calls;
    }
    return usage;
  }

  const size_t max_boards_;
  mutable std::mutex mutex_;
  std::list<const Ticket*> tickets_;
};

}  // namespace tilebase
