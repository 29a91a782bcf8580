#include "core/puzzle/goal.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/puzzle/board_shape.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/loose_goal.h"
#include "core/puzzle/loose_text.h"

namespace tilebase {
namespace {

Board SpiralTiles(Puzzle puzzle) {
  Board board{puzzle};
  int row = 0;
  int column = 0;
  int down = 0;
  int right = 1;
  for (int tile = 1; tile < puzzle.cells(); ++tile) {
    board.cells[row * puzzle.columns + column] = tile;
    const int next_row = row + down;
    const int next_column = column + right;
    if (next_row < 0 || next_row >= puzzle.rows || next_column < 0 ||
        next_column >= puzzle.columns ||
        board.cells[next_row * puzzle.columns + next_column] != kHole) {
      right = -std::exchange(down, right);
    }
    row += down;
    column += right;
  }
  board.hole = row * puzzle.columns + column;
  return board;
}

// The tiles of the standard goal's first row, its first column, or both.
Board PartOfStandard(Puzzle puzzle, bool row, bool column) {
  Board goal = StandardGoal(puzzle);
  goal.puzzle.pieces = Pieces::kLoose;
  for (int cell = 0; cell < puzzle.cells(); ++cell) {
    if (!(row && cell < puzzle.columns) && !(column && cell % puzzle.columns == 0))
      goal.cells[cell] = kAnything;
  }
  return goal;
}

absl::StatusOr<Board> NamedGoal(std::string_view name, Puzzle puzzle) {
  const auto is = [&](std::string_view known) { return EqualsIgnoringCase(name, known); };
  if (name.empty() || is("standard")) {
    if (!puzzle.has_any_holes()) return StandardGoal(puzzle);
    return Invalid("only the full 5x5 with one hole has a standard goal");
  }
  if (is(kSwapGoal)) return Invalid("the goal ", Quote(name), " needs a knight board to swap");
  const bool spiral = is("spiral") || is("snail");
  const bool row = is("first-row") || is("fringe");
  const bool column = is("first-column") || is("fringe");
  if (!spiral && !row && !column && !is("blank-first")) {
    return Invalid("unknown goal ", Quote(name),
                   ": use standard, blank-first, spiral (or snail), first-row, first-column, "
                   "fringe, swap, or a board");
  }
  if (puzzle.coloured())
    return Invalid("the goal ", Quote(name), " is for tiles, and this is a knight board");
  if (row || column) return PartOfStandard(puzzle, row, column);
  return spiral ? SpiralTiles(puzzle) : OrderedTiles(puzzle, 0);
}

// A goal that is spelled out. Without `?`, letters or repeats, it must be a plain board.
absl::Status ParseGoalBoard(std::string_view text, std::optional<Puzzle> size, Board& goal) {
  absl::Status plain = ParseBoard(text, size, goal);
  if (plain.ok() || size == kKnights) return plain;
  absl::Status loose = ParseLooseBoard(text, size, goal);
  const bool seems_loose = text.find('?') != std::string_view::npos ||
                           std::ranges::count_if(text, absl::ascii_isalpha) > 2;
  if (!loose.ok()) return seems_loose ? loose : plain;
  const bool has_other_rules =
      goal.puzzle.coloured() ? !size : HasUnnumberedTiles(goal) || CensusOf(goal)[kAnything] > 0;
  return has_other_rules ? absl::OkStatus() : plain;
}

absl::Status BadGoal(const absl::Status& cause) { return Invalid("bad goal: ", cause.message()); }

}  // namespace

bool IsGoalName(std::string_view text) {
  const auto is_of_board = [](char c) {
    return absl::ascii_isdigit(c) || c == '?' || c == '*' || c == '/';
  };
  if (std::ranges::any_of(text, is_of_board)) return false;
  Board letters;
  return text.empty() || std::ranges::count(kGoalNames, text) > 0 ||
         !(ParseBoard(text, std::nullopt, letters).ok() ||
           (text.find('-') == std::string_view::npos &&
            ParseLooseTiles(text, std::nullopt, letters).ok()));
}

Board OrderedTiles(Puzzle puzzle, int hole) {
  Board board{puzzle, static_cast<uint8_t>(hole)};
  for (int cell = 0; cell < puzzle.cells(); ++cell)
    board.cells[cell] = cell + (cell < hole ? 1 : 0);
  board.cells[hole] = kHole;
  return board;
}

Board StandardGoal(Puzzle puzzle) {
  // Square 0 is the lowest bit, so the rows read backwards here.
  constexpr uint32_t kBlackHomes = 0b00000'10000'11000'11110'11111;
  return puzzle.coloured() ? KnightBoard(kBlackHomes, kKnightCells / 2)
                           : OrderedTiles(puzzle, puzzle.cells() - 1);
}

absl::StatusOr<Board> ParseGoal(std::string_view text, Puzzle puzzle) {
  text = Trim(text);
  if (IsGoalName(text)) return NamedGoal(text, puzzle);
  Board goal;
  const absl::Status status =
      puzzle.has_any_holes()
          ? ParseAnyKnights(text, Puzzle::Tiles(puzzle.rows, puzzle.columns), goal)
          : ParseGoalBoard(text, puzzle, goal);
  if (status.ok()) return goal;
  if (text.find('?') != std::string_view::npos && puzzle.coloured())
    return BadGoal(Invalid("? is for goals of tiles; a knights' goal names every square"));
  if (!ParseGoalBoard(text, std::nullopt, goal).ok() ||
      PuzzleName(goal.puzzle) == PuzzleName(puzzle))
    return BadGoal(status);
  return Invalid("the goal has another shape: it is ", PuzzleName(goal.puzzle),
                 ", and the board is ", PuzzleName(puzzle));
}

absl::StatusOr<Board> ParseGoalOfDraw(std::string_view text, Puzzle size, Metric metric) {
  absl::StatusOr<Board> goal = ParseGoal(text, size);
  if (Board knights;
      !goal.ok() && ParseLooseBoard(text, size, knights).ok() && knights.puzzle.coloured())
    return knights;
  if (!goal.ok()) return goal;
  goal->puzzle = goal->puzzle.In(metric);
  if (const Board some = SomeBoardAt(*goal); goal->puzzle.loose() && !HasUnnumberedTiles(some) &&
                                             std::ranges::max(some.used()) >= size.cells())
    return BadGoal(Invalid("a ", PuzzleName(size), " board has tiles 1 to ", size.cells() - 1));
  return goal;
}

absl::Status CheckGoalText(std::string_view text) {
  text = Trim(text);
  if (EqualsIgnoringCase(text, kSwapGoal)) return absl::OkStatus();
  if (IsGoalName(text)) return NamedGoal(text, kEightPuzzle).status();
  Board goal;
  const absl::Status status = ParseGoalBoard(text, std::nullopt, goal);
  if (status.ok()) return absl::OkStatus();
  // A flat list takes its shape from the board.
  for (int rows = 1; rows <= kMaxSide; ++rows) {
    for (int columns = rows; columns <= kMaxSide; ++columns) {
      if (ParseGoalOfDraw(text, Puzzle::Tiles(rows, columns), Metric::kSingle).ok())
        return absl::OkStatus();
    }
  }
  return BadGoal(status);
}

}  // namespace tilebase
