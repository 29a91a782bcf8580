#include "core/puzzle/reply.h"

#include <gtest/gtest.h>

#include <functional>
#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tests/support/asking.h"
#include "tests/support/tables.h"

namespace tilebase {
namespace {

using Words = std::vector<std::string>;

// The moves in a plain spelling, `claim`, or `?` after what comes before a fault.
std::string Read(std::string_view reply) {
  const auto [claims_unsolvable, written] = ReadReply(reply, kEightPuzzle);
  std::string text = claims_unsolvable ? "claim" : "";
  AppendSpelling(written, kEightPuzzle, 100, text);
  return text + (written.fault.empty() ? "" : "?");
}

TEST(Reply, FindsTheAnswerThatIsMeant) {
  for (const char* reply :
       {"<think>U? <answer>U</answer></think><answer>L</answer> No: <ANSWER>R D</ANSWER>",
        R"(So \boxed{\text{R, D}}.)",
        "The answer is U.\nNo, the final answer is R, D. It takes 2.",
        R"({"moves":["R","D"],"length":2})",
        "Solution: RD\nMoves: 2",
        "Solution: RD\nLength:\n2",
        "Possible moves: U, D, L, R.\nI would go with this: R D",
        "→ ↓",
        "R, D (2 moves)",
        "2 moves: R, D",
        "One possible solution: R, D",
        R"(\boxed{\left[R, D\right]})",
        "Solution: R, D\nOther tries:\n- Left first: not possible",
        "The answer is R, D, which solves it.",
        "Right, Down\n\nExplanation: these are the two moves needed.",
        "Move right:\n1 2 3\n4 5 0\n7 8 6\nMove down:\n1 2 3\n4 5 6\n7 8 0",
        "Step 0: Initial state\nStep 1:\nRight\nStep 2:\nDown",
        "Right into the empty space, then down",
        "R → D",
        "1. R 2. D",
        "1. Right (tile 5 goes left)\n   1 2 3\n2. Down: the last\nThat is all.",
        "The board:\n```\n1 2 3\n4 0 5\n7 8 6\n```\nMy moves\n```text\nR\nD\n```\nDone!"}) {
    EXPECT_EQ(Read(reply), "rd") << reply;
  }
  EXPECT_EQ(Read("Move the blank right, then down"), "blank rd");
  EXPECT_EQ(Read("1. 5. 8"), "1 5 8");
  for (const char* reply :
       {"This puzzle is unsolvable.", "No solution possible", "No feasible move path exists.", "-1",
        "**Not solvable**", "The puzzle is unsolvable because it has 3 inversions.",
        "There are 3 inversions, so the puzzle is unsolvable.",
        "It can't be solved. The inversions are odd.", "<answer>Impossible</answer>"}) {
    EXPECT_EQ(Read(reply), "claim") << reply;
  }
}

TEST(Reply, PicksNothingOutOfProse) {
  for (const char* reply :
       {"Right, let me think about it", "I do not know", "Done", "<think>RD", "It takes **2**.",
        "First move **R**\nthen go **D**", "Is it unsolvable? I wonder.", "The answer is not RD",
        "If the count is odd, the puzzle is unsolvable.", "1. R\n2. jump up high\n3. D\n4. L",
        "The answer is R.\nNo. Final answer: I give up", "Number of moves: 2", "the"}) {
    EXPECT_EQ(Read(reply), "?") << reply;
  }
  EXPECT_EQ(Read("rdx"), "rd?");
  EXPECT_EQ(Read("<answer>R D Q</answer>"), "rd?");
}

TEST(Reply, ALargeOneTakesNoMoreThanItsSizeSlowly) {
  for (const char* piece : {"1. ", "1. R\nx\n", "answer: ", "moves = [", "→", "\\boxed{", "```\n",
                            "**R** ", "1 ", "0\n", "1. 1\n", "R\nno:\n", "1. 5 8\n2 no\n"}) {
    std::string reply;
    while (reply.size() < size_t{1} << 19) reply += piece;
    EXPECT_EQ(Read("Well " + reply + " nope nope\nSo it is unsolvable."), "claim") << piece;
  }
}

std::string Numbered(const Words& items, const char* before, const char* after) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i)
    absl::StrAppend(&text, before, i + 1, after, items[i], "\n");
  return text;
}

// Ways to list moves, and then ways to wrap such a list.
std::vector<std::string> Wrapped(const Words& moves) {
  std::vector<std::string> replies;
  for (const std::string& line : {absl::StrJoin(moves, " "), absl::StrJoin(moves, ", ")}) {
    for (const auto& [before, after] :
         {std::pair("<think>Up or down?</think>\n<answer>", "</answer>"),
          {"Hence \\boxed{", "}."},
          {"Here it is:\n```\n", "\n```\nI hope that helps."},
          {"I worked it out.\n\n**", "**"},
          {"After some thought, the answer is: ", ""},
          {"moves = [", "]"},
          {R"({"why": "by search", "moves": [)", R"(], "length": 7})"}}) {
      replies.push_back(before + line + after);
    }
  }
  for (const std::string& list : {Numbered(moves, "", ". "), Numbered(moves, "Step ", ": ")}) {
    for (const char* before : {"", "Do as follows.\n", "<answer>\n", "Final answer:\n"})
      replies.push_back(before + list);
  }
  return replies;
}

