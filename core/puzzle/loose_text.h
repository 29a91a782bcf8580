#pragma once

#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "core/puzzle/board.h"

// The boards that ParseBoard refuses, and that only a goal can vouch for. As there, a flat list has
// the shape `size` or is square, and an error leaves `board` unspecified.

namespace tilebase {

// Knights on up to 8x8 squares, with any number of holes. The full 5x5 with one is still kKnights.
absl::Status ParseAnyKnights(std::string_view text, std::optional<Puzzle> size, Board& board);

// Tiles with any numbers or letters, and `?`. A board with a `?` needs no blank.
absl::Status ParseLooseTiles(std::string_view text, std::optional<Puzzle> size, Board& board);

// Whichever it is. Knights are those with a `*`, and nothing but `0`, `1` and `-` beside.
absl::Status ParseLooseBoard(std::string_view text, std::optional<Puzzle> size, Board& board);

// Whether some tiles have letters, or look alike; so that a number does not name a move.
bool HasUnnumberedTiles(const Board& board);

// A board that is known to be of `puzzle`, under any rules.
absl::Status ParseBoardOf(Puzzle puzzle, std::string_view text, Board& board);

}  // namespace tilebase
