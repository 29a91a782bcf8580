#include "core/engine/check.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/engine/bounding.h"
#include "core/engine/step_distances.h"
#include "core/puzzle/loose_goal.h"
#include "core/puzzle/replay.h"
#include "core/puzzle/reply.h"
#include "core/puzzle/solvable.h"

namespace tilebase {
namespace {

const char* Moves(int count) { return count == 1 ? " move" : " moves"; }

// Sets the result's bounds, and its moves only if those are not proved.
void BoundBoard(const Question& question, const Problem& problem, int max_moves, Budget& budget,
                Result& result) {
  if (problem.goal->searches()) {
    ProveOrFindMoves(question, problem, max_moves, budget, result);
  } else {
    result.bounds = problem.goal->solver().Shortest(problem.board, max_moves, budget, nullptr);
  }
  if (result.bounds.proved() || result.bounds.lower > max_moves) result.best.clear();
}

void GradeSolution(const Question& question, Problem problem, const Path& path, int length,
                   Budget& budget, Result& result) {
  // The moves prove a solution of their length, so only a shorter one is looked for.
  const std::string plain =
      problem.goal->searches() ? FormatMoves(problem.board, path, question.notation) : "";
  problem.moves = plain;
  BoundBoard(question, problem, length - 1, budget, result);
  result.bounds = {std::min(result.bounds.lower, length), std::min(result.bounds.upper, length)};
  if (result.bounds.lower == length) {
    result.grade.verdict = Verdict::kOptimal;
  } else if (result.bounds.proved()) {
    const int excess = length - result.bounds.lower;
    result.grade = {.verdict = Verdict::kLonger, .excess = excess};
    absl::StrAppend(&result.detail, excess, Moves(excess), " more than the shortest, which has ",
                    result.bounds.lower);
  } else {
    const int found = result.bounds.upper;
    // Without an effort, callers rely on `longer` having its excess.
    result.grade = question.effort && found < length
                       ? Grade{.verdict = Verdict::kLonger, .excess = Grade::kUnknown}
                       : Grade{.verdict = Verdict::kUnproved};
    absl::StrAppend(&result.detail, "solves it in ", length, Moves(length), ", ",
                    found < length ? absl::StrCat(length - found, " more than") : "as few as",
                    " the best found");
  }
}

void GradeUnfinished(Bounds rest, Result& result) {
  const bool exact = rest.proved() && !rest.unsolvable();
  result.grade = {.verdict = Verdict::kUnfinished,
                  .remaining = exact ? rest.lower : Grade::kUnknown};
  if (rest.unsolvable()) {
    result.detail = "no moves solve this board";
    return;
  }
  absl::StrAppend(&result.detail, exact ? "ends " : "ends at least ", rest.lower, Moves(rest.lower),
                  " from the goal");
}

void NoteOppositeConvention(const Problem& problem, const WrittenMoves& written, Notation notation,
                            Result& result) {
  const bool as_tile = !NamesTile(notation);
  const Replay opposite =
      ReplayMoves(problem.board, written, as_tile ? Notation::kTile : Notation::kBlank);
  if (!opposite.fault.empty() || !MeetsGoal(opposite.end, problem.goal->board())) return;
  absl::StrAppend(&result.detail, "; the moves do solve it if they name the ",
                  as_tile ? "tile's" : "blank's", " motion");
  result.remedies |= as_tile ? kReadAsTileMotion : kReadAsBlankMotion;
}

}  // namespace

void GradeMoves(const Question& question, const Problem& problem, Budget& budget, Result& result) {
  const Board& board = problem.board;
  const Goal& goal = *problem.goal;
  const auto [claims_unsolvable, written] = ReadReply(problem.moves, board.puzzle);
  Path path;
  const bool needs_path = goal.searches() || question.steps || !written.boards.empty();
  const Replay replay =
      ReplayMoves(board, written, question.notation, needs_path ? &path : nullptr);
  const bool solves =
      !claims_unsolvable && replay.fault.empty() && MeetsGoal(replay.end, goal.board());
  // For the numbers that the verdict does not depend on.
  Question lesser = question;
  if (question.verdict_only) lesser.effort = 0;
  std::optional<Bounds> rest;

  result.grade = {};
  if (solves) {
    GradeSolution(question, problem, path, replay.length, budget, result);
  } else {
    const bool ends_at_start = replay.end == board;
    if (ends_at_start) BoundBoard(lesser, {board, &goal}, kInfinite, budget, result);
    if (claims_unsolvable) {
      const bool solvable = IsSolvable(board, goal.board());
      result.grade.verdict = solvable ? Verdict::kWrongClaim : Verdict::kRightClaim;
      if (solvable) result.detail = "the board is solvable";
    } else if (!replay.fault.empty()) {
      result.grade = {.verdict = Verdict::kIllegal, .first_bad_move = replay.length + 1};
      absl::StrAppend(&result.detail, "move ", replay.length + 1, ": ", replay.fault);
    } else if (replay.length == 0) {
      result.grade.verdict = Verdict::kEmpty;
      result.detail = "no moves were given";
    } else {
      rest = ends_at_start ? result.bounds
                           : Prove(lesser, goal, replay.end, kInfinite, budget, nullptr);
      GradeUnfinished(*rest, result);
    }
    // Under the opposite convention, the hole ends as far away on the other side.
    if ((replay.breaks_rules && !board.puzzle.jumps()) ||
        (rest && !board.puzzle.jumps() &&
         (board.puzzle.loose() || 2 * board.hole - replay.end.hole == goal.board().hole)))
      NoteOppositeConvention(problem, written, question.notation, result);
    if (!ends_at_start) BoundBoard(lesser, {board, &goal}, kInfinite, budget, result);
  }
  if (!question.credit) return;

  if (result.credit == nullptr) result.credit = std::make_unique<Credit>();
  Credit& credit = *result.credit;
  credit.failure = replay.fault.empty()  ? Failure::kNone
                   : replay.breaks_rules ? Failure::kAgainstRules
                                         : Failure::kUnreadable;
  credit.read_moves.clear();
  AppendSpelling(written, board.puzzle, kMaxReportedMoves, credit.read_moves);
  if (!written.boards.empty())
    credit.read_moves = FormatMoves(board, path.substr(0, kMaxReportedMoves), question.notation);
  credit.legal_moves = replay.length;
  credit.reached = replay.end;
  credit.reached_bounds = rest                                  ? *rest
                          : MeetsGoal(replay.end, goal.board()) ? Bounds::Exactly(0)
                          : replay.end == board
                              ? result.bounds
                              : Prove(lesser, goal, replay.end, kInfinite, budget, nullptr);
  if (question.steps) {
    credit.steps = MeasureSteps(lesser, problem, path, result.bounds, replay.end,
                                credit.reached_bounds, budget);
  }
}

}  // namespace tilebase
