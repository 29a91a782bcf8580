#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <thread>
#include <variant>
#include <vector>

#include "client/answer_reader.h"
#include "client/batch.h"
#include "client/client.h"

namespace tilebase {

// Which operation to run, and how. Its boards, goals and moves are left empty.
using BulkSettings =
    std::variant<v1::BatchSolveRequest, v1::BatchHintRequest, v1::BatchCheckRequest>;

struct BulkOptions {
  // Lengthens the calls for boards with this time limit and effort. A shorter deadline would only
  // throw a long search's work away.
  void AllowFor(std::chrono::milliseconds time_limit, int effort) {
    call_timeout = (call_timeout + 8 * time_limit) * (1 + effort);
  }

  int batches_in_flight = 4;
  // The deadline of each call. It doubles whenever a call answers no board.
  std::chrono::milliseconds call_timeout = std::chrono::minutes(2);
  // How long to keep trying when a daemon that has answered before cannot be reached, or
  // when a daemon is out of memory.
  std::chrono::milliseconds outage_patience = std::chrono::seconds(10);
  // Delivers each answer as soon as it and those before it are done, so a batch may come in parts.
  bool deliver_in_parts = false;
  // For solving or hints: the batches' moves are known solutions. If not, only checks send them.
  bool has_known_moves = false;
  // Told now and then how far the search for the next answer has got; never during a delivery.
  std::function<void(const v1::Bounds&)> on_bounds;
};

// Sends batches, several at a time, and delivers every answer once, in order. It sends
// unanswered boards again, waits when the daemon is busy, and rides out the loss of a replica.
// One thread submits and finishes.
class BulkRun {
 public:
  // Runs on another thread, one at a time, in the order of submission. False ends the run.
  using Deliver = std::function<bool(AnswerReader&)>;

  BulkRun(Client client, const BulkSettings& settings, BulkOptions options = {});
  // Cancels what is unfinished.
  ~BulkRun();

  // How many boards the next batch should have. Batches grow while they are answered quickly.
  size_t batch_size() const { return batch_size_.load(std::memory_order_relaxed); }
  // Whether `batch` is large enough to submit.
  bool IsFull(const Batch& batch) const {
    return batch.size() >= batch_size() || batch.bytes() >= Batch::kEnoughBytes;
  }

  // Waits until there is room in flight. Returns false if the run has ended.
  bool Submit(std::shared_ptr<const Batch> batch, Deliver deliver);
  bool Submit(Batch batch, Deliver deliver) {
    return Submit(std::make_shared<const Batch>(std::move(batch)), std::move(deliver));
  }
  bool ended() const { return ended_; }
  // Ends the run from any thread.
  void Cancel() { End(absl::CancelledError(), Lock(mutex_)); }

  // Waits for the last delivery. After an error, the batches before the failed one were delivered.
  absl::Status Finish();

 private:
  struct Task {
    uint64_t place;
    std::shared_ptr<const Batch> batch;
    Deliver deliver;
    std::vector<v1::AnswerPart> parts;  // Received, and not yet delivered.
    std::optional<absl::Status> end;    // Set once no more will come.
  };
  using Lock = std::unique_lock<std::mutex>;

  // A thread's body. It ends the run if RunTasks runs out of memory.
  void Work();
  void RunTasks();
  absl::Status Fetch(Task& task, v1::StreamRequest& request);
  // Looks the servers up again every so often, which gRPC does only on losing one.
  void FollowNames(Lock& lock);
  // Adds the boards that it gets answers for to `answered`.
  grpc::Status CallOnce(Task& task, const v1::StreamRequest& request,
                        std::chrono::milliseconds timeout, size_t& answered);
  // Delivers all that is next in order, unless another thread is doing so.
  void DeliverReady(Lock& lock);
  void End(const absl::Status& status, const Lock& lock);

  const Client client_;
  v1::StreamRequest settings_;
  const BulkOptions options_;
  std::atomic<size_t> batch_size_;
  std::atomic<bool> has_answered_ = false;
  std::atomic<bool> ended_ = false;

  std::mutex mutex_;  // Guards all below.
  std::condition_variable task_waiting_;
  std::condition_variable room_or_end_;
  std::shared_ptr<v1::Solver::Stub> stub_;
  std::chrono::steady_clock::time_point resolved_at_ = std::chrono::steady_clock::now();
  std::deque<Task> tasks_;  // In flight, in order.
  uint64_t submitted_ = 0;
  uint64_t started_ = 0;
  bool delivering_ = false;
  std::set<grpc::ClientContext*> calls_;
  absl::Status status_;
  std::vector<std::jthread> threads_;
};

}  // namespace tilebase
