#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/puzzle/board.h"
#include "core/puzzle/common_spellings.h"

namespace tilebase {

// Reads `3x4` or `knights`.
absl::StatusOr<Puzzle> ParsePuzzle(std::string_view text);
std::string PuzzleName(Puzzle puzzle);

// Reads a board in any spelling that docs/input.md lists. A flat list of tiles has the shape
// `size`, or is square. An error names the cause, and leaves `board` unspecified.
absl::Status ParseBoard(std::string_view text, std::optional<Puzzle> size, Board& board);

// Writes a tile's number or letter, or `?`, and returns where that ends.
inline char* WriteTile(uint8_t tile, char* out) {
  if (tile >= kLetterA) {
    *out++ = tile == kAnything ? '?' : static_cast<char>('A' + tile - kLetterA);
    return out;
  }
  if (tile >= 10) *out++ = static_cast<char>('0' + tile / 10);
  *out++ = static_cast<char>('0' + tile % 10);
  return out;
}
std::string TileName(uint8_t tile);

// Writes `8 6 7/2 5 4/3 0 1` or `11111/01111/00*11/00001/00000`, which is read back as it was.
void AppendBoard(const Board& board, std::string& text);
std::string FormatBoard(const Board& board);

}  // namespace tilebase
