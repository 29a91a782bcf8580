#include "client/judge/judges.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"

namespace tilebase {
namespace {

constexpr Spelling kTokens = {" ", " ", 'x'};
constexpr Spelling kGrid = {" ", "\n", '0'};

void AppendSpelled(const Spelling& spelling, const Board& board, std::string& text) {
  text += spelling.before;
  for (int cell = 0; cell < board.puzzle.cells(); ++cell) {
    if (cell > 0)
      text += cell % board.puzzle.columns == 0 ? spelling.between_rows : spelling.between_cells;
    if (cell == board.hole) {
      text += spelling.hole;
    } else {
      absl::StrAppend(&text, board.cells[cell] - (board.puzzle.coloured() ? kWhite : 0));
    }
  }
  text.append(spelling.after).push_back('\n');
}

}  // namespace

std::span<const Judge> Judges() {
  static const auto& judges = *new std::vector<Judge>{
      {.names = {"poj1077", "hdu1043", "acwing179"},
       .size = kEightPuzzle,
       .spelling = kTokens,
       .solved = "%m",
       .unsolved = "unsolvable"},
      {.names = {"uva652"},
       .size = kEightPuzzle,
       .spelling = kTokens,
       .solved = "%m",
       .unsolved = "unsolvable",
       .counted = true,
       .spaced = true},
      {.names = {"acwing845"},
       .size = kEightPuzzle,
       .spelling = kTokens,
       .solved = "%d",
       .unsolved = "-1"},
      {.names = {"hdu3567"},
       .size = kEightPuzzle,
       .spelling = {"", "", 'X'},
       .solved = "Case %c: %d\n%m",
       .unsolved = "Case %c: -1\n",
       .counted = true,
       .with_goals = true},
      {.names = {"p1379"},
       .size = kEightPuzzle,
       .spelling = {"", "", '0'},
       .solved = "%d",
       .unsolved = "-1",
       .goal = "spiral"},
      {.names = {"aizu"},
       .spelling = kGrid,
       .solved = "%d",
       .unsolved = "-1",
       .farthest_board = 45},
      {.names = {"boj1525"},
       .size = kEightPuzzle,
       .spelling = kGrid,
       .solved = "%d",
       .unsolved = "-1"},
      {.names = {"leetcode773"},
       .size = Puzzle::Tiles(2, 3),
       .spelling = {",", "],[", '0', "[[", "]]"},
       .solved = "%d",
       .unsolved = "-1"},
      {.names = {"uva10181"},
       .size = kFifteenPuzzle,
       .spelling = kGrid,
       .solved = "%M",
       .unsolved = "This puzzle is not solvable.",
       .counted = true,
       .farthest_board = 45,
       .longest_answer = 50},
      {.names = {"scoi2005", "p2324", "bzoj1085"},
       .size = kKnights,
       .spelling = {"", "\n", '*'},
       .solved = "%d",
       .unsolved = "-1",
       .counted = true,
       .max_moves = 15},
      {.names = {"uva10422"},
       .size = kKnights,
       .spelling = {"", "\n", ' '},
       .solved = "Solvable in %d move(s).",
       .unsolved = "Unsolvable in less than 11 move(s).",
       .counted = true,
       .max_moves = 10},
  };
  return judges;
}

const Judge* JudgeNamed(std::string_view name) {
  for (const Judge& judge : Judges()) {
    if (std::ranges::count(judge.names, name) > 0) return &judge;
  }
  return nullptr;
}

PlainOptions Judge::InputOptions() const {
  return {.count = counted ? PlainOptions::Count::kAlways : PlainOptions::Count::kNever,
          .size = size,
          .space_is_hole = spelling.hole == ' ',
          .pairs = with_goals};
}

void AppendJudgeAnswer(const Judge& judge, const AnswerView& answer, uint64_t case_number,
                       TextBuffer& text) {
  if (answer.outcome != v1::OUTCOME_SOLVED && judge.unsolved.find('%') == std::string_view::npos) {
    (text += judge.unsolved) += '\n';
    return;
  }
  const std::string_view wording =
      answer.outcome == v1::OUTCOME_SOLVED ? judge.solved : judge.unsolved;
  for (size_t i = 0; i < wording.size(); ++i) {
    if (wording[i] != '%') {
      text += wording[i];
    } else if (const char field = wording[++i]; field == 'm') {
      text += answer.moves;
    } else if (field == 'M') {
      text += absl::AsciiStrToUpper(ToAbsl(answer.moves));
    } else {
      text.AppendNumber(field == 'd' ? answer.distance : case_number);
    }
  }
  text += '\n';
}

void AppendJudgeCase(const Judge& judge, const Board& board, const Board& goal, std::string& text) {
  if (judge.spaced) text += '\n';
  AppendSpelled(judge.spelling, board, text);
  if (judge.with_goals) AppendSpelled(judge.spelling, goal, text);
}

}  // namespace tilebase
