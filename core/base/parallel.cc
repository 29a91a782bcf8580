#include "core/base/parallel.h"

#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

#include "core/base/control_group.h"

namespace tilebase {

int UsableCores() {
  static const uint64_t quota = CoresOfGroup();
  cpu_set_t cores;
  const int allowed = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
  return static_cast<int>(std::min<uint64_t>(allowed, quota));
}

// Since Linux 6.12, a waking thread interrupts at once only one whose slices are longer than its
// own.
void LowerThisThreadsPriority() {
  constexpr int kNiceness = 10;
  constexpr uint64_t kSliceNanoseconds = 30'000'000;
  struct {  // The kernel's sched_attr, which this C library does not declare.
    uint32_t size, policy;
    uint64_t flags;
    int32_t nice;
    uint32_t priority;
    uint64_t runtime, deadline, period;
  } attributes{.size = sizeof attributes,
               .nice = getpriority(PRIO_PROCESS, gettid()) + kNiceness,
               .runtime = kSliceNanoseconds};
  syscall(SYS_sched_setattr, 0, &attributes, 0);
}

void ParallelFor(size_t count, int threads, absl::FunctionRef<void(size_t)> work) {
  // Strides keep the shared counter cool, yet leave enough of them to balance the threads.
  const size_t stride = std::max<size_t>(1, count / (static_cast<size_t>(threads) * 256));
  std::atomic<size_t> next = 0;
  std::atomic_flag has_failed;
  std::exception_ptr failure;
  const auto drain = [&] {
    try {
      for (size_t first = 0; (first = next.fetch_add(stride)) < count;) {
        for (size_t i = first; i < std::min(count, first + stride); ++i) work(i);
      }
    } catch (...) {
      next = count;
      if (!has_failed.test_and_set()) failure = std::current_exception();
    }
  };
  std::vector<std::jthread> others;
  try {
    for (size_t i = 1; i < std::min<size_t>(threads, count); ++i) others.emplace_back(drain);
  } catch (const std::system_error&) {
    // The threads that did start do all the work.
  }
  drain();
  others.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace tilebase
