#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <string_view>
#include <utility>

namespace tilebase {

// Text that is appended to millions of times a second. Unlike a string, it makes no call to append,
// and always has kPadding spare bytes, so that short texts of any length move as one fixed block:
// a copy that branches on the length mispredicts once a board.
class TextBuffer {
 public:
  static constexpr size_t kPadding = 32;

  TextBuffer() = default;
  TextBuffer(const TextBuffer& other) { *this += other.view(); }
  TextBuffer(TextBuffer&& other) noexcept { swap(other); }
  TextBuffer& operator=(TextBuffer other) noexcept {
    swap(other);
    return *this;
  }
  ~TextBuffer() { std::free(begin_); }

  size_t size() const { return end_ - begin_; }
  bool empty() const { return end_ == begin_; }
  std::string_view view() const { return {begin_, size()}; }
  char* data() { return begin_; }
  char& back() { return end_[-1]; }
  void clear() { end_ = begin_; }
  void Truncate(size_t size) { end_ = begin_ + size; }

  // Where `bytes` more, and the padding, may be written. `EndAt` then keeps some of them.
  [[gnu::always_inline]] char* Room(size_t bytes) {
    if (bytes > PTRDIFF_MAX) __builtin_unreachable();
    if (bytes + kPadding > static_cast<size_t>(limit_ - end_)) [[unlikely]] {
      const size_t used = size();
      const size_t capacity = used + std::max(used, bytes) + kPadding;
      begin_ = Reallocate(begin_, capacity);
      end_ = begin_ + used;
      limit_ = begin_ + capacity;
    }
    return end_;
  }
  void EndAt(char* end) { end_ = end; }

  [[gnu::always_inline]] TextBuffer& operator+=(char c) {
    char* const at = Room(1);
    *at = c;
    end_ = at + 1;
    return *this;
  }
  [[gnu::always_inline]] TextBuffer& operator+=(std::string_view text) {
    end_ = Copy(text, Room(text.size()));
    return *this;
  }

  void AppendPadded(std::string_view text) { end_ = CopyPadded(text, Room(text.size())); }
  void AppendNumber(uint64_t number) {
    char* const at = Room(0);
    end_ = std::to_chars(at, at + kPadding, number).ptr;
  }

  // Both copies return the end of what they wrote.
  [[gnu::always_inline]] static char* Copy(std::string_view text, char* to) {
    const size_t size = text.size();
    // Two blocks that overlap cover any length up to twice their own.
    const auto both_ends = [&](size_t block) {
      std::memcpy(to, text.data(), block);
      std::memcpy(to + size - block, text.data() + size - block, block);
    };
    if (size > 32) {
      std::memcpy(to, text.data(), size);
    } else if (size >= 16) {
      both_ends(16);
    } else if (size >= 8) {
      both_ends(8);
    } else if (size >= 4) {
      both_ends(4);
    } else if (size > 0) {
      both_ends(1);
      to[size / 2] = text[size / 2];
    }
    return to + size;
  }

  // For `text` and `to` that both have the padding after them.
  static char* CopyPadded(std::string_view text, char* to) {
    std::memcpy(to, text.data(), kPadding);
    if (text.size() > kPadding) [[unlikely]] {
      std::memcpy(to, text.data(), text.size());
    }
    return to + text.size();
  }

 private:
  void swap(TextBuffer& other) noexcept {
    std::swap(begin_, other.begin_);
    std::swap(end_, other.end_);
    std::swap(limit_, other.limit_);
  }

  [[gnu::noinline, gnu::cold]] static char* Reallocate(char* text, size_t capacity) {
    void* const larger = std::realloc(text, capacity);
    if (larger == nullptr) throw std::bad_alloc();
    return static_cast<char*>(larger);
  }

  char* begin_ = nullptr;
  char* end_ = nullptr;
  char* limit_ = nullptr;
};

}  // namespace tilebase
