#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/puzzle/move_text.h"
#include "core/puzzle/written_moves.h"

namespace tilebase {

// Where someone's written moves lead.
struct Replay {
  Board end;          // The board after the last legal move.
  int length = 0;     // How many moves were legal.
  std::string fault;  // Why move `length + 1` cannot be read or made; empty if all were legal.
  bool breaks_rules = false;  // That move was read.
};

// Bare directions name the tile's motion only where NamesTile. Adds the legal moves to `path`, if
// given.
Replay ReplayMoves(const Board& start, const WrittenMoves& written, Notation notation,
                   Path* path = nullptr);

inline Replay ReplayMoves(const Board& start, std::string_view text, Notation notation,
                          Path* path = nullptr) {
  return ReplayMoves(start, ReadMoves(text, start.puzzle), notation, path);
}

// The moves of `text`, if they are legal and lead from `start` to `goal`.
std::optional<Path> SolutionIn(const Board& start, const Board& goal, std::string_view text,
                               Notation notation);

// The board after each move of `path`, which is legal from `start`.
std::vector<Board> BoardsAlong(Board start, std::string_view path);

}  // namespace tilebase
