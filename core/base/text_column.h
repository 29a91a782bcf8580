#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/base/text_buffer.h"

namespace tilebase {

// A list of texts, kept as one text with a line feed after each. All together are under 4 GiB.
class TextColumn {
 public:
  size_t size() const { return starts_.size(); }
  size_t bytes() const { return text_.size(); }

  [[gnu::always_inline]] void Add(std::string_view text) {
    starts_.push_back(text_.size());
    char* const end = TextBuffer::Copy(text, text_.Room(text.size()));
    *end = '\n';
    text_.EndAt(end + 1);
  }

  // Sets item `place`, which is past the last. A column that is mostly empty costs nothing.
  [[gnu::always_inline]] void AddAt(size_t place, std::string_view text) {
    if (!text.empty()) PadAndAdd(place, text);
  }

  // An item past the last is empty. A TextBuffer's padding follows any other.
  std::string_view operator[](size_t i) const {
    if (i >= size()) return {};
    const size_t end = i + 1 < size() ? starts_[i + 1] : text_.size();
    return {text_.view().data() + starts_[i], end - starts_[i] - 1};
  }

  // The items from `first` on, each with its line feed.
  std::string_view From(size_t first) const {
    return first < size() ? text_.view().substr(starts_[first]) : std::string_view();
  }

  // Makes room for as much as `other` holds.
  void ReserveLike(const TextColumn& other) {
    if (other.size() == 0) return;
    text_.Room(other.bytes());
    starts_.reserve(other.size());
  }

 private:
  void PadAndAdd(size_t place, std::string_view text) {
    while (size() < place) Add({});
    Add(text);
  }

  TextBuffer text_;
  std::vector<uint32_t> starts_;
};

}  // namespace tilebase
