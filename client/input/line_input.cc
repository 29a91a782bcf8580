#include "client/input/line_input.h"

#include <unistd.h>

#include <utility>

#include "absl/strings/str_cat.h"

namespace tilebase {

LineInput::LineInput(int descriptor, std::string name)
    : bytes_(descriptor), name_(std::move(name)), is_typed_(isatty(descriptor) != 0) {}

void LineInput::Rewind() {
  next_ = 0;
  line_number_ = 0;
  ending_ = {};
}

void LineInput::Restart() {
  Rewind();
  keeps_start_ = false;
}

void LineInput::Fail(uint64_t line, std::string_view cause) {
  status_.Update(absl::DataLossError(absl::StrCat(name_, ":", line, ": ", ToAbsl(cause))));
}

std::optional<std::string_view> LineInput::NextAfterReading(Wait wait) {
  for (size_t searched = 0; ReadMore(wait);) {
    searched = std::min(searched, unread().size());
    searched += FindEnding(unread().substr(searched));
    if (searched > kMaxLineBytes) {
      Fail(line_number_ + 1, "the line is longer than the limit of 1 MiB");
      text_.Truncate(next_);
    }
    if (searched < unread().size()) return Next();
  }
  return std::nullopt;
}

std::string_view LineInput::NextPiece() {
  while (unread().empty() && ReadMore(Wait::kForever)) continue;
  const std::string_view piece = unread();
  next_ = text_.size();
  return piece;
}

bool LineInput::ReadMore(Wait wait) {
  if (!fault_ahead_.empty()) Fail(line_number_ + 1, fault_ahead_);
  if (!status_.ok() || bytes_.at_end()) return false;
  constexpr int kPasteMilliseconds = 50;
  for (int timeout = 0; !bytes_.IsReadable(timeout); timeout = kPasteMilliseconds) {
    if (wait == Wait::kNever || (timeout > 0 && wait == Wait::kUnlessTyped && is_typed_))
      return false;
    if (on_idle_ && !on_idle_()) return false;
  }
  if (!keeps_start_ && next_ > 0) {
    text_.EndAt(std::ranges::copy(unread(), text_.data()).out);
    next_ = 0;
  }
  const size_t old_size = text_.size();
  fault_ahead_ = std::string(bytes_.Read(text_).message());
  if (const size_t nul = text_.view().find('\0', old_size); nul != std::string::npos) {
    fault_ahead_ =
        "this is not text, or is UTF-16 with no byte-order mark; save it as UTF-8 text or CSV";
    text_.Truncate(nul);
  }
  // A carriage return ends its line at once, so its line feed may come in the next block.
  if (next_ == old_size && ending_ == "\r" && unread().starts_with('\n')) {
    ending_ = "\r\n";
    ++next_;
  }
  const bool is_cut = !unread().empty() && text_.back() != '\n' && text_.back() != '\r';
  if (bytes_.at_end() && fault_ahead_.empty() && is_cut) text_ += '\n';
  return true;
}

}  // namespace tilebase
