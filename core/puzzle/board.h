#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "core/puzzle/puzzle.h"

namespace tilebase {

// What a cell holds: the hole, a tile's number, or a knight's colour.
inline constexpr uint8_t kHole = 0;
inline constexpr uint8_t kWhite = 1;
inline constexpr uint8_t kBlack = 2;
inline constexpr uint8_t kMissing = 3;  // A knight board has no such square.
// Of loose pieces: a tile that has a letter, and in a goal, a cell where anything may stand.
inline constexpr uint8_t kLetterA = kMaxCells + 1;
inline constexpr uint8_t kAnything = kLetterA + 26;
inline constexpr int kPieceValues = kAnything + 1;

// A position of any puzzle. Cells are numbered row by row from the top left; those past
// `puzzle.cells()` mean nothing.
struct Board {
  Puzzle puzzle;
  uint8_t hole = 0;  // Means nothing where there may be several, or in a goal that leaves it open.
  std::array<uint8_t, kMaxCells> cells{};

  std::span<const uint8_t> used() const { return {cells.data(), cells.data() + puzzle.cells()}; }

  // Swaps the hole with the piece on `cell`.
  void MoveHole(int cell) {
    cells[hole] = cells[cell];
    cells[cell] = kHole;
    hole = cell;
  }

  friend bool operator==(const Board& a, const Board& b) {
    return a.puzzle == b.puzzle && std::ranges::equal(a.used(), b.used());
  }

  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const Board& board) {
    return Hash::combine_contiguous(std::move(hash), board.cells.data(), board.puzzle.cells());
  }
};

// The cell that each tile stands on, indexed by tile.
inline std::array<uint8_t, kMaxCells> CellsOfTiles(const Board& board) {
  std::array<uint8_t, kMaxCells> cell_of{};
  for (int cell = 0; cell < board.puzzle.cells(); ++cell) cell_of[board.cells[cell]] = cell;
  return cell_of;
}

// The squares of the black knights, a bit each.
inline uint32_t BlackSquares(const Board& board) {
  uint32_t black = 0;
  for (int cell = 0; cell < kKnightCells; ++cell) {
    black |= static_cast<uint32_t>(board.cells[cell] == kBlack) << cell;
  }
  return black;
}

// The same for any piece, on any knight board.
inline uint64_t SquaresWith(const Board& board, uint8_t piece) {
  uint64_t squares = 0;
  for (int cell = 0; cell < board.puzzle.cells(); ++cell)
    squares |= static_cast<uint64_t>(board.cells[cell] == piece) << cell;
  return squares;
}

inline Board KnightBoard(uint32_t black, int hole) {
  Board board{kKnights, static_cast<uint8_t>(hole)};
  for (int cell = 0; cell < kKnightCells; ++cell) {
    board.cells[cell] = (black >> cell & 1) != 0 ? kBlack : kWhite;
  }
  board.cells[hole] = kHole;
  return board;
}

}  // namespace tilebase
