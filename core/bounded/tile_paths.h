#pragma once

#include <string_view>

#include "core/puzzle/hole_graph.h"

namespace tilebase {

// The tile moves that undo `path`.
inline Path Undoing(std::string_view path) {
  Path undoing(path.rbegin(), path.rend());
  for (Move& move : undoing) move = move == 'd' ? 'u' : move == 'u' ? 'd' : move == 'l' ? 'r' : 'l';
  return undoing;
}

// A board of tiles, with the moves that it has made.
struct Walker {
  Board board;
  Path path;

  void Play(std::string_view moves) {
    const HoleGraph& graph = HoleGraph::Of(board.puzzle);
    for (const Move move : moves) {
      graph.Play(board, move);
      const bool undoes_last = !path.empty() && Undoing({&move, 1})[0] == path.back();
      undoes_last ? path.pop_back() : path.push_back(move);
    }
  }

  // Along its column, and then its row.
  void TakeHoleTo(int cell) {
    const int columns = board.puzzle.columns;
    while (board.hole / columns != cell / columns) Play(board.hole < cell ? "d" : "u");
    while (board.hole != cell) Play(board.hole < cell ? "r" : "l");
  }
};

}  // namespace tilebase
