#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "core/engine/engine.h"
#include "core/engine/worker_pool.h"
#include "daemon/service/observer.h"
#include "daemon/service/problem_reader.h"
#include "daemon/service/reply_writer.h"
#include "daemon/service/search_queue.h"

namespace tilebase {

// Who is calling, by whatever transport.
struct Caller {
  Clock::time_point deadline = Clock::time_point::max();
  std::function<bool()> has_left = [] { return false; };
};

// What all calls share.
struct Backend {
  Engine engine;
  SearchQueue queue;
  MemoryAllowance memory;
  WorkerPool pool;
  Observer& observer;
  std::atomic<bool> shutting_down = false;
};

// What a request says of all its boards.
struct Settings {
  Question question;
  Clock::duration time_limit;
  // As in StreamRequest.
  uint64_t run = 0;
  uint64_t place = 0;
};

// Answers the boards of one call, a window of them at a time: lookups on the calling thread, and
// searches on the pool.
class Call {
 public:
  Call(Backend& backend, const Caller& caller, const Settings& settings);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { ReportOutcomes(); }

  // Stops early if `writer` fills up, or the call must end.
  absl::Status Answer(const CallTexts& texts, ReplyWriter& writer);

  // Runs `work` on a worker, and `meanwhile` on this thread every few milliseconds.
  absl::Status RunOnPool(absl::FunctionRef<void(Budget&)> work,
                         absl::FunctionRef<void()> meanwhile);

  // Runs `write`, which blocks while the caller does not read. See SearchQueue::Ticket.
  void WriteToCaller(absl::FunctionRef<void()> write);

  // Why the call's searches were stopped, if they were.
  absl::Status WhyStopped() const;

 private:
  enum class Progress : uint8_t { kWaiting, kDone, kCutShort };

  absl::Status ReadWindow(ProblemReader& reader);
  void RunSearches(ReplyWriter& writer);
  // Writes the results that are next in order, and answers the lookups among them. Unless the
  // searches have `ended`, it stops at the first that is not done.
  void WriteReady(ReplyWriter& writer, bool ended);
  void CountOutcomes(size_t first, size_t count);
  void ReportOutcomes();
  // Takes a place in the queue, unless the call has one.
  absl::Status Admit(size_t boards);
  bool MayCarryOn() const { return !backend_.shutting_down && !caller_.has_left(); }

  Backend& backend_;
  const Caller& caller_;
  Settings settings_;
  // A little before the caller's deadline, so that the reply arrives in time.
  const Clock::time_point stop_at_;
  std::unique_ptr<SearchQueue::Ticket> ticket_;
  std::atomic<uint64_t> nodes_ = 0;  // Not yet reported.
  bool stopped_ = false;
  // The caller stopped reading while searches were left, so the stream ends before those.
  std::atomic<bool> has_stalled_ = false;
  Puzzle counted_puzzle_;
  std::array<uint64_t, static_cast<int>(Outcome::kBounded) + 1> outcomes_{};

  std::vector<Problem> problems_;
  std::vector<Result> results_;
  size_t window_size_ = 0;
  size_t written_ = 0;
  std::vector<size_t> searches_;                 // The places of the problems that take one.
  std::vector<std::atomic<Progress>> progress_;  // Of each search.
  size_t searches_written_ = 0;
};

}  // namespace tilebase
