#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "core/puzzle/board.h"

// Goals whose tiles may be alike, and whose cells may be open to anything. The functions that take
// a board need it to have every piece that the goal names.

namespace tilebase {

// How many of each piece there are.
using Census = std::array<uint8_t, kPieceValues>;
Census CensusOf(const Board& board);

inline bool MeetsGoal(const uint8_t* cells, const Board& goal) {
  return std::equal(
      goal.used().begin(), goal.used().end(), cells,
      [](uint8_t wanted, uint8_t piece) { return piece == wanted || wanted == kAnything; });
}

// For any puzzle.
inline bool MeetsGoal(const Board& board, const Board& goal) {
  return goal.puzzle.loose() ? MeetsGoal(board.cells.data(), goal) : board == goal;
}

// A board that meets any goal. Open cells get the least numbers that it does not name, in order.
Board SomeBoardAt(const Board& goal);

// Takes a board, and returns whether it wants more.
using BoardTaker = absl::FunctionRef<bool(const Board&)>;

// Visits each board of the same pieces as `board` that meets `goal`. Returns false if stopped.
bool ForEachCompletion(const Board& board, const Board& goal, BoardTaker visit);

// A board of numbered tiles, whose goal has them in order around a hole on `goal_hole`. Moves that
// solve it also solve the loose board that it stands for.
struct Numbering {
  Board board;
  int goal_hole;
};

// Visits all that are solvable. Each solution of `board` solves exactly one.
void ForEachNumbering(const Board& board, const Board& goal,
                      absl::FunctionRef<void(const Numbering&)> visit);

// A solvable one that sends each tile to a home nearby. There is one, and the board is not a line.
Numbering NearNumbering(const Board& board, const Board& goal);

}  // namespace tilebase
