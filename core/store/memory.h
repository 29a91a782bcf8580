#pragma once

#include <cstdint>

namespace tilebase {

// The bytes that this process can still take, by the machine, its control group and its own limit.
uint64_t AvailableMemory();

}  // namespace tilebase
