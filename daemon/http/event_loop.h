#pragma once

#include <spdlog/spdlog.h>

#include <atomic>
#include <boost/asio/io_context.hpp>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "core/base/headroom.h"
#include "core/base/parallel.h"

namespace tilebase {

// Runs an io_context on as many threads as its handlers block, up to a limit, and a few more.
class EventLoop {
 public:
  explicit EventLoop(size_t most_threads) : most_threads_(most_threads) {}
  ~EventLoop() { Stop(); }

  boost::asio::io_context& context() { return context_; }

  // The context must have work from here on.
  void Start() { AddThread(); }

  // Waits for the handlers that are running.
  void Stop() {
    context_.stop();
    std::unique_lock lock(mutex_);
    const std::vector<std::jthread> joined = std::move(threads_);
    lock.unlock();
  }

  // A handler runs through this whatever may take long. Throws, without running `work`, if no other
  // thread is free and none can be started.
  auto Blocking(const auto& work) {
    const absl::Cleanup free_again = [this] { ++free_threads_; };
    if (--free_threads_ <= 0) AddThread();
    return work();
  }

 private:
  void AddThread() {
    const std::lock_guard lock(mutex_);
    if (resting_ > 0) {
      --resting_;
      ++calls_to_wake_;
      wake_.notify_one();
    } else if (!context_.stopped() && threads_.size() < most_threads_) {
      RequireHeadroom();
      threads_.emplace_back(std::bind_front(&EventLoop::Run, this));
    } else {
      return;
    }
    ++free_threads_;
  }

  void Run(const std::stop_token& stop) {
    while (!context_.stopped()) {
      try {
        context_.run_one();
      } catch (const std::exception& error) {  // A want of memory or threads ends one connection.
        spdlog::error("HTTP: {}", error.what());
      }
      // The context wakes an idle thread for each event, which costs more than a lookup.
      int free = free_threads_;
      if (free <= enough_free_ || !free_threads_.compare_exchange_strong(free, free - 1)) continue;
      std::unique_lock lock(mutex_);
      ++resting_;
      if (wake_.wait(lock, stop, [this] { return calls_to_wake_ > 0; })) --calls_to_wake_;
    }
  }

  const size_t most_threads_;
  const int enough_free_ = std::max(2, UsableCores());
  boost::asio::io_context context_;
  std::atomic<int> free_threads_ = 0;  // Neither blocked nor resting.
  std::mutex mutex_;
  std::condition_variable_any wake_;
  int resting_ = 0;
  int calls_to_wake_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace tilebase
