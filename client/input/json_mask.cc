#include "client/input/json_mask.h"

#include <algorithm>
#include <string_view>

#include "absl/strings/ascii.h"

namespace tilebase {
namespace {

// Whether `text` starts with `\uD` and then one of `second_digits`, and two more hex digits.
bool StartsWithSurrogate(std::string_view text, std::string_view second_digits) {
  return text.size() >= 6 && text.starts_with("\\u") && absl::ascii_tolower(text[2]) == 'd' &&
         second_digits.contains(absl::ascii_tolower(text[3])) && absl::ascii_isxdigit(text[4]) &&
         absl::ascii_isxdigit(text[5]);
}

// Masks the escape at `index`, if need be, and returns the index after it.
size_t MaskEscape(std::string& json, size_t index) {
  const std::string_view escape = std::string_view(json).substr(index);
  if (StartsWithSurrogate(escape, "89ab") && StartsWithSurrogate(escape.substr(6), "cdef"))
    return index + 12;
  if (StartsWithSurrogate(escape, "89abcdef")) json.replace(index + 2, 4, "FFFD");
  return index + 2;
}

// The same for the run of digits at `index`.
size_t MaskDigits(std::string& json, size_t index) {
  constexpr size_t kMaxIntegerDigits = 300;
  const auto begin = json.begin() + static_cast<ptrdiff_t>(index);
  const auto end = std::find_if_not(begin, json.end(), absl::ascii_isdigit);
  const auto signed_begin = index > 0 && (begin[-1] == '-' || begin[-1] == '+') ? begin - 1 : begin;
  const char previous = signed_begin > json.begin() ? absl::ascii_tolower(signed_begin[-1]) : ' ';
  if (previous == 'e') {
    std::fill(begin, end, '0');
  } else if (static_cast<size_t>(end - begin) > kMaxIntegerDigits && previous != '.' &&
             *begin != '0' && *signed_begin != '+') {
    std::fill(signed_begin, end - 1, ' ');
  }
  return end - json.begin();
}

}  // namespace

void MaskUnsupportedJson(std::string& json) {
  bool is_in_string = false;
  for (size_t index = 0; index < json.size();) {
    const char c = json[index];
    is_in_string ^= c == '"';
    index = c == '\\'                                 ? MaskEscape(json, index)
            : !is_in_string && absl::ascii_isdigit(c) ? MaskDigits(json, index)
                                                      : index + 1;
  }
}

}  // namespace tilebase
