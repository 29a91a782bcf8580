#include "client/bulk_run.h"

#include <algorithm>
#include <random>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "core/base/exhaustion.h"

namespace tilebase {
namespace {

using Steady = std::chrono::steady_clock;
using std::chrono::milliseconds;

// A batch of one would pass the limit on the daemon's queue, as a single call does.
constexpr size_t kSmallestBatch = 2;
constexpr size_t kFirstBatch = 16;
constexpr size_t kLargestBatch = 16'384;
// Batches this long spread well over replicas, and make a call's own cost nothing.
constexpr auto kTimePerBatch = milliseconds(100);
constexpr auto kLongestConnecting = milliseconds(8000);
constexpr auto kResolveEvery = milliseconds(3000);

bool IsOutOfMemory(const grpc::Status& status) {
  return status.error_message() == kExhaustionMessage;
}

// gRPC gives an oversized message the same code as a full queue, but waiting cannot mend that.
bool IsBusy(const grpc::Status& status) {
  return status.error_code() == grpc::StatusCode::RESOURCE_EXHAUSTED && !IsOutOfMemory(status) &&
         status.error_message().find("larger than max") == std::string::npos;
}

// A daemon that is shutting down cancels the calls that reach it last. One that is out of memory
// may recover too.
bool IsLost(const grpc::Status& status) {
  return status.error_code() == grpc::StatusCode::UNAVAILABLE ||
         status.error_code() == grpc::StatusCode::CANCELLED || IsOutOfMemory(status);
}

}  // namespace

BulkRun::BulkRun(Client client, const BulkSettings& settings, BulkOptions options)
    : client_(std::move(client)),
      options_(std::move(options)),
      batch_size_(kFirstBatch),
      stub_(client_.stub_) {
  if (const auto* solve = std::get_if<v1::BatchSolveRequest>(&settings))
    *settings_.mutable_solve() = *solve;
  if (const auto* hint = std::get_if<v1::BatchHintRequest>(&settings))
    *settings_.mutable_hint() = *hint;
  if (const auto* check = std::get_if<v1::BatchCheckRequest>(&settings))
    *settings_.mutable_check() = *check;
  std::random_device random;
  settings_.set_run(std::uniform_int_distribution<uint64_t>(1)(random));
}

BulkRun::~BulkRun() { End(absl::OkStatus(), Lock(mutex_)); }

bool BulkRun::Submit(std::shared_ptr<const Batch> batch, Deliver deliver) {
  Lock lock(mutex_);
  if (batch->size() == 0) return !ended_;
  room_or_end_.wait(lock,
                    [&] { return ended_ || std::ssize(tasks_) < options_.batches_in_flight; });
  if (ended_) return false;
  tasks_.push_back({submitted_++, std::move(batch), std::move(deliver)});
  if (threads_.size() < tasks_.size()) threads_.emplace_back(&BulkRun::Work, this);
  lock.unlock();
  task_waiting_.notify_one();
  return true;
}

absl::Status BulkRun::Finish() {
  Lock lock(mutex_);
  room_or_end_.wait(lock, [&] { return ended_ || tasks_.empty(); });
  return status_;
}

void BulkRun::End(const absl::Status& status, const Lock& /*lock*/) {
  if (ended_.exchange(true)) return;
  status_ = status;
  for (grpc::ClientContext* call : calls_) call->TryCancel();
  task_waiting_.notify_all();
  room_or_end_.notify_all();
}

void BulkRun::Work() {
  const absl::Status status = CatchExhaustion([this] {
    RunTasks();
    return absl::OkStatus();
  });
  if (!status.ok()) End(status, Lock(mutex_));
}

void BulkRun::RunTasks() {
  v1::StreamRequest request = settings_;
  Lock lock(mutex_);
  while (true) {
    task_waiting_.wait(lock, [&] { return ended_ || started_ < submitted_; });
    if (ended_) return;
    Task& task = tasks_[started_++ - tasks_.front().place];
    lock.unlock();
    absl::Status status = Fetch(task, request);
    lock.lock();
    task.end = std::move(status);
    DeliverReady(lock);
  }
}

void BulkRun::DeliverReady(Lock& lock) {
  if (std::exchange(delivering_, true)) return;
  while (!ended_ && !tasks_.empty()) {
    Task& task = tasks_.front();
    if (!task.parts.empty() && (options_.deliver_in_parts || task.end == absl::OkStatus())) {
      const std::vector<v1::AnswerPart> parts = std::exchange(task.parts, {});
      lock.unlock();
      AnswerReader answers(parts);
      const bool wants_more = task.deliver(answers);
      lock.lock();
      if (!wants_more) End(absl::OkStatus(), lock);
    } else if (!task.end) {
      break;
    } else if (!task.end->ok()) {
      End(*task.end, lock);
    } else {
      tasks_.pop_front();
      room_or_end_.notify_all();
    }
  }
  delivering_ = false;
}

absl::Status BulkRun::Fetch(Task& task, v1::StreamRequest& request) {
  const Steady::time_point start = Steady::now();
  const size_t size = task.batch->size();
  request.set_place(task.place);
  milliseconds timeout = options_.call_timeout;
  milliseconds pause(5);
  Steady::time_point outage_start = Steady::time_point::max();  // While there is no outage.
  int calls = 0;
  for (size_t answered = 0; answered < size;) {
    const Steady::time_point call_start = Steady::now();
    const size_t before = answered;
    task.batch->Fill(answered, request.has_check() || options_.has_known_moves, request);
    const grpc::Status status = CallOnce(task, request, timeout, answered);
    const bool progress = answered > before;
    calls += static_cast<int>(progress);
    if (status.ok() || IsBusy(status) || IsOutOfMemory(status) || progress) has_answered_ = true;
    // A call that outlasted every attempt to connect had reached a daemon, so this loss is new.
    const bool was_connected =
        !IsOutOfMemory(status) && Steady::now() - call_start > kLongestConnecting;
    if (!IsLost(status) || progress || was_connected) outage_start = Steady::time_point::max();
    if (status.ok() || status.error_code() == grpc::StatusCode::DEADLINE_EXCEEDED) {
      if (!progress) timeout = std::min<milliseconds>(2 * timeout, std::chrono::years(2));
      continue;
    }
    if (IsLost(status)) outage_start = std::min(outage_start, Steady::now());
    const bool may_return =
        IsLost(status) && has_answered_ && Steady::now() - outage_start < options_.outage_patience;
    if (!IsBusy(status) && !may_return) return client_.Explain(status);
    Lock lock(mutex_);
    if (room_or_end_.wait_for(lock, pause, [&] { return ended_.load(); }))
      return absl::CancelledError();
    pause = std::min(2 * pause, milliseconds(500));
  }
  const double room =
      std::chrono::duration<double>(kTimePerBatch) / (Steady::now() - start) / calls;
  const auto next = static_cast<size_t>(static_cast<double>(size) * std::min(room, 8.0));
  // A list of solutions can be thousands of times as large as its board.
  const size_t largest = settings_.solve().all() ? kFirstBatch : kLargestBatch;
  // A batch that was sent before it was full says nothing against larger ones, unless it was slow.
  batch_size_ =
      std::clamp(room < 1 ? next : std::max<size_t>(next, batch_size_), kSmallestBatch, largest);
  return absl::OkStatus();
}

void BulkRun::FollowNames(Lock& lock) {
  if (!client_.open_channel_ || Steady::now() - resolved_at_ < kResolveEvery) return;
  resolved_at_ = Steady::now();
  lock.unlock();
  // Channels share their connections, so this costs only those to new replicas.
  const absl::StatusOr<std::shared_ptr<grpc::Channel>> channel = client_.open_channel_();
  const bool works = channel.ok() && (*channel)->WaitForConnected(std::chrono::system_clock::now() +
                                                                  milliseconds(500));
  lock.lock();
  if (works) stub_ = v1::Solver::NewStub(*channel);
}

grpc::Status BulkRun::CallOnce(Task& task, const v1::StreamRequest& request, milliseconds timeout,
                               size_t& answered) {
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + timeout);
  Lock lock(mutex_);
  FollowNames(lock);
  if (ended_) return grpc::Status::CANCELLED;
  calls_.insert(&context);
  const absl::Cleanup unregister = [&] {
    if (!lock.owns_lock()) lock.lock();
    calls_.erase(&context);
  };
  const std::shared_ptr<v1::Solver::Stub> stub = stub_;
  lock.unlock();
  const auto stream = stub->StreamAnswers(&context, request);
  absl::Status misfit;
  for (v1::AnswerPart part; answered < task.batch->size();) {
    // With room to spare, padding the moves does not copy them.
    constexpr size_t kUsualLine = 24;
    part.mutable_moves()->reserve(task.batch->size() * kUsualLine);
    if (!stream->Read(&part)) break;
    if (part.has_next_board()) {
      const Lock reporting(mutex_);
      if (options_.on_bounds && !delivering_ && &task == &tasks_.front())
        options_.on_bounds(part.next_board());
      continue;
    }
    misfit = MakeReadable(part, task.batch->size() - answered);
    if (!misfit.ok()) {
      context.TryCancel();
      break;
    }
    answered += part.heads_size();
    lock.lock();
    task.parts.push_back(std::exchange(part, {}));
    DeliverReady(lock);
    lock.unlock();
  }
  grpc::Status status = stream->Finish();
  if (!misfit.ok()) return {grpc::StatusCode::INTERNAL, std::string(misfit.message())};
  return answered == task.batch->size() ? grpc::Status::OK : status;
}

}  // namespace tilebase
