#pragma once

#include <array>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/puzzle/board.h"

namespace tilebase {

// The names of whole goals.
inline constexpr std::array<std::string_view, 3> kGoalNames = {"standard", "blank-first", "spiral"};
// A knight board with its colours exchanged. It takes the board, so only ParseProblem reads it.
inline constexpr std::string_view kSwapGoal = "swap";

// Whether `text` is meant as a name, known or not, and not as a board.
bool IsGoalName(std::string_view text);

// Tiles in reading order around a hole on the cell `hole`.
Board OrderedTiles(Puzzle puzzle, int hole);

// The goal that is assumed when none is given.
Board StandardGoal(Puzzle puzzle);

// The goal that `text` names or spells out, for boards of the size and kind of `puzzle`, which are
// not loose and slide single tiles. The goal's own puzzle may be loose. Empty text is the standard
// goal.
absl::StatusOr<Board> ParseGoal(std::string_view text, Puzzle puzzle);

// The same where there is no board yet, so that the goal may be any knight board.
absl::StatusOr<Board> ParseGoalOfDraw(std::string_view text, Puzzle size, Metric metric);

// Checks that `text` is a goal for some shape, before any board is known.
absl::Status CheckGoalText(std::string_view text);

}  // namespace tilebase
