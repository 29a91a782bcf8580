#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>

namespace tilebase {

// Throws bad_alloc unless the process can map `bytes`, and 16 MiB more. Call it before starting a
// thread or mapping pages, so that under a resource limit the small allocations that read a request
// and report an error still succeed.
inline void RequireHeadroom(size_t bytes = 0) {
  bytes += size_t{16} << 20;
  void* const pages =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  munmap(pages, bytes);
}

}  // namespace tilebase
