#pragma once

#include <string>
#include <string_view>

#include "client/answer_reader.h"
#include "client/cli/flags.h"
#include "client/input/record_block.h"

namespace tilebase {

// Tells the user when the goal that was used may not be the one that they meant.
class GoalNotes {
 public:
  // `flags` outlives it.
  explicit GoalNotes(const Flags& flags) : flags_(flags), may_suggest_goal_(flags.goal.empty()) {}

  // Names the standard goal once, if it was assumed: with the first board that cannot reach it, or
  // else in ReportAssumedGoal.
  void NoteAnswer(const StoredRecord& record, const AnswerView& answer) {
    if (may_suggest_goal_ && (assumed_goal_.empty() || answer.outcome == v1::OUTCOME_UNSOLVABLE))
      NoteAssumedGoal(record, answer);
  }
  void ReportAssumedGoal() const;

  // Whether the record's own goal was used, and differs from that of `--goal`.
  bool OverridesGoalFlag(const StoredRecord& record, const AnswerView& answer);

 private:
  void NoteAssumedGoal(const StoredRecord& record, const AnswerView& answer);

  const Flags& flags_;
  bool may_suggest_goal_;
  std::string assumed_goal_;   // Of a file's first board that had none, until it has been named.
  std::string matching_goal_;  // The last that was found equal to the flag's.
};

}  // namespace tilebase
