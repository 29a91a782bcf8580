#pragma once

#include <gtest/gtest.h>

#include <string>
#include <thread>
#include <vector>

#include "core/engine/engine.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/replay.h"
#include "tests/support/oracle.h"

namespace tilebase {

inline Board Parsed(std::string_view text) {
  Board board;
  EXPECT_TRUE(ParseBoard(text, std::nullopt, board).ok()) << text;
  return board;
}

inline std::string Written(const Board& board, std::string_view path,
                           Notation notation = Notation::kBlank) {
  return FormatMoves(board, path, notation);
}

inline Result Ask(const Goal& goal, const Question& question, const Board& board,
                  std::string_view moves, Budget& budget) {
  const Problem problem = {board, &goal, moves};
  Result result;
  Engine::Answer(question, {&problem, 1}, budget, {&result, 1});
  return result;
}

inline Result Ask(const Goal& goal, const Question& question, const Board& board,
                  std::string_view moves = {}) {
  Budget budget;
  return Ask(goal, question, board, moves, budget);
}

// Lends every search two more threads.
class EagerScheduler : public Scheduler {
 public:
  void Share(absl::FunctionRef<bool()> step) override {
    ++shares;
    const auto drain = [&] {
      while (step()) continue;
    };
    const std::jthread second(drain);
    const std::jthread third(drain);
    drain();
  }

  void GiveWay() override {}
  void StandAside(absl::FunctionRef<void()> wait) override { wait(); }

  int shares = 0;
};

// Checks the distance and the alphabetically first moves.
inline void ExpectSolution(const Goal& goal, const oracle::Distances& truth, const Board& board) {
  const Result answer = Ask(goal, {}, board);
  ASSERT_EQ(answer.outcome, Outcome::kSolved) << FormatBoard(board);
  ASSERT_EQ(answer.bounds.lower, truth.Of(board)) << FormatBoard(board);
  ASSERT_EQ(Written(board, answer.best.view()), truth.Solutions(board, 1)[0]) << FormatBoard(board);
}

// Checks the hints, the count, the list, and the grade of each option followed by its solution.
inline void ExpectHintsCountsAndGrades(const Goal& goal, const oracle::Distances& truth,
                                       const Board& board) {
  std::vector<std::pair<int, std::string>> options;
  for (const Option& option : Ask(goal, {.operation = Operation::kHint}, board).options) {
    options.emplace_back(option.proved ? option.distance : -1, Written(board, {&option.move, 1}));
  }
  ASSERT_EQ(options, truth.Options(board)) << FormatBoard(board);

  std::vector<std::string> solutions = truth.Solutions(board);
  const Result listed = Ask(goal, {.count = true, .all = true}, board);
  ASSERT_EQ(listed.count, solutions.size()) << FormatBoard(board);
  ASSERT_EQ(Ask(goal, {.count = true}, board).count, solutions.size()) << FormatBoard(board);
  ASSERT_EQ(listed.more_solutions, solutions.size() > kMaxListedSolutions);
  ASSERT_EQ(listed.solutions.size(), std::min(solutions.size(), kMaxListedSolutions));
  for (size_t i = 0; i < listed.solutions.size(); ++i)
    ASSERT_EQ(Written(board, listed.solutions[i]), solutions[i]);

  for (const auto& [name, cell] : oracle::MovesOf(board.puzzle, board.hole)) {
    Board after = board;
    after.MoveHole(cell);
    const int excess = truth.Of(after) + 1 - truth.Of(board);
    const Question check = {.operation = Operation::kCheck};
    const Grade whole = Ask(goal, check, board, name + " " + truth.Solutions(after, 1)[0]).grade;
    ASSERT_EQ(whole.verdict, excess == 0 ? Verdict::kOptimal : Verdict::kLonger);
    ASSERT_EQ(whole.excess, excess);
    ASSERT_EQ(Ask(goal, check, board, name).grade.remaining, truth.Of(after));
  }
}

}  // namespace tilebase
