#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace tilebase {

inline constexpr int kMaxSide = 10;
inline constexpr int kMaxCells = kMaxSide * kMaxSide;
inline constexpr int kMaxKnightSide = 8;

// How a piece gets to a hole. It settles the graph, and how moves are written.
enum class Motion : uint8_t {
  kSlide,
  kRowSlide,       // Any part of the hole's row or column slides in one move.
  kJump,           // Into the one hole of the full 5x5.
  kJumpToAnyHole,  // On any other knight board.
};

// Which pieces are alike. It settles what is solvable, and how boards are written and numbered.
enum class Pieces : uint8_t {
  kNumbered,  // None.
  kColoured,  // Those of one colour.
  kLoose,     // Those with one label. The goal may leave cells open, too.
};

// Whether sliding several tiles at once counts as one move. It makes no difference to knights.
enum class Metric : uint8_t { kSingle, kMulti };

// The rules of play, and the size of the board.
struct Puzzle {
  uint8_t rows = 0;
  uint8_t columns = 0;
  Motion motion = Motion::kSlide;
  Pieces pieces = Pieces::kNumbered;

  static constexpr Puzzle Tiles(int rows, int columns) {
    return {static_cast<uint8_t>(rows), static_cast<uint8_t>(columns)};
  }
  static constexpr Puzzle AnyKnights(int rows, int columns) {
    return {static_cast<uint8_t>(rows), static_cast<uint8_t>(columns), Motion::kJumpToAnyHole,
            Pieces::kColoured};
  }

  constexpr Puzzle In(Metric metric) const {
    if (jumps()) return *this;
    return {rows, columns, metric == Metric::kMulti ? Motion::kRowSlide : Motion::kSlide, pieces};
  }

  constexpr int cells() const { return rows * columns; }
  constexpr bool jumps() const { return motion >= Motion::kJump; }
  constexpr bool slides_rows() const { return motion == Motion::kRowSlide; }
  constexpr bool has_any_holes() const { return motion == Motion::kJumpToAnyHole; }
  constexpr bool coloured() const { return pieces == Pieces::kColoured; }
  constexpr bool loose() const { return pieces == Pieces::kLoose; }
  constexpr bool has_other_rules() const { return slides_rows() || has_any_holes() || loose(); }
  // Whether every move changes the distance. If not, one may also leave it as it is.
  constexpr bool has_parity() const { return !slides_rows() && !loose(); }
  // Whether the size and the pieces alone say what its boards are.
  constexpr bool has_fixed_pieces() const { return !has_any_holes() && !loose(); }
  // Along rows and columns.
  constexpr int StepsBetween(int cell, int other) const {
    const int down = cell / columns - other / columns;
    const int right = cell % columns - other % columns;
    return std::max(down, -down) + std::max(right, -right);
  }
  // On a single row or column, tiles cannot pass each other.
  constexpr bool is_line() const { return rows == 1 || columns == 1; }

  // Tells all puzzles apart, in one comparison.
  constexpr uint32_t key() const { return std::bit_cast<uint32_t>(*this); }
  friend constexpr bool operator==(Puzzle a, Puzzle b) { return a.key() == b.key(); }
};

inline constexpr Puzzle kEightPuzzle = Puzzle::Tiles(3, 3);
inline constexpr Puzzle kFifteenPuzzle = Puzzle::Tiles(4, 4);
inline constexpr Puzzle kKnights = {5, 5, Motion::kJump, Pieces::kColoured};
inline constexpr int kKnightCells = kKnights.cells();

}  // namespace tilebase
