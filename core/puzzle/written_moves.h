#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/puzzle/hole_graph.h"

// The move grammar of docs/cli.md. It needs no board.

namespace tilebase {

struct WrittenMove {
  static constexpr int8_t kNone = -1;

  int8_t piece = kNone;  // A tile's number, or the square that a knight leaves.
  int8_t way = kNone;    // A direction, or the square that a knight lands on.
  uint8_t times = 1;
  bool names_blank = false;  // The way is the blank's, whatever the notation.
};

// What was read of someone's moves. It has one of three forms.
struct WrittenMoves {
  size_t size() const;
  // Adds what `next` has, after moves that were all read.
  void Append(const WrittenMoves& next);

  std::string_view letters;  // The text itself, if it has only u, d, l and r.
  std::vector<WrittenMove> moves;
  std::vector<Board> boards;  // After each move; the start may come first.
  std::string fault;          // Why no more could be read; empty if all was.
  std::string_view unread;    // From the word that has the fault.
};

// The direction of u, d, l or r, in either case; or else a negative number.
inline int DirectionOfLetter(char letter) {
  static constexpr auto kDirections = [] {
    std::array<int8_t, 256> directions{};
    directions.fill(WrittenMove::kNone);
    for (int8_t direction = 0; direction < kTileDirections; ++direction)
      directions[kTileMoves[direction]] = directions[kTileMoves[direction] - 'a' + 'A'] = direction;
    return directions;
  }();
  return kDirections[static_cast<uint8_t>(letter)];
}
std::string_view WordOf(int direction);

WrittenMoves ReadMoves(std::string_view text, Puzzle puzzle);

// The first `most` of the letters or the moves, in a plain spelling that ReadMoves reads back.
void AppendSpelling(const WrittenMoves& written, Puzzle puzzle, size_t most, std::string& text);

// How many moves `text` has, for any puzzle; nothing if it is not all moves.
std::optional<int> CountWrittenMoves(std::string_view text);

}  // namespace tilebase
