#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/search/budget.h"

namespace tilebase {

// Shares a fixed number of cores among searches, in slices. A search keeps its thread, and waits
// on it, with its clock stopped, while others have their turn. Clients get equal time, and a new
// one goes first, so an easy search never waits for hard ones. Cores with nothing else to do help
// with a search that offers work. Thread-safe; threads start on first use.
class WorkerPool : public Scheduler {
 public:
  struct Options {
    int cores = 1;
    bool low_priority = false;  // Below the process's other threads.
  };

  struct Job {
    // Jobs with the same `client`, unless it is 0, share one turn. The least `place` goes first.
    uint64_t client = 0;
    uint64_t place = 0;
    size_t items = 1;
    absl::FunctionRef<void(size_t item, Budget& budget)> work;
    // Called on the waiting thread every few milliseconds. False stops the job: no more items
    // start, and the budgets of those that have are exhausted.
    absl::FunctionRef<bool()> carry_on;
    Clock::time_point stop_at = Clock::time_point::max();
  };

  explicit WorkerPool(Options options);
  ~WorkerPool() override;

  // Runs the items, starting them in order, and returns when none is running. An exception from an
  // item or from `carry_on`, or a failure to start a thread for it, stops the job and is rethrown.
  void Run(const Job& job);

  // For the threads that run items.
  void Share(absl::FunctionRef<bool()> step) override;
  void GiveWay() override;
  void StandAside(absl::FunctionRef<void()> wait) override;

 private:
  struct Client;
  struct Queued;
  struct Task;
  struct Offer;
  struct Worker;
  using Lock = std::unique_lock<std::mutex>;

  void Serve(Worker& worker);
  void RunItems(Worker& worker, Lock& lock);
  void Help(Worker& worker, Lock& lock);
  // Gives the free cores to those whose turn it is.
  void Dispatch();
  Queued* NextJob();
  // Throws if it has to start a thread, and cannot.
  Worker& IdleWorker();
  void GrantCore(Worker& worker, Queued& job);
  void ReleaseCore(Worker& worker);
  void WaitForTurn(Worker& worker, Lock& lock);

  static thread_local Worker* this_worker_;

  const Options options_;
  std::mutex mutex_;  // Guards all below.
  int free_cores_;
  std::list<Client> clients_;
  Clock::duration fair_share_{};  // What a client would have had by now, had it always been there.
  std::list<Offer*> offers_;
  std::vector<Worker*> idle_;
  bool closing_ = false;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace tilebase
