#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "core/base/cpu.h"
#include "core/bounded/beam.h"
#include "core/bounded/construct.h"
#include "core/bounded/find_moves.h"
#include "core/bounded/tile_paths.h"
#include "core/engine/bounding.h"
#include "core/engine/memory_allowance.h"
#include "core/engine/worker_pool.h"
#include "tests/support/asking.h"
#include "tests/support/tables.h"

namespace tilebase {
namespace {

using testing::HasSubstr;

// By the oracle's moves.
Board Played(Board board, std::string_view path) {
  for (const char letter : path) {
    const auto moves = oracle::MovesOf(board.puzzle, board.hole);
    const auto move =
        std::ranges::find(moves, std::string(1, letter), &std::pair<std::string, int>::first);
    if (move == moves.end()) return {};
    board.MoveHole(move->second);
  }
  return board;
}

class Bounded : public testing::Test {
 protected:
  Goal Search(const Board& goal) { return *engine_.Prepare(goal); }
  Goal Standard(int side) { return Search(StandardGoal(Puzzle::Tiles(side, side))); }
  Board RandomGoal(int rows, int columns) {
    return Shuffled(StandardGoal(Puzzle::Tiles(rows, columns)), random_);
  }

  static void ExpectMoves(const Goal& goal, const Board& board, const Result& result) {
    EXPECT_EQ(Played(board, result.best.view()), goal.board()) << FormatBoard(board);
    EXPECT_EQ(result.best.size(), result.bounds.upper);
    EXPECT_LE(result.bounds.lower, result.bounds.upper);
    EXPECT_EQ(result.outcome == Outcome::kSolved, result.bounds.proved());
  }

