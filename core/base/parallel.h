#pragma once

#include <cstddef>

#include "absl/functional/function_ref.h"

namespace tilebase {

// How many cores this process may run on, and has the quota for.
int UsableCores();

// Lets the process's other threads interrupt this one.
void LowerThisThreadsPriority();

// Calls `work(i)` for each i below `count` on up to `threads` threads, the caller's among them,
// and returns when all calls have. Rethrows the first exception of a call.
void ParallelFor(size_t count, int threads, absl::FunctionRef<void(size_t)> work);

}  // namespace tilebase
