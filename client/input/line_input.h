#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "client/input/byte_input.h"
#include "core/base/text.h"
#include "core/base/text_buffer.h"
#include "core/puzzle/line_stencil.h"

namespace tilebase {

// The longest line, and the longest CSV record.
inline constexpr size_t kMaxLineBytes = size_t{1} << 20;

// How long to wait for a line that a person or a program has yet to write.
enum class Wait {
  kForever,
  // For a line that would change how those before it are read. Only a terminal gets a timer, long
  // enough for the rest of a paste; elsewhere the same bytes must give the same answers.
  kUnlessTyped,
  kNever,
};

// The lines of a file or stream, as UTF-8, whatever their endings.
class LineInput {
 public:
  // Reads from `descriptor`, which it does not own. `name` stands for it in messages.
  LineInput(int descriptor, std::string name);

  // Called before waiting for more input, and every so often meanwhile. False ends the input.
  void OnIdle(std::function<bool()> on_idle) { on_idle_ = std::move(on_idle); }

  // The next line, valid until the next call. Its ending and a TextBuffer's padding follow it in
  // memory. Nothing at the end, after an error, or if the wait ran out.
  std::optional<std::string_view> Next(Wait wait = Wait::kForever) {
    const std::string_view rest = unread();
    const size_t length = FindEnding(rest);
    if (length == rest.size()) return NextAfterReading(wait);
    ending_before_ = ending_;
    ending_ = rest[length] == '\n' ? "\n" : rest.substr(length).starts_with("\r\n") ? "\r\n" : "\r";
    next_ += length + ending_.size();
    ++line_number_;
    return rest.substr(0, length);
  }

  // All the text that has come and is unread, or else more; empty at the end. It counts no lines.
  std::string_view NextPiece();

  // What stood between the last line and the one before it.
  std::string_view ending_before() const { return ending_before_; }

  // Gives `take(line, number)` the next lines that are laid out as `last`, the one just read, until
  // it returns false. Reads no more input.
  template <class Take>
  void TakeAlike(std::string_view last, Take take) {
    if (ending_ == "\r") return;  // A line feed may belong to it.
    const LineStencil stencil(last, ending_);
    std::string_view rest = unread();
    uint64_t number = line_number_;
    for (bool more = true; more && stencil.Fits(rest); rest.remove_prefix(stencil.stride())) {
      more = take(std::string_view(rest.data(), stencil.length()), ++number);
    }
    next_ = text_.size() - rest.size();
    line_number_ = number;
  }

  // Both go back to the first line. Until Restart, all that is read is kept, so call that early.
  void Rewind();
  void Restart();

  const std::string& name() const { return name_; }
  uint64_t line_number() const { return line_number_; }
  // Until Restart: the text so far, and how much of it has been taken.
  std::string_view start() const { return text_.view(); }
  size_t start_taken() const { return next_; }

  uint64_t bytes_read() const { return bytes_.bytes_read(); }
  // About how many of those the lines so far took.
  uint64_t bytes_taken() const {
    return bytes_read() - std::min<uint64_t>(bytes_read(), unread().size());
  }

  // Why the input ended early, if it did.
  const absl::Status& status() const { return status_; }
  // Ends the input with an error at `line`.
  void Fail(uint64_t line, std::string_view cause);

 private:
  // `text` has padding after it. Gives its size if it has no line's ending.
  static size_t FindEnding(std::string_view text) {
    for (size_t at = 0; at < text.size(); at += TextBuffer::kPadding) {
      const uint32_t ends = MarksOf(&text[at], '\n') | MarksOf(&text[at], '\r');
      if (ends != 0) return std::min(at + std::countr_zero(ends), text.size());
    }
    return text.size();
  }

  std::string_view unread() const { return {text_.view().data() + next_, text_.size() - next_}; }
  std::optional<std::string_view> NextAfterReading(Wait wait);
  // Returns false at the end, or if the wait ran out.
  bool ReadMore(Wait wait);

  ByteInput bytes_;
  std::string name_;
  bool is_typed_;
  std::function<bool()> on_idle_;
  TextBuffer text_;
  size_t next_ = 0;
  uint64_t line_number_ = 0;
  bool keeps_start_ = true;
  std::string_view ending_;
  std::string_view ending_before_;
  // What ends the input after the lines that have been read.
  std::string fault_ahead_;
  absl::Status status_;
};

}  // namespace tilebase
