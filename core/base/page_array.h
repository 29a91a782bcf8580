#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <new>
#include <span>

#include "core/base/headroom.h"

namespace tilebase {

// A zero-filled array on pages of its own. They are huge pages where the kernel has them, which
// spares random reads a TLB miss each, and they go back to the system with the array.
template <class T>
class PageArray {
 public:
  PageArray() = default;
  explicit PageArray(size_t size) : size_(size) {
    constexpr size_t kHugePage = size_t{2} << 20;
    size_t bytes = size * sizeof(T) + 1;
    const bool huge = bytes > kHugePage / 2;
    if (huge) bytes = (bytes + kHugePage - 1) / kHugePage * kHugePage;
    RequireHeadroom(bytes);
    // Small pages come several times as fast all at once as by a fault each.
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS | (huge ? 0 : MAP_POPULATE);
    void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    if (huge) madvise(pages, bytes, MADV_HUGEPAGE);
    items_ = {static_cast<T*>(pages), Unmap{bytes}};
  }

  size_t size() const { return size_; }
  // With its pages rounded up.
  size_t bytes() const { return items_.get_deleter().bytes; }
  T* data() { return items_.get(); }
  const T* data() const { return items_.get(); }
  T& operator[](size_t i) { return data()[i]; }
  const T& operator[](size_t i) const { return data()[i]; }
  std::span<const T> span() const { return {data(), size_}; }

 private:
  struct Unmap {
    size_t bytes;
    void operator()(T* items) const { munmap(items, bytes); }
  };

  std::unique_ptr<T, Unmap> items_{nullptr, Unmap{0}};
  size_t size_ = 0;
};

}  // namespace tilebase
