#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/string_view.h"
#include "core/base/cpu.h"
#include "core/base/utf8.h"

namespace tilebase {

// Debian 12's Abseil has a string_view of its own.
inline absl::string_view ToAbsl(std::string_view text) { return {text.data(), text.size()}; }

// As absl::ascii_isspace, but settles most characters by one comparison.
constexpr bool IsSpace(char c) { return c <= ' ' && (c == ' ' || (c >= '\t' && c <= '\r')); }

inline std::string_view Trim(std::string_view text) {
  while (!text.empty() && IsSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && IsSpace(text.back())) text.remove_suffix(1);
  return text;
}

// A bit for each of the 32 bytes at `text` that is `c`, the first lowest.
inline uint32_t MarksOf(const char* text, char c) {
  return BitsOf(LoadBytes16(text) == c) | BitsOf(LoadBytes16(text + 16) == c) << 16;
}

// The length of the first line of `text`, without its line feed; or the size, if there is none.
// Most lines are too short to repay calling memchr.
inline size_t LineLength(std::string_view text) {
  const uint32_t ends = text.size() >= 32 ? MarksOf(text.data(), '\n') : 0;
  return ends != 0 ? std::countr_zero(ends) : std::min(text.find('\n'), text.size());
}

// Removes the first line from `text`, and returns it without its line feed.
inline std::string_view TakeLine(std::string_view& text) {
  if (text.empty()) return text;
  const std::string_view line(text.data(), LineLength(text));
  text.remove_prefix(line.size());
  if (!text.empty()) text.remove_prefix(1);
  return line;
}

// The last line needs no line feed.
inline size_t CountLines(std::string_view text) {
  // A byte-wide count over a short stretch lets the compiler count sixteen bytes at a time.
  constexpr size_t kStretch = 240;
  size_t lines = text.empty() || text.back() == '\n' ? 0 : 1;
  for (size_t start = 0; start < text.size(); start += kStretch) {
    uint8_t count = 0;
    for (const char c : text.substr(start, kStretch)) count += static_cast<uint8_t>(c == '\n');
    lines += count;
  }
  return lines;
}

inline bool EqualsIgnoringCase(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, absl::ascii_tolower, absl::ascii_tolower);
}

inline bool HasLetters(std::string_view text) {
  return std::ranges::any_of(text, absl::ascii_isalpha);
}

inline bool IsDigits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, absl::ascii_isdigit);
}

// A user's text made fit for a one-line message: quoted, shortened, and valid UTF-8.
std::string Quote(std::string_view text);

}  // namespace tilebase
