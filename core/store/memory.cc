#include "core/store/memory.h"

#include <sys/resource.h>

#include <algorithm>
#include <utility>

#include "core/base/control_group.h"

namespace tilebase {

uint64_t AvailableMemory() {
  uint64_t available = MemoryLeftInGroup();
  if (const auto kilobytes = ReadNumber("/proc/meminfo", "MemAvailable:"))
    available = std::min(available, *kilobytes << 10);
  for (const auto& [resource, label] :
       {std::pair(RLIMIT_AS, "VmSize:"), std::pair(RLIMIT_DATA, "VmData:")}) {
    rlimit own{};
    if (getrlimit(resource, &own) != 0 || own.rlim_cur == RLIM_INFINITY) continue;
    const uint64_t used = ReadNumber("/proc/self/status", label).value_or(0) << 10;
    available = std::min(available, own.rlim_cur - std::min(own.rlim_cur, used));
  }
  return available;
}

}  // namespace tilebase
