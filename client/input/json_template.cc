#include "client/input/json_template.h"

#include <bit>
#include <utility>

#include "core/base/text.h"

namespace tilebase {
namespace {

const char* EndOfPlainString(const char* text) {
  for (;; text += sizeof(Bytes16)) {
    const Bytes16 c = LoadBytes16(text);
    const uint32_t stops = BitsOf((c == '"') | (c == '\\') | ((c & ~31) == 0));
    if (stops != 0) return text + std::countr_zero(stops);
  }
}

const char* EndOfDigits(const char* text) {
  while (absl::ascii_isdigit(*text)) ++text;
  return text;
}

// Null if there is none.
const char* EndOfPlainNumber(const char* text) {
  constexpr ptrdiff_t kMostDigits = 100;
  if (*text == '-') ++text;
  const char* const end = *text == '0' ? text + 1 : EndOfDigits(text);
  if (end == text || end - text > kMostDigits) return nullptr;
  return *end == '.' && absl::ascii_isdigit(end[1]) ? EndOfDigits(end + 1) : end;
}

}  // namespace

bool JsonTemplate::Matches(std::string_view line) {
  for (Part& part : parts_) {
    if (!line.starts_with(part.before)) return false;
    line.remove_prefix(part.before.size());
    const char* const end =
        part.is_string ? EndOfPlainString(line.data()) : EndOfPlainNumber(line.data());
    if (end == nullptr || end > line.data() + line.size()) return false;
    part.value = {line.data(), end};
    line.remove_prefix(part.value.size());
  }
  if (line != end_ || end_.empty()) return false;
  misses_ = 0;
  return true;
}

bool JsonTemplate::Learn(std::string_view line) {
  if (!std::has_single_bit(++misses_)) return false;
  parts_.clear();
  size_t kept_from = 0;
  for (size_t at = 0; (at = line.find_first_of("\"0123456789", at)) != std::string_view::npos;) {
    const bool is_string = line[at] == '"';
    const size_t start = is_string ? at + 1 : at - static_cast<size_t>(line[at - 1] == '-');
    size_t end = is_string ? start : line.find_first_not_of("0123456789+-.eE", at);
    while (is_string && line[end] != '"') end += line[end] == '\\' ? 2 : 1;
    at = is_string ? end + 1 : end;
    if (Trim(line.substr(at)).starts_with(':')) continue;
    parts_.push_back({std::string(line.substr(kept_from, start - kept_from)), is_string});
    kept_from = end;
  }
  end_ = line.substr(kept_from);
  return true;
}

}  // namespace tilebase
