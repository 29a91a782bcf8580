#pragma once

#include <optional>
#include <string>

#include "client/input/line_input.h"
#include "client/input/record_sink.h"
#include "core/puzzle/board.h"

namespace tilebase {

struct PlainOptions {
  enum class Layout { kAny, kLines, kGrids };
  // Whether the first line is a count of boards: decided from the text, or known from the judge.
  enum class Count { kMaybe, kAlways, kNever };

  Layout layout = Layout::kAny;
  Count count = Count::kMaybe;
  std::optional<Puzzle> size;
  bool space_is_hole = false;
  bool pairs = false;  // Each board is followed by its goal.
  std::string goal;    // If one was given for all boards.
};

// The sizes that a judge takes if it has no one size.
constexpr bool IsSquareJudgesSize(Puzzle puzzle) {
  return puzzle == kEightPuzzle || puzzle == kFifteenPuzzle;
}

// Reads boards from plain text, by the rules of docs/input.md.
void ReadPlain(LineInput& input, const PlainOptions& options, RecordSink& sink);

}  // namespace tilebase
