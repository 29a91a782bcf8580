#include "client/cli/goal_notes.h"

#include "absl/strings/str_cat.h"
#include "client/cli/console.h"
#include "core/base/text.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/goal.h"
#include "core/puzzle/problem_text.h"
#include "core/puzzle/solvable.h"

namespace tilebase {

void GoalNotes::NoteAssumedGoal(const StoredRecord& record, const AnswerView& answer) {
  Board board;
  if (!Trim(record.goal()).empty() || answer.source == nullptr ||
      !ParseBoard(record.board(), flags_.size, board).ok())
    return;
  assumed_goal_ = absl::StrCat(
      "the standard goal (",
      board.puzzle.cells() > kKnightCells ? "tiles in order, blank last" : answer.source->goal(),
      ")");
  if (answer.outcome != v1::OUTCOME_UNSOLVABLE) return;
  may_suggest_goal_ = false;
  std::string fitting;
  for (const std::string_view name : kGoalNames) {
    const absl::StatusOr<Board> goal = ParseGoal(name, board.puzzle);
    if (goal.ok() && IsSolvable(board, *goal))
      absl::StrAppend(&fitting, fitting.empty() ? "" : " or ", "--goal ", ToAbsl(name));
  }
  Say(absl::StrCat("some boards are unsolvable for ", assumed_goal_, ", which was assumed; ",
                   fitting.empty() ? "no named goal fits the first, but --goal takes a board"
                                   : fitting + " would fit the first"));
}

void GoalNotes::ReportAssumedGoal() const {
  if (may_suggest_goal_ && !assumed_goal_.empty())
    Say(assumed_goal_ + " was assumed; --goal gives another");
}

bool GoalNotes::OverridesGoalFlag(const StoredRecord& record, const AnswerView& answer) {
  if (Trim(record.goal()).empty() || answer.source == nullptr ||
      answer.source->goal() == matching_goal_) {
    return false;
  }
  Board board;
  const absl::StatusOr<Board> goal =
      ParseProblem({record.board(), flags_.goal, flags_.size, flags_.metric}, board);
  if (!goal.ok() || FormatBoard(*goal) != answer.source->goal()) return true;
  matching_goal_ = answer.source->goal();
  return false;
}

}  // namespace tilebase
