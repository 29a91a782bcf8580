#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "client/input/plain_rows.h"

namespace tilebase {

// The layout of boards with repeated tiles, letters, or knights on any squares. Nearly any rows
// make such a board, so their content cannot show where one ends: its goal's shape does, or else an
// empty line or a label.
class LooseGrids {
 public:
  // The rows at the front of a queue that make a board.
  struct Grid {
    size_t rows = 1;
    const char* fault = "";
    bool may_be_several = false;
  };

  // Nothing if the goal allows only the usual boards.
  static std::optional<LooseGrids> For(std::string_view goal, std::optional<Puzzle> size);

  // Where the goal is yet to be read: the grid at the front, if only such a goal could allow it,
  // and one `is_expected` or follows under a label.
  static std::optional<Grid> BeforeItsGoal(RowQueue& rows, bool is_expected);

  // Whether a row may look like a label.
  bool has_letters() const { return !has_knights_; }

  Grid Next(RowQueue& rows) const;

 private:
  LooseGrids(std::optional<Puzzle> shape, bool has_knights)
      : shape_(shape), has_knights_(has_knights) {}

  bool IsWhole(const Row& row) const;

  std::optional<Puzzle> shape_;
  bool has_knights_;
};

}  // namespace tilebase