TEST(Reply, WrappingAnAnswerNeverChangesItsGrade) {
  TableSource tables = OnlyTables({"3x3"});
  Engine engine(tables);
  std::mt19937 random(15);
  for (int trial = 0; trial < 300; ++trial) {
    const Puzzle puzzle = std::array{kEightPuzzle, kFifteenPuzzle, kKnights}[trial % 3];
    const Goal goal = engine.Prepare(StandardGoal(puzzle)).value();
    Board start = goal.board();
    for (int step = 0; step < 5; ++step) {
      const auto moves = oracle::MovesOf(puzzle, start.hole);
      start.MoveHole(moves[random() % moves.size()].second);
    }
    // Mostly towards the goal, with now and then a stray move, or a last one made twice.
    Words names, numbers, worded, boards = {FormatBoard(start)};
    Board board = start;
    while (names.empty() || (board != goal.board() && random() % 8 != 0)) {
      auto moves = oracle::MovesOf(puzzle, board.hole);
      std::shuffle(moves.begin(), moves.end(), random);
      const std::string best = Written(board, Ask(goal, {}, board).best.view().substr(0, 1));
      const auto toward =
          std::ranges::find(moves, best, [](const auto& move) { return move.first; });
      const auto& [name, cell] = toward == moves.end() || random() % 6 == 0 ? moves[0] : *toward;
      names.push_back(name);
      numbers.push_back(absl::StrCat(board.cells[cell]));
      worded.push_back(absl::StrCat("Move ", numbers.back(), " ",
                                    name == "u"   ? "down"
                                    : name == "d" ? "up"
                                    : name == "l" ? "right"
                                                  : "left"));
      board.MoveHole(cell);
      boards.push_back(FormatBoard(board));
    }
    const auto grade = [&](const std::string& reply, Notation notation = Notation::kBlank) {
      const Result result =
          Ask(goal, {.operation = Operation::kCheck, .notation = notation, .credit = true}, start,
              reply);
      return std::tuple(result.grade.verdict, result.grade.excess, result.grade.remaining,
                        result.credit->legal_moves, FormatBoard(result.credit->reached));
    };
    const auto plain = grade(absl::StrJoin(names, " "));
    ASSERT_EQ(std::get<4>(plain), FormatBoard(board));
    ASSERT_EQ(grade(absl::StrJoin(boards, "\n")), plain);
    ASSERT_EQ(grade("<answer>" + Numbered(boards, "Step ", ":\n") + "</answer>"), plain);
    for (const std::string& reply : Wrapped(names)) ASSERT_EQ(grade(reply), plain) << reply;
    for (const Words& tiles :
         puzzle.jumps() ? std::vector<Words>() : std::vector{numbers, worded}) {
      for (const std::string& reply : Wrapped(tiles))
        ASSERT_EQ(grade(reply, Notation::kTile), plain) << reply;
    }
    names.insert(names.end(), 4, names.back());
    for (const std::string& reply : Wrapped(names))
      ASSERT_EQ(grade(reply), grade(absl::StrJoin(names, " "))) << reply;
  }
}

TEST(Reply, CreditAgreesWithTheOracleByTableAndBySearch) {
  const Board standard = StandardGoal(Puzzle::Tiles(2, 4));
  const oracle::Distances truth(standard);
  std::mt19937 random(16);
  for (const bool has_table : {true, false}) {
    TableSource tables = has_table ? OnlyTables({"2x4"}) : OnlyTables({});
    Engine engine(tables);
    const Goal goal = engine.Prepare(standard).value();
    for (int trial = 0; trial < 100; ++trial) {
      const Board start = truth.boards()[random() % 5000];
      Board board = start;
      std::string text;
      std::vector<int> distances;
      for (size_t left = random() % 10; left > 0; --left) {
        const auto moves = oracle::MovesOf(board.puzzle, board.hole);
        const auto& [name, cell] = moves[random() % moves.size()];
        text += name;
        board.MoveHole(cell);
        distances.push_back(truth.Of(board));
      }
      const std::string ending = std::array{"", "?", board.hole < 4 ? "u" : "d"}[trial % 3];
      const Result result =
          Ask(goal, {.operation = Operation::kCheck, .credit = true, .steps = true}, start,
              text + ending);
      const Credit& credit = *result.credit;
      ASSERT_EQ(credit.failure, static_cast<Failure>(trial % 3));
      ASSERT_EQ(credit.legal_moves, text.size());
      ASSERT_EQ(credit.reached, board);
      ASSERT_EQ(credit.reached_bounds.upper, truth.Of(board));
      std::vector<int> measured;
      for (const Bounds step : credit.steps) measured.push_back(step.proved() ? step.lower : -1);
      ASSERT_EQ(measured, distances);
    }
  }
}

}  // namespace
}  // namespace tilebase
