#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/answer_reader.h"
#include "client/input/plain_reader.h"
#include "core/puzzle/board.h"

namespace tilebase {

// How a judge's input spells a board.
struct Spelling {
  std::string_view between_cells;
  std::string_view between_rows;
  char hole;
  std::string_view before;
  std::string_view after;
};

// An online judge's formats. In the wordings, `%d` is the distance, `%m` the moves, `%M` the moves
// in capitals, and `%c` the number of the case.
struct Judge {
  std::vector<std::string_view> names;
  std::optional<Puzzle> size;  // 3x3 or 4x4, if it has none.
  Spelling spelling;
  std::string_view solved;
  std::string_view unsolved;
  bool counted = false;     // The input starts with the number of cases.
  bool spaced = false;      // An empty line stands between cases, and between answers.
  bool with_goals = false;  // Each board is followed by its goal.
  std::string_view goal = "standard";
  std::optional<int> max_moves;       // Beyond this, a board counts as unsolved.
  std::optional<int> farthest_board;  // The input promises no 4x4 that needs more.
  std::optional<size_t> longest_answer;

  // Whether any shortest moves are right. Otherwise only one text is.
  bool accepts_any_moves() const { return solved == "%m" || solved == "%M"; }
  PlainOptions InputOptions() const;
};

std::span<const Judge> Judges();
// Null if there is none.
const Judge* JudgeNamed(std::string_view name);

// Appends the judge's output for an answer that is solved, unsolvable or over the limit.
void AppendJudgeAnswer(const Judge& judge, const AnswerView& answer, uint64_t case_number,
                       TextBuffer& text);

// Appends one case of the judge's input.
void AppendJudgeCase(const Judge& judge, const Board& board, const Board& goal, std::string& text);

}  // namespace tilebase
