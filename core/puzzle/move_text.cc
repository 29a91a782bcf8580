#include "core/puzzle/move_text.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "core/puzzle/board_text.h"

namespace tilebase {
namespace {

constexpr std::array<char, 2> NameOfSquare(Puzzle puzzle, int cell) {
  return {static_cast<char>('a' + cell % puzzle.columns),
          static_cast<char>('0' + puzzle.rows - cell / puzzle.columns)};
}

char* WriteJump(std::array<char, 2> from, std::array<char, 2> to, char* out) {
  std::memcpy(out, &from, 2);
  std::memcpy(out + 2, &to, 2);
  out[4] = ' ';
  return out + kLongestMoveText;
}

char* WriteJumps(int hole, std::string_view path, char* out) {
  static constexpr auto kNames = [] {
    std::array<std::array<char, 2>, kKnightCells> names{};
    for (int cell = 0; cell < kKnightCells; ++cell) names[cell] = NameOfSquare(kKnights, cell);
    return names;
  }();
  for (const uint8_t from : path)
    out = WriteJump(kNames[from], kNames[std::exchange(hole, from)], out);
  return out;
}

// Each move as the squares or the number of its piece, and a space.
char* WritePieces(Board board, std::string_view path, char* out) {
  const Puzzle puzzle = board.puzzle;
  const HoleGraph& graph = HoleGraph::Of(puzzle);
  for (const Move move : path) {
    const int cell = graph.CellMoved(board, move);
    if (puzzle.jumps()) {
      const auto [upper, lower] = graph.SquaresOf(move);
      out = WriteJump(NameOfSquare(puzzle, cell), NameOfSquare(puzzle, upper + lower - cell), out);
    } else {
      out = WriteTile(board.cells[cell], out);
      *out++ = ' ';
    }
    graph.Play(board, move);
  }
  return out;
}

char* WriteRuns(std::string_view row_slides, Notation notation, char* out) {
  for (const Move move : row_slides) {
    const int direction = DirectionOfRowSlide(move);
    *out++ = kTileMoves[NamesTile(notation) ? kTileDirections - 1 - direction : direction];
    if (TilesOfRowSlide(move) > 1) *out++ = static_cast<char>('0' + TilesOfRowSlide(move));
  }
  return out;
}

}  // namespace

std::string SquareName(Puzzle puzzle, int cell) { return {NameOfSquare(puzzle, cell).data(), 2}; }

int SquareNamed(Puzzle puzzle, std::string_view name) {
  if (name.size() != 2) return -1;
  const int column = absl::ascii_tolower(name[0]) - 'a';
  const int row = puzzle.rows - (name[1] - '0');
  const bool exists = column >= 0 && column < puzzle.columns && row >= 0 && row < puzzle.rows;
  return exists ? row * puzzle.columns + column : -1;
}

char* WriteMoveByMove(const Board& start, std::string_view path, Notation notation, char* out) {
  if (path.empty()) return out;
  if (start.puzzle.motion == Motion::kJump) return WriteJumps(start.hole, path, out) - 1;
  if (start.puzzle.jumps() || notation == Notation::kNumbers)
    return WritePieces(start, path, out) - 1;
  return start.puzzle.slides_rows() ? WriteRuns(path, notation, out)
                                    : WriteRuns(JoinIntoRowSlides(path), notation, out);
}

std::string FormatMoves(const Board& start, std::string_view path, Notation notation) {
  TextBuffer padded;
  padded += path;
  TextBuffer text;
  text.EndAt(WriteMoves(start, padded.view(), notation, text.Room(path.size() * kLongestMoveText)));
  return std::string(text.view());
}

}  // namespace tilebase
