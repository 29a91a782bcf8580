#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace tilebase {

// One line of JSON with its strings and numbers, other than keys, left open. The lines of a file
// mostly differ only in those, and such a line is well formed and has the same keys, so matching
// it takes the place of parsing it.
class JsonTemplate {
 public:
  // Whether `line`, which its ending and a TextBuffer's padding follow, is like the one learned.
  // One with an escape or an exponent is not.
  bool Matches(std::string_view line);
  // Of the line that matched: a string or a number, by its place among them all.
  std::string_view value(size_t place) const { return parts_[place].value; }

  // Offers a well-formed line that did not match. Where lines keep differing, ever fewer are
  // learned. Returns whether this one was.
  bool Learn(std::string_view line);

 private:
  struct Part {
    std::string before;
    bool is_string;
    std::string_view value;
  };

  std::vector<Part> parts_;
  std::string end_;  // Empty until a line is learned.
  size_t misses_ = 0;
};

}  // namespace tilebase
