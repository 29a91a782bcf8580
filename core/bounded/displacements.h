#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>

#include "core/puzzle/board.h"
#include "core/puzzle/hole_graph.h"

namespace tilebase {

// What a cell holds, in terms that suit any size and goal: the rows and columns from a tile to its
// home, or the hole with the direction that it came in, or the border.
using Symbol = uint16_t;

inline constexpr int kSpan = 2 * kMaxSide - 1;  // How many displacements there are on one axis.
inline constexpr Symbol kFirstHole = kSpan * kSpan;
inline constexpr Symbol kBorder = kFirstHole + kTileDirections;
inline constexpr int kSymbols = kBorder + 1;

constexpr Symbol Displacement(int down, int right) { return kFirstHole / 2 + down * kSpan + right; }
constexpr int DownOf(Symbol tile) { return tile / kSpan - (kMaxSide - 1); }
constexpr int RightOf(Symbol tile) { return tile % kSpan - (kMaxSide - 1); }

// The hole's step in each direction, as in kTileMoves.
inline constexpr std::array<int, kTileDirections> kStepDown = {1, 0, 0, -1};
inline constexpr std::array<int, kTileDirections> kStepRight = {0, -1, 1, 0};

// What a tile's symbol gains when the hole steps onto it.
constexpr int SlideStep(int direction) {
  return kStepDown[direction] * kSpan + kStepRight[direction];
}

// How boards lie in an array of symbols, one after another. Each has a row of border before it, and
// a border before each of its rows, so every cell has eight neighbours. A cell's place is its
// index.
class SymbolLayout {
 public:
  static constexpr int kBlock = 16;   // A board's size is a multiple, so that it copies in blocks.
  static constexpr int kMargin = 48;  // The border at both ends of the array: over three rows.
  static constexpr int kMostPlaces = 128;
  static_assert((kMaxSide + 1) * (kMaxSide + 1) <= kMostPlaces);

  explicit SymbolLayout(Puzzle puzzle)
      : stride_(puzzle.columns + 1),
        size_(((puzzle.rows + 1) * stride_ + kBlock - 1) / kBlock * kBlock) {}

  int stride() const { return stride_; }
  int size() const { return size_; }
  int PlaceAt(int row, int column) const { return (row + 1) * stride_ + column + 1; }
  int PlaceOf(int cell) const { return PlaceAt(cell / (stride_ - 1), cell % (stride_ - 1)); }
  int Step(int direction) const { return kStepDown[direction] * stride_ + kStepRight[direction]; }

  // Over symbols that are all border.
  void Write(const Board& board, const Board& goal, Symbol* symbols) const {
    const auto homes = CellsOfTiles(goal);
    const int columns = board.puzzle.columns;
    for (int cell = 0; cell < board.puzzle.cells(); ++cell) {
      const int home = homes[board.cells[cell]];
      symbols[PlaceOf(cell)] =
          Displacement(home / columns - cell / columns, home % columns - cell % columns);
    }
    symbols[PlaceOf(board.hole)] = kFirstHole;
  }

 private:
  int stride_;
  int size_;
};

}  // namespace tilebase
