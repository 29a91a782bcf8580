#pragma once

#include <malloc.h>
#include <pthread.h>

#include "absl/synchronization/mutex.h"

namespace tilebase {

// A program that moves batches calls this first.
inline void TuneRuntime() {
  // By default malloc gives each batch's buffers back to the kernel, and faults them in again.
  mallopt(M_MMAP_THRESHOLD, 2 << 20);
  mallopt(M_TRIM_THRESHOLD, 3 << 20);
  // Each waiting call has up to two threads. No search recurses deeply, and stacks of the usual
  // 8 MiB would exhaust a limit on address space or data.
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 1 << 20);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
  // Debian's Abseil is built to track the order of every lock, which gRPC takes many of in a call.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
}

}  // namespace tilebase
