#pragma once

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "core/puzzle/board_words.h"
#include "core/puzzle/puzzle.h"

// The shape of a written board, for the readers of its cells.

namespace tilebase {

template <class... Parts>
absl::Status Invalid(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

absl::Status WrongShape(Puzzle found, Puzzle expected);

// Moves a size that starts `text`, as in `2x3: `, into `size`.
absl::Status TakeOwnSize(std::string_view& text, std::optional<Puzzle>& size);

// Each word is a cell. A flat list has the shape `size`, or is square.
absl::StatusOr<Puzzle> ShapeOfTiles(const BoardWords& split, std::optional<Puzzle> size);

}  // namespace tilebase
