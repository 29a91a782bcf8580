#include "core/base/text.h"

namespace tilebase {

std::string Quote(std::string_view text) {
  constexpr size_t kLongest = 40;
  std::string quoted = "'";
  for (size_t count = 0; count < kLongest && !text.empty(); ++count) {
    const std::string_view character = text.substr(0, CharacterLength(text));
    const bool is_printable = character.size() > 1 && character >= "\u00A0";
    quoted += is_printable ? std::string(character) : absl::CHexEscape(ToAbsl(character));
    text.remove_prefix(character.size());
  }
  return quoted + (text.empty() ? "'" : "...'");
}

}  // namespace tilebase
