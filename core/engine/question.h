#pragma once

#include <optional>
#include <string_view>

#include "core/puzzle/board.h"
#include "core/puzzle/move_text.h"
#include "core/search/bounds.h"

namespace tilebase {

class Goal;

enum class Operation { kSolve, kHint, kCheck };

// What is asked of each board of a call.
struct Question {
  Operation operation = Operation::kSolve;
  Notation notation = Notation::kBlank;
  std::optional<int> effort;     // Fixes the work on a board that is too hard to prove.
  int max_moves = kInfinite;     // Solve.
  bool count = false;            // Solve: count the shortest solutions.
  bool all = false;              // Solve: list them.
  bool best = false;             // Hint: only the first best move.
  bool has_known_moves = false;  // Solve, hint: some problem may have them.
  bool credit = false;           // Check: say how far the moves got.
  bool steps = false;            // Check, with `credit`: and the distance after each.
  bool verdict_only = false;     // Check: spend the least effort on what the verdict does not need.
  bool stats = false;            // The caller wants each result's nodes and time.

  bool counts_or_lists() const { return count || all; }
};

// One board to ask it of.
struct Problem {
  Board board;
  const Goal* goal = nullptr;  // Of the board's puzzle. Null if there is no board to answer.
  std::string_view moves;      // The text that a check grades, or else a known solution.
};

}  // namespace tilebase
