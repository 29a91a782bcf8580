#include "core/engine/worker_pool.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <thread>
#include <tuple>

#include "absl/cleanup/cleanup.h"
#include "core/base/headroom.h"
#include "core/base/parallel.h"

namespace tilebase {
namespace {

constexpr auto kSlice = std::chrono::milliseconds(2);
// How much time a new client may have before the others' next turn.
constexpr auto kHeadStart = std::chrono::milliseconds(40);
constexpr auto kPollEvery = std::chrono::milliseconds(10);

// Returns the exception that `work` throws, or null.
std::exception_ptr CaptureException(absl::FunctionRef<void()> work) try {
  work();
  return nullptr;
} catch (...) {
  return std::current_exception();
}

}  // namespace

struct WorkerPool::Client {
  uint64_t id;
  Clock::duration served;
  int cores = 0;
  std::list<Queued*> jobs;  // By place.
};

struct WorkerPool::Queued {
  const Job& job;
  Client& client;
  std::atomic<size_t> next = 0;
  std::atomic<bool> stopped = false;
  int workers = 0;
  int aside = 0;              // Of those. Meanwhile no item starts, or each would take a thread.
  std::list<Worker*> paused;  // By item.
  std::condition_variable done;
  std::exception_ptr failure;

  // Stops the job if there is an `exception`. The pool's mutex is held.
  void RecordFailure(const std::exception_ptr& exception) {
    if (!exception) return;
    if (!failure) failure = exception;
    stopped = true;
  }

  bool has_items() const { return next < job.items && !stopped; }
  bool finished() const { return workers == 0 && !has_items(); }
};

// The item that a worker has in hand. Its clock runs while that worker or a helper has a core.
struct WorkerPool::Task {
  size_t item = 0;
  Budget* budget = nullptr;
  int cores = 0;
  Clock::time_point paused_at;
};

struct WorkerPool::Offer {
  absl::FunctionRef<bool()> step;
  Worker& owner;
  int helpers = 0;
  std::exception_ptr failure;  // Of a step, which leaves the work incomplete.
};

struct WorkerPool::Worker {
  Queued* job = nullptr;
  Offer* offer = nullptr;  // If it is helping.
  Task own_task;
  bool has_core = false;
  Clock::time_point slice_start;
  std::condition_variable wake;
  // Spliced into a job's `paused` list, so that pausing allocates nothing.
  std::list<Worker*> pause_node = {this};
  std::jthread thread;

