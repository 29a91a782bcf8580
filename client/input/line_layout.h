#pragma once

#include <optional>
#include <string_view>

#include "client/input/plain_rows.h"

namespace tilebase {

// What stands around the board on each line of a list: an id before it, and numbers after it, such
// as its known length.
struct LineLayout {
  struct Parts {
    std::string_view id;
    std::string_view board;
    std::string_view numbers;
  };

  Parts Split(std::string_view line) const;
  bool is_bare() const { return !has_id && numbers == 0; }

  bool has_id = false;
  int numbers = 0;
};

// Whether some layout finds a valid board in `line`.
bool HoldsBoard(std::string_view line);

// The layout of the front row, which is no board by itself. Bare if there is none, or more than
// one.
LineLayout LayoutOfRow(RowQueue& rows, std::optional<Puzzle> size);

}  // namespace tilebase