  std::mt19937 random_{13};
  TableSource tables_ = OnlyTables({});
  Engine engine_{tables_};
};

TEST_F(Bounded, EveryShapeGetsMovesThatReachItsGoal) {
  for (int rows = 1; rows <= kMaxSide; ++rows) {
    for (int columns = rows == 1 ? 2 : 1; columns <= kMaxSide; ++columns) {
      for (const int effort : {0, 0, 1, 2}) {
        const Goal goal = Search(RandomGoal(rows, columns));
        const bool is_line = goal.board().puzzle.is_line();
        Board board = is_line ? goal.board() : RandomSolvable(goal.board(), random_);
        while (is_line && board.hole > 0) board.MoveHole(board.hole - 1);
        const Result result = Ask(goal, {.effort = effort}, board);
        EXPECT_THAT(result.outcome, testing::AnyOf(Outcome::kSolved, Outcome::kBounded));
        ExpectMoves(goal, board, result);
      }
    }
  }
}

TEST_F(Bounded, ConstructionSolvesEveryShape) {
  for (int rows = 2; rows <= kMaxSide; ++rows) {
    for (int columns = 2; columns <= kMaxSide; ++columns) {
      for (int left = 1 + 200 / (rows * columns); left > 0; --left) {
        const Board goal = RandomGoal(rows, columns);
        const Board board = RandomSolvable(goal, random_);
        ASSERT_EQ(Played(board, Construct(board, goal)), goal) << FormatBoard(board);
      }
    }
  }
}

TEST_F(Bounded, BoundsEncloseTheTrueDistance) {
  for (const auto& [rows, columns] : {std::pair(2, 2), {3, 2}, {2, 4}, {3, 3}}) {
    const Goal goal = Search(RandomGoal(rows, columns));
    const oracle::Distances truth(goal.board());
    for (int i = 0; i < 100; ++i) {
      const Board board = RandomSolvable(goal.board(), random_);
      const Result result = Ask(goal, {.effort = 0}, board);
      ExpectMoves(goal, board, result);
      EXPECT_LE(result.bounds.lower, truth.Of(board));
      EXPECT_GE(result.bounds.upper, truth.Of(board));
      // A beam that holds every board of a layer finds the shortest.
      std::optional<Path> best;
      Budget budget;
      if (i >= 5) continue;
      FindMoves(board, goal.board(), 7, budget, best);
      EXPECT_EQ(best.value_or("?").size(), truth.Of(board));
    }
  }
}

TEST_F(Bounded, BoundsEncloseWhatALongerSearchProves) {
  const Goal goal = Search(RandomGoal(3, 4));
  int bounded = 0;
  for (int i = 0; i < 30; ++i) {
    const Board board = RandomSolvable(goal.board(), random_);
    const Bounds quick = Ask(goal, {.effort = 0}, board).bounds;
    EXPECT_THAT(Ask(goal, {}, board).bounds.lower,
                testing::AllOf(testing::Ge(quick.lower), testing::Le(quick.upper)));
    bounded += static_cast<int>(!quick.proved());
  }
  EXPECT_GT(bounded, 5);
}

TEST_F(Bounded, TilesThatAreMisplacedFarFromTheHoleAreFetchedCheaply) {
  const Goal goal = Standard(10);
  Board board = goal.board();
  std::swap(board.cells[0], board.cells[1]);
  std::swap(board.cells[1], board.cells[10]);
  const Result result = Ask(goal, {.effort = 0}, board);
  ExpectMoves(goal, board, result);
  EXPECT_LT(result.bounds.upper, 50);
}

// A worse network or search shows here, and so does any difference between machines.
TEST_F(Bounded, AnswersArePinnedWithAnyThreadsAndInstructions) {
  std::vector<std::tuple<int, int, uint64_t>> answers;
  for (const auto& [side, effort] : {std::pair(5, 0), {5, 5}, {7, 3}, {10, 1}}) {
    const Goal goal = Standard(side);
    const Board board = RandomSolvable(goal.board(), random_);
    Budget alone;
    const Result result = Ask(goal, {.effort = effort}, board, {}, alone);
    answers.emplace_back(result.bounds.lower, result.bounds.upper, alone.nodes);

    EagerScheduler scheduler;
    Budget shared{.scheduler = &scheduler};
    const bool had_avx2 = std::exchange(use_avx2, false);
    const Result again = Ask(goal, {.effort = effort}, board, {}, shared);
    use_avx2 = had_avx2;
    EXPECT_EQ(again.best.view(), result.best.view());
    EXPECT_EQ(again.bounds.lower, result.bounds.lower);
    EXPECT_EQ(scheduler.shares > 0, effort == 5);
  }
  EXPECT_THAT(answers,
              testing::ElementsAre(std::tuple(86, 112, 6440), std::tuple(71, 85, 486849),
                                   std::tuple(227, 303, 263257), std::tuple(627, 939, 96184)));
}

TEST_F(Bounded, TheShortestTimeLimitStillGivesMoves) {
  const Goal goal = Standard(10);
  const Board board = RandomSolvable(goal.board(), random_);
  for (const std::optional<int> effort : {std::optional<int>(), std::optional(9)}) {
    Budget budget{.time_limit = std::chrono::nanoseconds(1)};
    const Result result = Ask(goal, {.effort = effort}, board, {}, budget);
    EXPECT_EQ(result.outcome, Outcome::kTimeout);
    ExpectMoves(goal, board, result);
  }
}

TEST_F(Bounded, FollowingHintsArrives) {
  const Goal goal = Search(RandomGoal(5, 6));
  Board board = RandomSolvable(goal.board(), random_);
  for (std::string known; board != goal.board();) {
    const Result hint = Ask(
        goal, {.operation = Operation::kHint, .effort = 0, .has_known_moves = true}, board, known);
    ASSERT_EQ(Played(board, hint.best.view()), goal.board());
    ASSERT_TRUE(known.empty() || hint.best.size() <= known.size());
    ASSERT_EQ(hint.options.size(), oracle::MovesOf(board.puzzle, board.hole).size());
    ASSERT_EQ(hint.options[0].move, hint.best.view()[0]);
    board = Played(board, hint.best.view().substr(0, 1));
    known = hint.best.view().substr(1);
  }
}

// Known moves may be a shortest solution that is not the first in the alphabet.
TEST_F(Bounded, HintsAreRightWhenTheBoundsMeet) {
  const Goal goal = Search(StandardGoal(Puzzle::Tiles(2, 4)));
  const oracle::Distances truth(goal.board());
  for (int i = 0; i < 200; ++i) {
    const Board board = RandomSolvable(goal.board(), random_);
    const Result hint =
        Ask(goal, {.operation = Operation::kHint, .effort = 0, .has_known_moves = true}, board,
            truth.Solutions(board).back());
    for (const Option& option : hint.options) {
      const int left = truth.Of(Played(board, {&option.move, 1}));
      EXPECT_TRUE(option.proved ? option.distance == left : option.distance <= left);
    }
  }
}

TEST_F(Bounded, KnownMovesAreCheckedAndKept) {
  const Goal goal = Standard(6);
  const Board board = RandomSolvable(goal.board(), random_);
  const Result good = Ask(goal, {.effort = 3}, board);
  ASSERT_LT(good.bounds.upper, Ask(goal, {.effort = 0}, board).bounds.upper);
  for (const Notation notation : {Notation::kBlank, Notation::kTile, Notation::kNumbers}) {
    const std::string known = Written(board, good.best.view(), notation);
    EXPECT_EQ(Ask(goal, {.notation = notation, .effort = 0, .has_known_moves = true}, board, known)
                  .best.view(),
              good.best.view());
  }
  const Question solve = {.effort = 0, .has_known_moves = true};
  const std::string moves(good.best.view());
  const std::string there_and_back = moves.substr(0, 9) + Undoing(moves.substr(0, 9));
  EXPECT_EQ(Ask(goal, solve, board, there_and_back + moves + "ulrd").best.view(), moves);
  const Result refused = Ask(goal, solve, board, moves.substr(0, 9));
  EXPECT_EQ(refused.outcome, Outcome::kInvalid);
  EXPECT_EQ(refused.detail, "the known moves do not end at the goal");
  EXPECT_THAT(Ask(goal, solve, board, "x").detail, HasSubstr("known move 1: "));
}

TEST_F(Bounded, AGradeComparesWithTheBestFound) {
  const Goal goal = Standard(6);
  const Board board = RandomSolvable(goal.board(), random_);
  const Question check = {.operation = Operation::kCheck, .effort = 1};
  const int found = Ask(goal, {.effort = 1}, board).bounds.upper;

  const Path long_way = Construct(board, goal.board());
  const Result longer = Ask(goal, check, board, long_way);
  EXPECT_EQ(longer.grade.verdict, Verdict::kLonger);
  EXPECT_EQ(longer.grade.excess, Grade::kUnknown);
  EXPECT_EQ(longer.bounds.upper, found);
  EXPECT_THAT(longer.detail, HasSubstr(std::to_string(long_way.size() - found) + " more than"));

  const Result better = Ask(goal, check, board, Ask(goal, {.effort = 3}, board).best.view());
  EXPECT_EQ(better.grade.verdict, Verdict::kUnproved);
  EXPECT_EQ(better.outcome, Outcome::kBounded);
  EXPECT_LT(better.bounds.upper, found);
  EXPECT_EQ(Ask(goal, check, board, long_way.substr(0, 5)).grade.verdict, Verdict::kUnfinished);
}

TEST_F(Bounded, ThreadsThatShareLittleMemoryTakeTurns) {
  const Goal goal = Standard(5);
  const Board board = RandomSolvable(goal.board(), random_);
  const size_t bytes = BytesToFindMoves(board.puzzle, 3);
  MemoryAllowance memory(bytes * 3 / 2);
  WorkerPool pool({.cores = 3});
  std::atomic<int> holders = 0;
  const auto hold = [&](size_t /*item*/, Budget& budget) {
    budget.memory = &memory;
    {
      const MemoryAllowance::Lease lease(budget, bytes, /*wait=*/true);
      EXPECT_EQ(++holders, 1);
      EXPECT_FALSE(MemoryAllowance::Lease(budget, bytes, /*wait=*/false).granted());
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      --holders;
    }
    EXPECT_EQ(Ask(goal, {.effort = 3}, board, {}, budget).best.view(),
              Ask(goal, {.effort = 3}, board).best.view());
  };
  pool.Run({.items = 6, .work = hold, .carry_on = [] { return true; }});
  EXPECT_LT(BytesToFindMoves(Puzzle::Tiles(kMaxSide, kMaxSide), kMaxEffort), size_t{512} << 20);
}

TEST_F(Bounded, StepsSearchNoBoardTwiceAndShareOneNodeLimit) {
  const Goal goal = Standard(4);
  const Board board = Parsed("12 0 9 13/15 11 10 14/3 7 2 5/4 8 6 1");
  const Question question = {
      .operation = Operation::kCheck, .effort = 5, .credit = true, .steps = true};
  const auto count_nodes = [&](const std::string& moves) {
    Budget budget;
    EXPECT_EQ(Ask(goal, question, board, moves, budget).credit->steps.size(), moves.size());
    return budget.nodes.load();
  };
  const auto repeat = [](const std::string& moves, int count) {
    std::string repeated;
    for (; count > 0; --count) repeated += moves;
    return repeated;
  };
  EXPECT_GT(count_nodes("rl"), 0);
  EXPECT_EQ(count_nodes(repeat("rl", 40)), count_nodes("rl"));
  // This cycle visits over 3,000 different boards. The first and the last have limits of their own.
  EXPECT_LT(count_nodes(repeat("rrdddlluuuldru", 250)), 2 * GetNodeLimitOfSteps(5));
}

}  // namespace
}  // namespace tilebase
