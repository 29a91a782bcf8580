#include "core/engine/memory_allowance.h"

#include <algorithm>
#include <chrono>

namespace tilebase {

MemoryAllowance::Lease::Lease(Budget& budget, size_t bytes, bool wait)
    : allowance_(budget.memory), bytes_(bytes) {
  if (allowance_ == nullptr) return;
  if (wait) bytes_ = bytes = std::min(bytes, LargestLease(allowance_->total_));
  std::unique_lock lock(allowance_->mutex_);
  granted_ = allowance_->Take(this, bytes);
  if (granted_ || !wait) return;
  allowance_->waiting_.push_back(this);
  lock.unlock();
  budget.scheduler->StandAside([&] {
    constexpr auto kPollEvery = std::chrono::milliseconds(10);
    std::unique_lock waiting(allowance_->mutex_);
    while (!(granted_ = allowance_->Take(this, bytes)) && !*budget.stop)
      allowance_->changed_.wait_for(waiting, kPollEvery);
    allowance_->waiting_.remove(this);
    allowance_->changed_.notify_all();
  });
}

MemoryAllowance::Lease::~Lease() {
  if (allowance_ == nullptr || !granted_) return;
  const std::lock_guard lock(allowance_->mutex_);
  allowance_->held_ -= bytes_;
  allowance_->changed_.notify_all();
}

bool MemoryAllowance::Take(const Lease* lease, size_t bytes) {
  const bool is_small = bytes <= total_ / 128;
  const bool has_turn = is_small || waiting_.empty() || waiting_.front() == lease;
  if (!has_turn || held_ + bytes > (is_small ? total_ : LargestLease(total_))) return false;
  held_ += bytes;
  return true;
}

}  // namespace tilebase
