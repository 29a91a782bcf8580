#include "core/puzzle/loose_goal.h"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "core/puzzle/goal.h"
#include "core/puzzle/solvable.h"

namespace tilebase {
namespace {

// Cells by the piece on them, and then in order.
std::vector<uint8_t> CellsByPiece(const Board& board) {
  std::vector<uint8_t> cells(board.puzzle.cells());
  for (size_t cell = 0; cell < cells.size(); ++cell) cells[cell] = cell;
  std::ranges::sort(cells, {}, [&](uint8_t cell) { return std::pair(board.cells[cell], cell); });
  return cells;
}

// `home_of` has the cell that each cell's piece is to reach.
std::optional<Numbering> NumberIfSolvable(const Board& board,
                                          const std::array<uint8_t, kMaxCells>& home_of) {
  Puzzle puzzle = board.puzzle;
  puzzle.pieces = Pieces::kNumbered;
  const Board goal = OrderedTiles(puzzle, home_of[board.hole]);
  Board numbered{puzzle, board.hole};
  for (int cell = 0; cell < puzzle.cells(); ++cell)
    numbered.cells[cell] = goal.cells[home_of[cell]];
  return IsSolvable(numbered, goal) ? std::optional(Numbering{numbered, goal.hole}) : std::nullopt;
}

// Pairs the nearest first. Open cells take what the named ones leave.
std::array<uint8_t, kMaxCells> NearHomes(const Board& board, const Board& goal, int goal_hole) {
  const Puzzle puzzle = board.puzzle;
  std::array<uint8_t, kMaxCells> home_of;
  home_of.fill(kMaxCells);
  std::array<bool, kMaxCells> is_taken{};
  is_taken[home_of[board.hole] = goal_hole] = true;
  for (const bool open : {false, true}) {
    for (int steps = 0; steps < puzzle.rows + puzzle.columns; ++steps) {
      for (int home = 0; home < puzzle.cells(); ++home) {
        for (int cell = 0; cell < puzzle.cells() && !is_taken[home]; ++cell) {
          if (home_of[cell] == kMaxCells &&
              goal.cells[home] == (open ? kAnything : board.cells[cell]) &&
              puzzle.StepsBetween(cell, home) == steps)
            is_taken[home_of[cell] = home] = true;
        }
      }
    }
  }
  return home_of;
}

}  // namespace

Census CensusOf(const Board& board) {
  Census census{};
  for (const uint8_t piece : board.used()) ++census[piece];
  return census;
}

Board SomeBoardAt(const Board& goal) {
  const Census named = CensusOf(goal);
  Board board = goal;
  int tile = 0;
  int open = named[kAnything];
  for (int cell = 0; open > 0; ++cell) {
    if (goal.cells[cell] != kAnything) continue;
    while (named[++tile] > 0) continue;
    board.cells[cell] = --open > 0 || named[kHole] > 0 ? tile : kHole;
    if (board.cells[cell] == kHole) board.hole = cell;
  }
  return board;
}

bool ForEachCompletion(const Board& board, const Board& goal, BoardTaker visit) {
  const Census named = CensusOf(goal);
  const Census held = CensusOf(board);
  std::vector<uint8_t> spare;
  for (uint8_t piece = 0; piece < kAnything; ++piece)
    spare.insert(spare.end(), held[piece] - named[piece], piece);
  Board completion = goal;
  do {
    auto piece = spare.begin();
    for (int cell = 0; cell < goal.puzzle.cells(); ++cell) {
      if (goal.cells[cell] == kAnything) completion.cells[cell] = *piece++;
      if (completion.cells[cell] == kHole) completion.hole = cell;
    }
    if (!visit(completion)) return false;
  } while (std::ranges::next_permutation(spare).found);
  return true;
}

void ForEachNumbering(const Board& board, const Board& goal,
                      absl::FunctionRef<void(const Numbering&)> visit) {
  const Census held = CensusOf(board);
  const std::vector<uint8_t> cells = CellsByPiece(board);
  ForEachCompletion(board, goal, [&](const Board& completion) {
    std::vector<uint8_t> homes = CellsByPiece(completion);
    // Like an odometer, with the order of each piece's homes for a digit.
    for (auto digit = homes.begin(); digit != homes.end();) {
      std::array<uint8_t, kMaxCells> home_of{};
      for (size_t i = 0; i < cells.size(); ++i) home_of[cells[i]] = homes[i];
      if (const std::optional<Numbering> numbering = NumberIfSolvable(board, home_of))
        visit(*numbering);
      for (digit = homes.begin(); digit != homes.end(); digit += held[completion.cells[*digit]]) {
        if (std::next_permutation(digit, digit + held[completion.cells[*digit]])) break;
      }
    }
    return true;
  });
}

Numbering NearNumbering(const Board& board, const Board& goal) {
  const int cells = board.puzzle.cells();
  const uint8_t for_hole = CensusOf(goal)[kHole] > 0 ? kHole : kAnything;
  std::vector<uint8_t> holes = CellsByPiece(goal);
  std::erase_if(holes, [&](uint8_t cell) { return goal.cells[cell] != for_hole; });
  // Goals are solved from the top left, so the hole is least in the way at the far end.
  std::ranges::reverse(holes);
  for (const int goal_hole : holes) {
    std::array<uint8_t, kMaxCells> home_of = NearHomes(board, goal, goal_hole);
    if (const std::optional<Numbering> numbering = NumberIfSolvable(board, home_of))
      return *numbering;
    // The two nearest tiles that can trade homes mend the parity.
    std::optional<std::array<int, 3>> trade;
    for (int one = 0; one < cells; ++one) {
      for (int other = 0; other < one; ++other) {
        const bool may_trade = board.cells[one] == board.cells[other] ||
                               goal.cells[home_of[one]] == goal.cells[home_of[other]];
        const std::array pair = {board.puzzle.StepsBetween(home_of[one], home_of[other]), one,
                                 other};
        if (may_trade && one != board.hole && other != board.hole)
          trade = std::min(trade.value_or(pair), pair);
      }
    }
    if (!trade) continue;
    std::swap(home_of[(*trade)[1]], home_of[(*trade)[2]]);
    return NumberIfSolvable(board, home_of).value();
  }
  throw std::logic_error("a solvable board has no numbering");
}

}  // namespace tilebase
