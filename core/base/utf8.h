#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace tilebase {

// The bytes of the UTF-8 character that `text` starts with. 1 also for a byte that starts none.
inline size_t CharacterLength(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  const size_t length = std::countl_one(lead);
  if (length < 2 || length > 4 || length > text.size()) return 1;
  uint32_t code = lead & 0x7F >> length;
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80) return 1;
    code = code << 6 | (next & 0x3F);
  }
  const uint32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code >= least && code <= 0x10FFFF && !is_surrogate ? length : 1;
}

// Has `?` for each byte that is no part of a character. Protocol Buffers' strings must be so.
inline std::string ValidUtf8(std::string text) {
  for (size_t at = 0, length = 0; at < text.size(); at += length) {
    length = CharacterLength(std::string_view(text).substr(at));
    if (length == 1 && (text[at] & 0x80) != 0) text[at] = '?';
  }
  return text;
}

}  // namespace tilebase
