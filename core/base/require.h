#pragma once

#include <stdexcept>

namespace tilebase {

// Checks a limit of the code itself, such as a packed field's width, that no input can break.
inline void Require(bool holds, const char* limit) {
  if (!holds) throw std::logic_error(limit);
}

}  // namespace tilebase
