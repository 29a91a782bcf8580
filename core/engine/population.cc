#include "core/engine/population.h"

#include <algorithm>
#include <numeric>

#include "core/base/seeded.h"
#include "core/puzzle/rank.h"
#include "core/puzzle/solvable.h"

namespace tilebase {
namespace {

constexpr int kKnightsOnBoard = kKnightCells - 1;
constexpr uint64_t kLargestSize = uint64_t{1} << 62;

}  // namespace

Population::Population(const Board& goal, bool solvable) : goal_(goal), solvable_(solvable) {
  const int cells = goal.puzzle.cells();
  if (goal.puzzle.coloured()) {
    for (int black = 0; black <= kKnightsOnBoard; ++black) {
      if (Admits(black)) size_ += kKnightCells * Binomial(kKnightsOnBoard, black);
    }
  } else if (goal.puzzle.is_line()) {
    size_ = cells * (solvable ? 1 : Factorial(cells - 1) - 1);
  } else {
    // Parity settles the order of the last two tiles.
    for (size_ = 1; numbered_tiles_ < cells - 2 && size_ <= kLargestSize / cells;
         ++numbered_tiles_) {
      size_ *= cells - numbered_tiles_;
    }
  }
}

bool Population::Admits(int black_knights) const {
  return (black_knights == std::ranges::count(goal_.used(), kBlack)) == solvable_;
}

Board Population::At(uint64_t number, uint64_t key) const {
  if (goal_.puzzle.coloured()) return KnightsAt(number);
  return goal_.puzzle.is_line() ? LineAt(number) : TilesAt(number, key);
}

Board Population::KnightsAt(uint64_t number) const {
  const int hole = static_cast<int>(number % kKnightCells);
  number /= kKnightCells;
  for (int black = 0;; ++black) {
    const uint64_t boards = Admits(black) ? Binomial(kKnightsOnBoard, black) : 0;
    if (number < boards) {
      return KnightBoard(InsertBit(UnrankCombination(number, kKnightsOnBoard, black), hole), hole);
    }
    number -= boards;
  }
}

// Only the goal's own order of tiles, which has rank 0, is solvable.
Board Population::LineAt(uint64_t number) const {
  const int cells = goal_.puzzle.cells();
  const Permutation order = UnrankPermutation(number / cells + (solvable_ ? 0 : 1), cells - 1);
  Board board{goal_.puzzle, static_cast<uint8_t>(number % cells)};
  for (int place = 0; place < cells - 1; ++place) {
    const int home = ItemAt(order, place);
    board.cells[place + static_cast<int>(place >= board.hole)] =
        goal_.cells[home + static_cast<int>(home >= goal_.hole)];
  }
  return board;
}

// A Fisher-Yates shuffle of the cells, whose first choices are the digits of `number`.
Board Population::TilesAt(uint64_t number, uint64_t key) const {
  const int cells = goal_.puzzle.cells();
  SeededRandom random(key, number);
  std::array<uint8_t, kMaxCells> cell_of;
  std::iota(cell_of.begin(), cell_of.end(), 0);
  Board board{goal_.puzzle};
  for (int tile = 0; tile < cells; ++tile) {
    const uint64_t choices = cells - tile;
    const uint64_t choice = tile < numbered_tiles_
                                ? std::exchange(number, number / choices) % choices
                                : random.Below(choices);
    std::swap(cell_of[tile], cell_of[tile + choice]);
    board.cells[cell_of[tile]] = tile;
  }
  board.hole = cell_of[kHole];
  if (IsSolvable(board, goal_) != solvable_) {
    std::swap(board.cells[cell_of[cells - 1]], board.cells[cell_of[cells - 2]]);
  }
  return board;
}

}  // namespace tilebase
