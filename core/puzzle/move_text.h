#pragma once

#include <string>
#include <string_view>

#include "core/base/cpu.h"
#include "core/base/text_buffer.h"
#include "core/puzzle/board.h"
#include "core/puzzle/hole_graph.h"

namespace tilebase {

// How tile moves are written. Knight moves are always from-square and to-square.
enum class Notation {
  kBlank,      // udlr, the way the blank goes
  kTile,       // udlr, the way the tile goes
  kNumbers,    // the numbers of the tiles that move
  kBlankRuns,  // kBlank with run lengths, as in r2dl3; row slides always have them
  kTileRuns,   // kTile with run lengths
};

constexpr bool NamesTile(Notation notation) {
  return notation == Notation::kTile || notation == Notation::kTileRuns;
}

// The most text that one move takes.
inline constexpr size_t kLongestMoveText = 5;

// Writes `path`, which is legal from `start`, at `out`, and returns where it ends. Not for single
// slides in kBlank or kTile.
char* WriteMoveByMove(const Board& start, std::string_view path, Notation notation, char* out);

// The same, with letters copied in bulk. `path` and `out` have a TextBuffer's padding after them.
inline char* WriteMoves(const Board& start, std::string_view path, Notation notation, char* out) {
  if (start.puzzle.motion != Motion::kSlide || notation > Notation::kTile)
    return WriteMoveByMove(start, path, notation, out);
  if (notation == Notation::kBlank) return TextBuffer::CopyPadded(path, out);
  // The tile goes the opposite way to the blank. Whole blocks of letters are swapped at once.
  size_t done = 0;
  do {
    for (size_t half = 0; half < TextBuffer::kPadding / sizeof(Bytes16); ++half) {
      const Bytes16 moves = LoadBytes16(path.data() + done);
      const Bytes16 vertical = (moves == 'd') | (moves == 'u');
      const Bytes16 opposite = moves ^ ((vertical & ('d' ^ 'u')) | (~vertical & ('l' ^ 'r')));
      std::memcpy(out + done, &opposite, sizeof opposite);
      done += sizeof opposite;
    }
  } while (done < path.size());
  return out + path.size();
}

std::string FormatMoves(const Board& start, std::string_view path, Notation notation);

// A knight's square, as in `c4`. The cell is negative if there is no such square.
std::string SquareName(Puzzle puzzle, int cell);
int SquareNamed(Puzzle puzzle, std::string_view name);

}  // namespace tilebase
