#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "core/puzzle/board.h"

namespace tilebase {

// One move. By the puzzle's Motion, it is:
//   kSlide          the letter of the blank's motion
//   kRowSlide       that direction, above four bits for the number of tiles
//   kJump           the square that the knight leaves
//   kJumpToAnyHole  the upper of the two squares, above two bits for the way down to the other
using Move = char;
using Path = std::string;

inline constexpr int kTileDirections = 4;
inline constexpr int kKnightDirections = 8;
inline constexpr std::array<Move, kTileDirections> kTileMoves = {'d', 'l', 'r', 'u'};

constexpr int DirectionOfSlide(Move move) {
  return static_cast<int>(move > 'd') + static_cast<int>(move > 'l') + static_cast<int>(move > 'r');
}

constexpr Move RowSlide(int direction, int tiles) {
  return static_cast<Move>(direction << 4 | tiles);
}
constexpr int DirectionOfRowSlide(Move move) { return move >> 4; }
constexpr int TilesOfRowSlide(Move move) { return move & 15; }
// The row slides that make the same single slides as `slides`, which has no move undone at once.
Path JoinIntoRowSlides(std::string_view slides);

// Where a hole can go from each cell. Directions are numbered in the alphabetical order of the
// moves as they are written, which is how every method finds the alphabetically first solution.
// Directions `d` and `directions() - 1 - d` undo each other.
class HoleGraph {
 public:
  static constexpr int kOffBoard = -1;

  // Lives as long as the program. Thread-safe.
  static const HoleGraph& Of(Puzzle puzzle);

  int directions() const { return puzzle_.jumps() ? kKnightDirections : kTileDirections; }
  int Neighbour(int cell, int direction) const { return neighbours_[cell][direction]; }
  // The move of a hole on `cell` to that neighbour.
  Move MoveOf(int cell, int direction) const {
    if (puzzle_.motion == Motion::kSlide) return kTileMoves[direction];
    if (puzzle_.motion == Motion::kJump) return static_cast<Move>(Neighbour(cell, direction));
    if (puzzle_.slides_rows()) return RowSlide(direction, 1);
    // The even directions lead down.
    return static_cast<Move>(direction % 2 == 0
                                 ? cell << 2 | direction / 2
                                 : Neighbour(cell, direction) << 2 | (7 - direction) / 2);
  }
  // The two squares of a kJumpToAnyHole, the upper first.
  std::pair<int, int> SquaresOf(Move move) const {
    const int upper = static_cast<uint8_t>(move) >> 2;
    return {upper, Neighbour(upper, 2 * (move & 3))};
  }
  // The cell of the piece that the legal move `move` moves; of several, the farthest from the hole.
  int CellMoved(const Board& board, Move move) const;

  // Makes a legal move.
  void Play(Board& board, Move move) const {
    if (puzzle_.motion != Motion::kSlide) return PlayOther(board, move);
    board.MoveHole(Neighbour(board.hole, DirectionOfSlide(move)));
  }

  // Calls `visit(move, neighbour)` for each move of a lone hole on `cell`, in alphabetical order.
  template <class Visit>
  void ForEachMove(int cell, Visit visit) const {
    for (int direction = 0; direction < directions(); ++direction) {
      Move move = MoveOf(cell, direction);
      for (int next = Neighbour(cell, direction); next != kOffBoard;
           next = puzzle_.slides_rows() ? Neighbour(next, direction) : kOffBoard) {
        visit(move++, next);
      }
    }
  }

  // Calls `visit(move, from, to)` for each jump from one of `knights` to one of `holes`, which have
  // a bit for each square, in alphabetical order.
  template <class Visit>
  void ForEachJump(uint64_t knights, uint64_t holes, Visit visit) const {
    for (int file = 0; file < puzzle_.columns; ++file) {
      for (int from = puzzle_.cells() - puzzle_.columns + file; from >= 0;
           from -= puzzle_.columns) {
        for (int way = 0; (knights >> from & 1) != 0 && way < kKnightDirections; ++way) {
          const int to = Neighbour(from, way);
          if (to != kOffBoard && (holes >> to & 1) != 0) visit(MoveOf(from, way), from, to);
        }
      }
    }
  }

  // Calls `visit(move)` for each legal move of any board, in alphabetical order.
  template <class Visit>
  void ForEachMoveOn(const Board& board, Visit visit) const {
    if (!puzzle_.has_any_holes())
      return ForEachMove(board.hole, [&](Move move, int) { visit(move); });
    ForEachJump(SquaresWith(board, kWhite) | SquaresWith(board, kBlack), SquaresWith(board, kHole),
                [&](Move move, int, int) { visit(move); });
  }

 private:
  explicit HoleGraph(Puzzle puzzle);
  void PlayOther(Board& board, Move move) const;

  Puzzle puzzle_;
  std::array<std::array<int16_t, kKnightDirections>, kMaxCells> neighbours_{};
};

}  // namespace tilebase
