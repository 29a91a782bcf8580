#pragma once

#include <pybind11/pybind11.h>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <exception>
#include <future>

#include "absl/status/status.h"
#include "core/base/exhaustion.h"

namespace tilebase::python {

// Keeps Python in touch with work that runs without the GIL: for Ctrl-C, and for progress.
class Watch {
 public:
  // `progress` takes the rows done and their total, and outlives the watch.
  Watch(pybind11::handle progress, size_t total) : progress_(progress), total_(total) {}

  // These two are for any thread.
  void AddDone(size_t rows) { done_ += rows; }
  bool stopped() const { return stopped_; }

  // The rest are for the calling thread.

  void set_total(size_t total) { total_ = total; }

  // Cheap enough to call often. Returns `stopped()`.
  bool Poll() {
    const auto now = std::chrono::steady_clock::now();
    if (stopped_ || now - last_poll_ < kPollEvery) return stopped_;
    last_poll_ = now;
    const pybind11::gil_scoped_acquire gil;
    try {
      if (PyErr_CheckSignals() != 0) throw pybind11::error_already_set();
      progress_(done_.load(), total_);
      has_reported_ = true;
    } catch (const pybind11::error_already_set&) {
      error_ = std::current_exception();
      stopped_ = true;
    }
    return stopped_;
  }

  // Returns false if it was stopped first.
  bool WaitFor(const std::future<absl::Status>& work) {
    while (work.wait_for(kPollEvery / 4) != std::future_status::ready) {
      if (Poll()) return false;
    }
    return true;
  }

  // With the GIL. Raises what stopped the work, or else `status`.
  void Finish(const absl::Status& status) const {
    if (error_) std::rethrow_exception(error_);
    Raise(status);
    if (has_reported_ && done_ == total_) progress_(total_, total_);
  }

  static void Raise(const absl::Status& status) {
    if (status.ok()) return;
    const bool is_callers = absl::IsInvalidArgument(status) || absl::IsOutOfRange(status);
    PyErr_SetString(is_callers                               ? PyExc_ValueError
                    : status.message() == kExhaustionMessage ? PyExc_MemoryError
                    : absl::IsUnavailable(status)            ? PyExc_ConnectionError
                                                             : PyExc_RuntimeError,
                    std::string(status.message()).c_str());
    throw pybind11::error_already_set();
  }

 private:
  static constexpr auto kPollEvery = std::chrono::milliseconds(100);

  pybind11::handle progress_;
  size_t total_;
  std::atomic<size_t> done_ = 0;
  std::atomic<bool> stopped_ = false;
  bool has_reported_ = false;
  std::chrono::steady_clock::time_point last_poll_ = std::chrono::steady_clock::now();
  std::exception_ptr error_;
};

}  // namespace tilebase::python
