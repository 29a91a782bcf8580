#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/strings/ascii.h"
#include "core/base/cpu.h"

namespace tilebase {

// The layout of one short line: its length, and its punctuation. In bulk input nearly every line
// has that of the one before, and checking so costs a fraction of finding it out again.
class LineStencil {
 public:
  // Nothing fits the stencil of a longer line.
  static constexpr size_t kBytes = 32;

  explicit LineStencil(std::string_view line, std::string_view ending = "\n")
      : length_(line.size()), stride_(line.size() + ending.size()) {
    spans_.fill(UINT8_MAX);
    for (size_t i = 0; i < stride_ && stride_ <= kBytes; ++i) {
      const char c = i < length_ ? line[i] : ending[i - length_];
      const bool is_symbol = absl::ascii_isalnum(c) || c == '*' || c == '_';
      least_[i] = is_symbol ? '*' : c;
      spans_[i] = is_symbol ? 'z' - '*' : 0;
    }
  }

  // Without the line's ending, and with it.
  size_t length() const { return length_; }
  size_t stride() const { return stride_; }

  // Whether `text` starts with such a line, and its ending. Not for the last few of a text.
  bool Fits(std::string_view text) const {
    if (text.size() < kBytes || stride_ > kBytes) return false;
    using Unsigned16 [[gnu::vector_size(16)]] = uint8_t;
    const auto load = [](const void* from) {
      return reinterpret_cast<Unsigned16>(LoadBytes16(from));
    };
    const auto in_range = [&](size_t at) {
      return load(&text[at]) - load(&least_[at]) <= load(&spans_[at]);
    };
    return BitsOf(in_range(0) & in_range(16)) == 0xFFFF;
  }

 private:
  size_t length_;
  size_t stride_;
  // The range of each byte.
  std::array<uint8_t, kBytes> least_{};
  std::array<uint8_t, kBytes> spans_{};
};

}  // namespace tilebase
