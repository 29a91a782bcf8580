#include "core/puzzle/symmetry.h"

namespace tilebase {

std::vector<Symmetry> Symmetries(Puzzle from, Puzzle to) {
  constexpr int kFlipRows = 1;
  constexpr int kFlipColumns = 2;
  constexpr int kTranspose = 4;
  std::vector<Symmetry> symmetries;
  symmetries.reserve(8);
  for (int steps = 0; steps < 8; ++steps) {
    const bool transpose = (steps & kTranspose) != 0;
    if ((transpose ? from.columns : from.rows) != to.rows) continue;
    Symmetry& symmetry = symmetries.emplace_back();
    for (int row = 0; row < from.rows; ++row) {
      for (int column = 0; column < from.columns; ++column) {
        const int y = (steps & kFlipRows) != 0 ? from.rows - 1 - row : row;
        const int x = (steps & kFlipColumns) != 0 ? from.columns - 1 - column : column;
        symmetry[row * from.columns + column] = transpose ? x * to.columns + y : y * to.columns + x;
      }
    }
  }
  return symmetries;
}

std::vector<Symmetry> SymmetriesMatchingHoles(const Board& from, const Board& to) {
  std::vector<Symmetry> symmetries = Symmetries(from.puzzle, to.puzzle);
  std::erase_if(symmetries,
                [&](const Symmetry& symmetry) { return symmetry[from.hole] != to.hole; });
  return symmetries;
}

}  // namespace tilebase
