#include "daemon/service/problem_reader.h"

#include <algorithm>

#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/loose_text.h"
#include "core/puzzle/problem_text.h"

namespace tilebase {

ProblemReader::ProblemReader(Engine& engine, const CallTexts& texts, CancellationCheck is_cancelled)
    : engine_(engine),
      texts_(texts),
      is_cancelled_(is_cancelled),
      lines_(texts.lines),
      has_other_columns_(!lines_.goal.empty() || !lines_.moves.empty() || !texts.whole.empty()) {}

void ProblemReader::BeginWindow() {
  window_start_ = place_;
  must_wait_ = false;
  constexpr size_t kMostGoalsKept = 64;
  if (goals_.size() <= kMostGoalsKept) return;
  goals_.erase(goals_.begin(), goals_.end());
  goal_puzzle_ = {};
  stencil_.reset();
}

absl::StatusOr<size_t> ProblemReader::Read(std::span<Problem> problems, std::span<Result> results) {
  const size_t wanted = std::min(problems.size(), left());
  size_t count = 0;
  while (true) {
    const bool has_whole = next_whole_ < texts_.whole.size();
    const size_t whole_place = has_whole ? texts_.whole[next_whole_].first : texts_.count;
    count +=
        ReadLikeTheLast(problems.subspan(count, std::min(wanted - count, whole_place - place_)));
    if (count == wanted) return count;

    BoardTexts rest = lines_;
    BoardTexts texts = {TakeLine(rest.board), TakeLine(rest.goal), TakeLine(rest.moves)};
    if (place_ == whole_place) texts = texts_.whole[next_whole_].second;
    Problem& problem = problems[count];
    stencil_.reset();
    const bool is_common =
        HasCommonLayout(texts.board, texts_.size) && ParseCommonLayout(texts.board, problem.board);
    absl::Status status =
        is_common ? absl::OkStatus() : ParseBoard(texts.board, texts_.size, problem.board);
    const bool has_last_goal =
        status.ok() && problem.board.puzzle == goal_puzzle_ && texts.goal == goal_text_;
    if (is_common && has_last_goal) stencil_.emplace(texts.board);
    if (!has_last_goal) {
      status = ChooseGoal(texts, status, problem.board);
      if (!status.ok() && !absl::IsInvalidArgument(status)) return status;
      if (must_wait_) return count;
    }
    problem.goal = status.ok() ? goal_ : nullptr;
    problem.moves = texts.moves;
    if (!status.ok())
      results[count] = {.remedies = RemediesOf(status), .detail = std::string(status.message())};
    next_whole_ += static_cast<size_t>(place_++ == whole_place);
    lines_ = rest;
    ++count;
  }
}

size_t ProblemReader::ReadLikeTheLast(std::span<Problem> problems) {
  if (!stencil_) return 0;
  const auto read = [=, this](auto has_other_columns) {
    const LineStencil stencil = *stencil_;
    const Goal* const goal = goal_;
    std::string_view boards = lines_.board;
    Problem* problem = problems.data();
    for (Problem* const end = problem + problems.size(); problem < end; ++problem) {
      if (!stencil.Fits(boards) ||
          !ParseCommonLayout({boards.data(), stencil.length()}, problem->board))
        break;
      if constexpr (has_other_columns) {
        std::string_view goals = lines_.goal;
        if (TakeLine(goals) != goal_text_) break;
        lines_.goal = goals;
        problem->moves = TakeLine(lines_.moves);
      }
      problem->goal = goal;
      boards.remove_prefix(stencil.stride());
    }
    lines_.board = boards;
    return problem - problems.data();
  };
  const size_t count = WithBestInstructions(
      [&] { return has_other_columns_ ? read(std::true_type()) : read(std::false_type()); });
  place_ += count;
  return count;
}

absl::Status ProblemReader::ChooseGoal(const BoardTexts& texts, const absl::Status& read,
                                       Board& board) {
  const std::string_view text = Trim(texts.goal).empty() ? texts_.goal : texts.goal;
  ASSIGN_OR_RETURN(const Board goal,
                   FinishProblem({texts.board, text, texts_.size, texts_.metric}, read, board));
  if (texts_.names_tiles && goal.puzzle.loose() && HasUnnumberedTiles(board))
    return absl::InvalidArgumentError(
        "numbers cannot name the moves of tiles that are alike, or have letters");
  auto known = goals_.find(goal);
  if (known == goals_.end()) {
    must_wait_ = place_ > window_start_ && !engine_.IsReadyFor(goal);
    if (must_wait_) return absl::OkStatus();
    ASSIGN_OR_RETURN(Goal prepared, engine_.Prepare(goal, left(), is_cancelled_));
    known = goals_.emplace(goal, std::move(prepared)).first;
  }
  goal_ = &known->second;
  has_searched_goal_ |= goal_->searches();
  goal_text_ = texts.goal;
  goal_puzzle_ = EqualsIgnoringCase(Trim(text), kSwapGoal) ? Puzzle() : goal.puzzle;
  return absl::OkStatus();
}

}  // namespace tilebase