  Task& task() { return offer != nullptr ? offer->owner.own_task : own_task; }
  bool slice_is_over() const { return Clock::now() - slice_start >= kSlice; }
};

thread_local WorkerPool::Worker* WorkerPool::this_worker_ = nullptr;

WorkerPool::WorkerPool(Options options) : options_(options), free_cores_(options.cores) {}

WorkerPool::~WorkerPool() {
  const Lock lock(mutex_);
  closing_ = true;
  for (Worker* worker : idle_) worker->wake.notify_one();
}

void WorkerPool::Run(const Job& job) {
  Lock lock(mutex_);
  auto client =
      job.client == 0 ? clients_.end() : std::ranges::find(clients_, job.client, &Client::id);
  if (client == clients_.end())
    client = clients_.insert(client, {job.client, fair_share_ - kHeadStart});
  Queued queued{job, *client};
  const auto is_later = [&](const Queued* other) { return other->job.place > job.place; };
  client->jobs.insert(std::ranges::find_if(client->jobs, is_later), &queued);
  Dispatch();
  while (!queued.finished()) {
    Clock::time_point poll = Clock::now() + kPollEvery;
    if (!queued.stopped) poll = std::min(poll, job.stop_at);
    if (queued.done.wait_until(lock, poll, [&] { return queued.finished(); })) break;
    lock.unlock();
    const std::exception_ptr failure = CaptureException([&] {
      if (!queued.stopped && (Clock::now() >= job.stop_at || !job.carry_on()))
        queued.stopped = true;
    });
    lock.lock();
    queued.RecordFailure(failure);
  }
  client->jobs.remove(&queued);
  if (client->jobs.empty()) clients_.erase(client);
  if (queued.failure) std::rethrow_exception(queued.failure);
}

void WorkerPool::Share(absl::FunctionRef<bool()> step) {
  Worker& worker = *this_worker_;
  Offer offer{step, worker};
  Lock lock(mutex_);
  offers_.push_back(&offer);
  Dispatch();
  lock.unlock();
  const std::exception_ptr failure = CaptureException([&] {
    while (step()) continue;
  });
  lock.lock();
  worker.job->RecordFailure(failure);
  offers_.remove(&offer);
  if (offer.helpers > 0) {
    ReleaseCore(worker);
    Dispatch();
    worker.wake.wait(lock, [&] { return offer.helpers == 0; });
    WaitForTurn(worker, lock);
  }
  if (failure || offer.failure) std::rethrow_exception(failure ? failure : offer.failure);
}

void WorkerPool::GiveWay() {
  Worker& worker = *this_worker_;
  if (!worker.slice_is_over()) return;
  Lock lock(mutex_);
  ReleaseCore(worker);
  WaitForTurn(worker, lock);
}

void WorkerPool::StandAside(absl::FunctionRef<void()> wait) {
  Worker& worker = *this_worker_;
  Lock lock(mutex_);
  ReleaseCore(worker);
  ++worker.job->aside;
  Dispatch();
  lock.unlock();
  const absl::Cleanup resume = [&] {
    lock.lock();
    --worker.job->aside;
    WaitForTurn(worker, lock);
  };
  wait();
}

void WorkerPool::WaitForTurn(Worker& worker, Lock& lock) {
  std::list<Worker*>& paused = worker.job->paused;
  const auto is_later = [&](Worker* other) { return other->task().item > worker.task().item; };
  paused.splice(std::ranges::find_if(paused, is_later), worker.pause_node);
  Dispatch();
  worker.wake.wait(lock, [&] { return worker.has_core; });
}

void WorkerPool::Serve(Worker& worker) {
  if (options_.low_priority) LowerThisThreadsPriority();
  this_worker_ = &worker;
  Lock lock(mutex_);
  while (true) {
    worker.wake.wait(lock, [&] { return worker.has_core || closing_; });
    if (!worker.has_core) return;
    worker.offer != nullptr ? Help(worker, lock) : RunItems(worker, lock);
    --worker.job->workers;
    if (worker.job->finished()) worker.job->done.notify_one();
    idle_.push_back(&worker);
    Dispatch();
  }
}

void WorkerPool::RunItems(Worker& worker, Lock& lock) {
  Queued& queued = *worker.job;
  Task& task = worker.own_task;
  std::exception_ptr failure;
  lock.unlock();
  while (task.item < queued.job.items && !queued.stopped) {
    Budget budget{.scheduler = this, .stop = &queued.stopped, .stop_at = queued.job.stop_at};
    task.budget = &budget;
    failure = CaptureException([&] { queued.job.work(task.item, budget); });
    task.budget = nullptr;
    if (failure || worker.slice_is_over()) break;
    task.item = queued.next++;
  }
  lock.lock();
  queued.RecordFailure(failure);
  ReleaseCore(worker);
}

void WorkerPool::Help(Worker& worker, Lock& lock) {
  Offer& offer = *worker.offer;
  lock.unlock();
  bool more = true;
  const std::exception_ptr failure = CaptureException([&] {
    while (more && !worker.slice_is_over()) more = offer.step();
  });
  lock.lock();
  worker.job->RecordFailure(failure);
  if (failure) offer.failure = failure;
  ReleaseCore(worker);
  worker.offer = nullptr;
  if (!more || failure) offers_.remove(&offer);
  if (--offer.helpers == 0) offer.owner.wake.notify_one();
}

void WorkerPool::Dispatch() {
  while (free_cores_ > 0) {
    Queued* const job = NextJob();
    if (job == nullptr && offers_.empty()) return;
    if (job != nullptr && !job->paused.empty()) {
      Worker& worker = *job->paused.front();
      worker.pause_node.splice(worker.pause_node.end(), job->paused, job->paused.begin());
      GrantCore(worker, *job);
      continue;
    }
    Worker* idle = nullptr;
    if (const std::exception_ptr failure = CaptureException([&] { idle = &IdleWorker(); })) {
      // Work that has a thread goes on with that, and dispatches again within a slice.
      if (job == nullptr || job->workers > 0) return;
      job->RecordFailure(failure);
      job->done.notify_one();
      continue;
    }
    Worker& worker = *idle;
    if (job != nullptr) {
      worker.own_task = {job->next++};
    } else {
      worker.offer = offers_.front();
      ++worker.offer->helpers;
    }
    GrantCore(worker, job != nullptr ? *job : *worker.offer->owner.job);
    ++worker.job->workers;
  }
}

// A stopped job goes first, since it only has to leave. A client gets a second core only if no
// other lacks a first, which also keeps the searches that are begun, and so the threads, few.
WorkerPool::Queued* WorkerPool::NextJob() {
  const auto urgency = [](const Queued* job) {
    return std::tuple(!job->stopped, job->client.cores, job->client.served);
  };
  Queued* next = nullptr;
  for (const Client& client : clients_) {
    for (Queued* job : client.jobs) {
      if (job->paused.empty() && job->aside > 0) break;
      if (job->paused.empty() && !job->has_items()) continue;
      if (next == nullptr || urgency(job) < urgency(next)) next = job;
    }
  }
  return next;
}

// The one that was last at work has the warmest cache, and may not even have gone to sleep.
WorkerPool::Worker& WorkerPool::IdleWorker() {
  if (idle_.empty()) {
    RequireHeadroom();
    // Nothing may throw once the thread runs, or when it becomes idle.
    workers_.reserve(workers_.size() + 1);
    idle_.reserve(workers_.size() + 1);
    auto worker = std::make_unique<Worker>();
    worker->thread = std::jthread([this, started = worker.get()] { Serve(*started); });
    return *workers_.emplace_back(std::move(worker));
  }
  Worker& worker = *idle_.back();
  idle_.pop_back();
  return worker;
}

void WorkerPool::GrantCore(Worker& worker, Queued& job) {
  worker.job = &job;
  worker.has_core = true;
  worker.slice_start = Clock::now();
  --free_cores_;
  ++job.client.cores;
  fair_share_ = std::max(fair_share_, job.client.served);
  Task& task = worker.task();
  if (task.cores++ == 0 && task.budget != nullptr &&
      task.budget->deadline != Clock::time_point::max()) {
    task.budget->deadline += worker.slice_start - task.paused_at;
  }
  worker.wake.notify_one();
}

void WorkerPool::ReleaseCore(Worker& worker) {
  const Clock::time_point now = Clock::now();
  Client& client = worker.job->client;
  client.served = std::max(client.served, fair_share_ - kHeadStart) + (now - worker.slice_start);
  // It rises with every turn, so that new clients cannot go first for ever.
  fair_share_ += (now - worker.slice_start) / clients_.size();
  worker.has_core = false;
  ++free_cores_;
  --client.cores;
  if (Task& task = worker.task(); --task.cores == 0) task.paused_at = now;
}

}  // namespace tilebase
