#include "core/puzzle/problem_text.h"

#include <algorithm>

#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/puzzle/board_shape.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/goal.h"
#include "core/puzzle/loose_goal.h"
#include "core/puzzle/loose_text.h"

namespace tilebase {
namespace {

absl::StatusOr<Board> SwappedGoal(const ProblemTexts& texts, const absl::Status& read,
                                  Board& board) {
  if (!read.ok()) RETURN_IF_ERROR(ParseAnyKnights(texts.board, texts.size, board));
  if (!board.puzzle.coloured()) return ParseGoal(kSwapGoal, board.puzzle);
  Board goal = board;
  for (uint8_t& piece : goal.cells)
    piece = piece == kWhite ? kBlack : piece == kBlack ? kWhite : piece;
  return goal;
}

absl::Status CheckSamePieces(const Board& board, const Board& goal) {
  const Census held = CensusOf(board);
  const Census named = CensusOf(goal);
  if (held[kAnything] > 0)
    return Invalid("? stands for anything in a goal, and is no tile of a board");
  for (uint8_t tile = 1; tile < kAnything; ++tile) {
    if (held[tile] >= named[tile]) continue;
    return Invalid("the goal has ", int{named[tile]}, " of tile ", TileName(tile),
                   ", and the board has ",
                   held[tile] == 0 ? "none" : absl::StrCat(int{held[tile]}));
  }
  return absl::OkStatus();
}

// The goal of a board that ParseBoard refused for `cause`, if that goal allows the board.
absl::StatusOr<Board> GoalThatAllows(const ProblemTexts& texts, const absl::Status& cause,
                                     Board& board) {
  const absl::Status read = ParseLooseBoard(texts.board, texts.size, board);
  if (!read.ok()) {
    Board goal;
    const bool is_loose = !ParseBoard(texts.goal, texts.size, goal).ok() &&
                          ParseLooseBoard(texts.goal, texts.size, goal).ok() &&
                          (goal.puzzle.coloured() || HasUnnumberedTiles(goal));
    if (!is_loose) return cause;
    if (!goal.puzzle.coloured()) return read;
    RETURN_IF_ERROR(ParseAnyKnights(texts.board, texts.size, board));
  }
  const Puzzle puzzle = board.puzzle;
  absl::StatusOr<Board> goal = ParseGoal(
      texts.goal, puzzle.coloured() ? puzzle : Puzzle::Tiles(puzzle.rows, puzzle.columns));
  if (!puzzle.coloured()) {
    if (goal.ok() && HasUnnumberedTiles(*goal)) return goal;
    const bool has_letters = std::ranges::count_if(texts.board, absl::ascii_isupper) > 3;
    if (!has_letters && !(goal.ok() && goal->puzzle.loose())) return cause;
    return Invalid(cause.message(), "; other tiles need a goal that has letters, or a tile twice");
  }
  if (Trim(texts.goal).empty() || EqualsIgnoringCase(Trim(texts.goal), "standard")) {
    return Invalid(cause.message(), texts.size == kKnights
                                        ? ""
                                        : "; any other knight board needs a goal, such as swap");
  }
  if (!goal.ok()) return goal;
  if (goal->puzzle != puzzle) return cause;
  if (SquaresWith(*goal, kMissing) != SquaresWith(board, kMissing))
    return Invalid("the goal lacks other squares than the board does");
  return goal;
}

}  // namespace

absl::StatusOr<Board> FinishProblem(const ProblemTexts& texts, const absl::Status& read,
                                    Board& board) {
  if (EqualsIgnoringCase(Trim(texts.goal), kSwapGoal)) return SwappedGoal(texts, read, board);
  ASSIGN_OR_RETURN(Board goal, read.ok() ? ParseGoal(texts.goal, board.puzzle)
                                         : GoalThatAllows(texts, read, board));
  if (goal.puzzle.loose()) {
    // Under such a goal, letters do not stand for numbers.
    if (Board lettered; read.ok() && HasUnnumberedTiles(goal) &&
                        ParseLooseTiles(texts.board, board.puzzle, lettered).ok() &&
                        CheckSamePieces(lettered, goal).ok())
      board = lettered;
    RETURN_IF_ERROR(CheckSamePieces(board, goal));
  }
  board.puzzle = goal.puzzle = goal.puzzle.In(texts.metric);
  return goal;
}

absl::StatusOr<Board> ParseProblem(const ProblemTexts& texts, Board& board) {
  return FinishProblem(texts, ParseBoard(texts.board, texts.size, board), board);
}

}  // namespace tilebase
