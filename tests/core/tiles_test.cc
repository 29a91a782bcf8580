#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "core/engine/search_solver.h"
#include "core/search/conflict_heuristic.h"
#include "core/search/pattern_heuristic.h"
#include "tests/support/asking.h"
#include "tests/support/tables.h"

namespace tilebase {
namespace {

using testing::EndsWith;

class Tiles : public testing::Test {
 protected:
  Goal Lookup(const Board& goal, size_t boards = 1) {
    return with_tables_.Prepare(goal, boards).value();
  }
  Goal Search(const Board& goal) { return without_tables_.Prepare(goal).value(); }

  std::mt19937 random{3};

 private:
  TableSource tables_ = OnlyTables({"2x2", "2x3", "2x4", "2x5", "3x3", "4x4"});
  TableSource none_ = OnlyTables({});
  Engine with_tables_{tables_};
  Engine without_tables_{none_};
};

TEST_F(Tiles, HintsCountsAndGradesMatchOnTheWholeEightPuzzleSlowly) {
  const Board goal = StandardGoal(kEightPuzzle);
  const oracle::Distances truth(goal);
  const auto solver = Lookup(goal);
  ASSERT_EQ(truth.boards().size(), 181'440);
  EXPECT_EQ(solver.table()->histogram, truth.histogram());
  for (const Board& board : truth.boards())
    ASSERT_NO_FATAL_FAILURE(ExpectHintsCountsAndGrades(solver, truth, board));
  EXPECT_EQ(Ask(solver, {.count = true}, Parsed("234150768")).count, 4);
  EXPECT_EQ(Ask(solver, {.count = true}, Parsed("647850321")).count, 40);
}

TEST_F(Tiles, TableAndSearchAgreeWithTheOracleForEveryBlankSquare) {
  for (const auto& [rows, columns] :
       {std::pair(2, 2), {2, 3}, {3, 2}, {2, 4}, {4, 2}, {3, 3}, {1, 6}, {5, 1}}) {
    for (int hole = 0; hole < rows * columns; ++hole) {
      Board goal = Shuffled(StandardGoal(Puzzle::Tiles(rows, columns)), random);
      if (goal.hole != hole) goal.MoveHole(hole);
      const oracle::Distances truth(goal);
      for (const Goal& solver : {Lookup(goal, 0), Lookup(goal, 10'000), Search(goal)}) {
        for (int trial = 0; trial < 60; ++trial) {
          const Board& board = truth.boards()[random() % truth.boards().size()];
          ASSERT_NO_FATAL_FAILURE(ExpectSolution(solver, truth, board));
          if (trial < 10) ExpectHintsCountsAndGrades(solver, truth, board);
          const Board any = Shuffled(goal, random);
          ASSERT_EQ(Ask(solver, {.max_moves = 0}, any).outcome == Outcome::kUnsolvable,
                    truth.Of(any) < 0);
        }
      }
    }
  }
}

TEST_F(Tiles, LongestDistancesAreTheKnownOnes) {
  for (const auto& [text, longest, count] : {std::tuple("0 3/2 1", 6, 1),
                                             {"4 5 0/1 2 3", 21, 1},
                                             {"0 7 2 1/4 3 6 5", 36, 1},
                                             {"0 9 3 7 1/5 4 8 2 6", 55, 2}}) {
    const Board board = Parsed(text);
    const auto solver = Lookup(StandardGoal(board.puzzle));
    EXPECT_EQ(solver.table()->histogram.size(), longest + 1);
    EXPECT_EQ(solver.table()->histogram.back(), count);
    EXPECT_EQ(Ask(solver, {}, board).best.view().size(), longest);
    EXPECT_EQ(Ask(solver, {}, board).best.view(),
              Ask(Search(solver.board()), {}, board).best.view());
  }
}

// The 15-puzzle's patterns, reflection and pruning, where every board can be checked.
TEST_F(Tiles, PatternsNeverOverestimateOrChangeAnAnswerOnThreeByThree) {
  for (const auto& [text, table_hole, drawing] : {std::tuple("012345678", 8, "aaaacbbbb"),
                                                  {"123804765", 4, "aaaaabbbb"},
                                                  {"123056784", 7, "aabaabccb"}}) {
    const Board goal = Parsed(text);
    const TableSpec spec = {"test", "test", OrderedTiles(kEightPuzzle, table_hole), drawing};
    const Table table = ComputeTable(spec);
    const FewPatterns heuristic(spec.goal.puzzle, {goal, spec.goal, {spec.goal, spec.partitions}},
                                table.words.data());
    const Goal solver(std::make_unique<SearchSolver<FewPatterns>>(goal, heuristic));
    const oracle::Distances truth(goal);
    for (const Board& board : truth.boards()) {
      FewPatterns::State state;
      ASSERT_LE(heuristic.Start(board, state), truth.Of(board));
      ASSERT_NO_FATAL_FAILURE(ExpectSolution(solver, truth, board));
    }
  }
}

// Several partitions, patterns that are stored once for several turns, and a hole that has slid.
TEST_F(Tiles, SeveralPartitionsNeverOverestimateOrChangeAnAnswer) {
  EXPECT_LT(PatternLayout(StandardGoal(kEightPuzzle), "aabaabcc. abbabbcc.").patterns.size(), 5);
  for (const auto& [rows, columns, drawings] :
       {std::tuple(3, 3, "aabaabcc. abbabbcc. aaabbbcc."), {2, 4, "aabbaab. abbcabc. aaaabbb."}}) {
    const Puzzle puzzle = Puzzle::Tiles(rows, columns);
    for (int hole = 0; hole < puzzle.cells(); hole += 2) {
      const TableSpec spec = {"test", "test", OrderedTiles(puzzle, hole), drawings};
      const Table table = ComputeTable(spec);
      const PatternLayout layout(spec.goal, drawings);
      const ManyPatterns heuristic(puzzle, {spec.goal, spec.goal, layout}, table.words.data());
      const Goal solver(std::make_unique<SearchSolver<ManyPatterns>>(spec.goal, heuristic));
      const oracle::Distances truth(spec.goal);
      for (int trial = 0; trial < 500; ++trial) {
        const Board& board = truth.boards()[random() % truth.boards().size()];
        ManyPatterns::State state;
        ASSERT_LE(heuristic.Start(board, state), truth.Of(board));
        ASSERT_NO_FATAL_FAILURE(ExpectSolution(solver, truth, board));
      }
    }
  }
}

TEST_F(Tiles, PatternsOfTwentyCellsAgreeWithConflictsNearTheGoal) {
  // The goal stands upright, and the table lies flat.
  const Board goal = OrderedTiles(Puzzle::Tiles(5, 4), 6);
  const TableSpec spec = {"test", "test", OrderedTiles(Puzzle::Tiles(4, 5), 13),
                          "aabbbaabbcadcccdddd. aaaaabbbbbcccccdddd."};
  const Table table = ComputeTable(spec);
  const ManyPatterns heuristic(spec.goal.puzzle, {goal, spec.goal, {spec.goal, spec.partitions}},
                               table.words.data());
  const Goal by_patterns(std::make_unique<SearchSolver<ManyPatterns>>(goal, heuristic));
  const Goal by_conflicts = Search(goal);
  Budget budget;
  for (int trial = 0; trial < 40; ++trial) {
    Board board = goal;
    for (int step = 0; step < 3 * trial; ++step) {
      const auto moves = oracle::MovesOf(goal.puzzle, board.hole);
      board.MoveHole(moves[random() % moves.size()].second);
    }
    ASSERT_EQ(Ask(by_patterns, {}, board, "", budget).best.view(),
              Ask(by_conflicts, {}, board).best.view());
  }
  EXPECT_EQ(budget.nodes, 17'991);
}

TEST_F(Tiles, EveryGoalsPatternsFitAStateAndTheStatedSizesSlowly) {
  for (const int hole : {24, 23, 22, 18, 17, 12}) {
    for (const TableSpec& spec : TablesServing(OrderedTiles(Puzzle::Tiles(5, 5), hole))) {
      const PatternLayout layout(spec.goal, spec.partitions);
      EXPECT_TRUE(ManyPatterns::Fits(spec.goal.puzzle, {spec.goal, spec.goal, layout}))
          << spec.name;
      EXPECT_LE(EntryBytes(spec), size_t{spec.family == "5x5" ? 1U : 12U} << 30) << spec.name;
    }
  }
}

TEST(LeadingSums, FollowTheGreatestOfPlainSums) {
  std::mt19937_64 random(4);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<int> sums(1 + random() % 64);
    for (int& sum : sums) sum = 100 + 2 * static_cast<int>(random() % 6);
    LeadingSums<uint64_t> leading(sums);
    for (int move = 0; move < 60; ++move) {
      const uint64_t raised = random();
      int greatest = 0;
      for (size_t i = 0; i < sums.size(); ++i) {
        sums[i] += (raised >> i & 1) != 0 ? 1 : -1;
        if ((leading.followed() >> i & 1) != 0) greatest = std::max(greatest, sums[i]);
      }
      const uint64_t before = leading.followed();
      leading.Move(raised);
      ASSERT_EQ(leading.greatest(), greatest);
      for (size_t i = 0; i < sums.size(); ++i) {
        const bool followed = (before >> i & 1) != 0 && greatest - sums[i] < 16;
        ASSERT_EQ(leading.followed() >> i & 1, followed);
        ASSERT_EQ(leading.leading() >> i & 1, followed && sums[i] == greatest);
      }
    }
  }
}

TEST_F(Tiles, LinearConflictCountsTheTilesThatMustLeave) {
  const Board goal = StandardGoal(kEightPuzzle);
  const ConflictHeuristic heuristic(goal);
  ConflictHeuristic::State state;
  EXPECT_EQ(heuristic.Start(Parsed("312456780"), state), 4 + 2);
  const oracle::Distances truth(goal);
  for (const Board& board : truth.boards())
    ASSERT_LE(heuristic.Start(board, state), truth.Of(board));
}

TEST_F(Tiles, FifteenPuzzleGivesOneAnswerByAnyMethodOnAnyThreads) {
  const Board goal = OrderedTiles(kFifteenPuzzle, 3);
  const auto patterns = Lookup(goal);
  ASSERT_EQ(patterns.table()->spec.name, "4x4.corner");
  const Goal by_conflicts = Search(goal);
  EagerScheduler scheduler;
  for (int trial = 0; trial < 25; ++trial) {
    const Board board = RandomSolvable(goal, random);
    const Result alone = Ask(patterns, {}, board);
    ASSERT_EQ(ReplayMoves(board, alone.best.view(), Notation::kBlank).end, goal);
    Budget budget{.scheduler = &scheduler};
    const Result shared =
        Ask(alone.best.size() < 50 ? by_conflicts : patterns, {}, board, "", budget);
    ASSERT_EQ(shared.best.view(), alone.best.view());
  }
  EXPECT_GT(scheduler.shares, 3);
}

// A weaker heuristic or lost pruning shows here. Lower these when the search improves.
TEST_F(Tiles, FifteenPuzzleNodeCountsArePinned) {
  const auto nodes = [](const Goal& goal, int max_moves) {
    std::mt19937 seeded(9);
    Budget budget;
    for (int i = 0; i < 30; ++i)
      Ask(goal, {.max_moves = max_moves}, RandomSolvable(goal.board(), seeded), "", budget);
    return budget.nodes.load();
  };
  EXPECT_EQ(nodes(Lookup(StandardGoal(kFifteenPuzzle)), kInfinite), 678'601);
  EXPECT_EQ(nodes(Search(StandardGoal(kFifteenPuzzle)), 46), 2'978'206);
}

TEST_F(Tiles, ABatchOfMixedGoalsAndReusedResultsMatchesSingleBoards) {
  std::vector<Goal> goals;
  for (const char* text : {"123456780", "123804765", "1 2 3/4 5 0", "1 0 2 3/"})
    goals.push_back(Lookup(Parsed(text), 10'000));
  for (const Question& question :
       {Question{}, Question{.max_moves = 20}, Question{Operation::kHint},
        Question{Operation::kCheck}, Question{.count = true}}) {
    std::vector<Result> results(300);
    for (int round = 0; round < 3; ++round) {
      std::vector<Problem> problems;
      while (problems.size() < results.size()) {
        const Goal* goal = &goals[random() % goals.size()];
        for (size_t run = random() % 90; run > 0 && problems.size() < results.size(); --run) {
          problems.push_back({Shuffled(goal->board(), random), goal, run % 2 == 0 ? "l" : "-1"});
        }
      }
      Budget budget;
      Engine::Answer(question, problems, budget, results);
      for (size_t i = 0; i < problems.size(); ++i) {
        const auto facts = [](const Result& result) {
          const bool solved = result.outcome == Outcome::kSolved;
          return std::tuple(result.outcome, solved ? result.bounds.lower : 0,
                            std::string(solved ? result.best.view() : ""), result.detail,
                            result.count, result.options.size(), result.grade.verdict);
        };
        const auto& [board, goal, moves] = problems[i];
        ASSERT_EQ(facts(results[i]), facts(Ask(Search(goal->board()), question, board, moves)));
      }
    }
  }
}

TEST_F(Tiles, LimitsCarryWhatWasProved) {
  const auto solver = Search(StandardGoal(kFifteenPuzzle));
  const Board board = Parsed("1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0");
  const auto ask = [&](Operation operation, const char* moves) {
    Budget budget{.max_nodes = 10'000};
    Result answer = Ask(solver, {operation}, board, moves, budget);
    EXPECT_EQ(answer.outcome, Outcome::kTimeout);
    EXPECT_THAT(answer.bounds.lower, testing::AllOf(testing::Ge(40), testing::Le(72)));
    return answer;
  };
  EXPECT_THAT(ask(Operation::kSolve, "").detail, EndsWith("a table would help: 4x4-large.corner"));
  EXPECT_EQ(ask(Operation::kSolve, "").remedies, kBuildTable);
  EXPECT_FALSE(ask(Operation::kHint, "").options.at(1).proved);
  EXPECT_EQ(ask(Operation::kCheck, "ulr2").grade.first_bad_move, 4);
  EXPECT_EQ(Ask(solver, {.max_moves = 20}, board).outcome, Outcome::kOverLimit);
}

TEST_F(Tiles, ClaimsAndConventionsGetVerdicts) {
  const auto solver = Lookup(StandardGoal(kEightPuzzle));
  const auto check = [&](const char* board, const char* moves) {
    return Ask(solver, {Operation::kCheck}, Parsed(board), moves);
  };
  EXPECT_EQ(check("812043765", "Unsolvable.").grade.verdict, Verdict::kRightClaim);
  EXPECT_EQ(check("123405786", "-1").grade.verdict, Verdict::kWrongClaim);
  EXPECT_EQ(check("812043765", "u").grade.verdict, Verdict::kUnfinished);
  EXPECT_EQ(check("123405786", " ").grade.verdict, Verdict::kEmpty);
  EXPECT_EQ(check("123456780", "").grade.verdict, Verdict::kOptimal);
  EXPECT_THAT(check("123405786", "lu").detail, EndsWith("if they name the tile's motion"));
  EXPECT_EQ(check("123405786", "lu").remedies, kReadAsTileMotion);
}

}  // namespace
}  // namespace tilebase
