#pragma once

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "core/puzzle/board.h"

namespace tilebase {

struct ProblemTexts {
  std::string_view board;
  std::string_view goal;
  std::optional<Puzzle> size;
  Metric metric = Metric::kSingle;
};

// Reads a board together with its goal, which settles the rules: only under a goal that calls for
// it may a board have repeated tiles, or knights on other squares. Returns the goal, of the same
// puzzle. An error names the cause, and leaves `board` unspecified.
absl::StatusOr<Board> ParseProblem(const ProblemTexts& texts, Board& board);

// The same, where ParseBoard has already read `board`, with the result `read`.
absl::StatusOr<Board> FinishProblem(const ProblemTexts& texts, const absl::Status& read,
                                    Board& board);

}  // namespace tilebase
