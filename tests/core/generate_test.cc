#include "core/engine/generate.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "absl/container/flat_hash_set.h"
#include "core/base/seeded.h"
#include "tests/support/asking.h"
#include "tests/support/tables.h"

namespace tilebase {
namespace {

using testing::HasSubstr;

class Generate : public testing::Test {
 protected:
  absl::Status Any(Puzzle puzzle, bool solvable, uint64_t count, uint64_t key = 1) {
    boards.clear();
    return GenerateAny(StandardGoal(puzzle), solvable, {key, count, 0, count}, run_here,
                       [&](const Board& board) { boards.push_back(board); });
  }

  absl::Status At(Puzzle puzzle, DistanceRange range, uint64_t count, uint64_t key = 1) {
    boards.clear();
    return GenerateAtDistance(engine, StandardGoal(puzzle), range, {key, count, 0, count}, run_here,
                              [&](const Board& board) { boards.push_back(board); });
  }

  size_t Distinct() const {
    return absl::flat_hash_set<Board>(boards.begin(), boards.end()).size();
  }

  // Checks Pearson's statistic against five standard deviations either side of its mean.
  static void ExpectUniform(const std::map<std::string, int>& counts, size_t cells, int draws) {
    ASSERT_EQ(counts.size(), cells);
    const double expected = static_cast<double>(draws) / static_cast<double>(cells);
    double statistic = 0;
    for (const auto& [board, count] : counts) statistic += std::pow(count - expected, 2) / expected;
    EXPECT_NEAR(statistic, cells - 1.0, 5 * std::sqrt(2.0 * (cells - 1.0)));
  }

  TableSource tables = OnlyTables({"3x3", "2x3"});
  Engine engine{tables};
  Clock::duration time_limit = std::chrono::hours(1);
  std::vector<Board> boards;
  std::function<absl::Status(absl::FunctionRef<void(Budget&)>)> run_here = [this](auto work) {
    Budget budget{.time_limit = time_limit};
    work(budget);
    return absl::OkStatus();
  };
};

TEST_F(Generate, DrawsEveryBoardOnceAndThenRefuses) {
  for (const auto& [puzzle, solvable, count] : {std::tuple(Puzzle::Tiles(2, 3), true, 360),
                                                {Puzzle::Tiles(3, 2), false, 360},
                                                {Puzzle::Tiles(1, 4), true, 4},
                                                {Puzzle::Tiles(4, 1), false, 20}}) {
    const oracle::Distances truth(StandardGoal(puzzle));
    ASSERT_TRUE(Any(puzzle, solvable, count).ok());
    EXPECT_EQ(Distinct(), count);
    for (const Board& board : boards) EXPECT_EQ(truth.Of(board) >= 0, solvable);
    EXPECT_THAT(Any(puzzle, solvable, count + 1).ToString(),
                HasSubstr("only " + std::to_string(count) + " exist"));
  }
}

TEST_F(Generate, LargePuzzlesAreValidAndOfTheKindAsked) {
  for (const Puzzle puzzle : {kKnights, kFifteenPuzzle, Puzzle::Tiles(10, 10)}) {
    for (const bool solvable : {true, false}) {
      ASSERT_TRUE(Any(puzzle, solvable, 300).ok());
      EXPECT_EQ(Distinct(), 300);
      for (const Board& board : boards)
        EXPECT_EQ(oracle::ReachesStandardGoal(Parsed(FormatBoard(board))), solvable);
    }
  }
}

TEST_F(Generate, BoardsAreAtExactlyTheDistance) {
  const oracle::Distances truth(StandardGoal(kEightPuzzle));
  for (int distance = 0; distance <= 31; ++distance) {
    ASSERT_TRUE(At(kEightPuzzle, {distance, distance}, truth.histogram()[distance]).ok());
    EXPECT_EQ(Distinct(), truth.histogram()[distance]);
    for (const Board& board : boards) ASSERT_EQ(truth.Of(board), distance);
  }
  for (const auto& [puzzle, distance] : {std::pair(kKnights, 3),
                                         {kKnights, 15},
                                         {kKnights, 30},
                                         {kFifteenPuzzle, 32},
                                         {Puzzle::Tiles(2, 4), 30},
                                         {Puzzle::Tiles(7, 7), 14}}) {
    ASSERT_TRUE(At(puzzle, {distance, distance}, 12).ok());
    EXPECT_EQ(Distinct(), 12);
    const auto solver = engine.Prepare(StandardGoal(puzzle)).value();
    for (const Board& board : boards) EXPECT_EQ(Ask(solver, {}, board).bounds.lower, distance);
  }
}

TEST_F(Generate, SaysWhatCannotBeHad) {
  EXPECT_THAT(At(kEightPuzzle, {31, 40}, 3).ToString(), HasSubstr("only 2 exist"));
  EXPECT_THAT(At(kEightPuzzle, {32, 32}, 1).ToString(), HasSubstr("the farthest is at 31"));
  EXPECT_THAT(At(kKnights, {2, 2}, 15).ToString(), HasSubstr("only 14 exist"));
  EXPECT_THAT(At(Puzzle::Tiles(2, 2), {9, 9}, 1).ToString(), HasSubstr("there is no board"));
  EXPECT_THAT(At(kFifteenPuzzle, {81, 90}, 1).ToString(), HasSubstr("none is farther than 80"));
  time_limit = std::chrono::milliseconds(100);
  EXPECT_THAT(At(kKnights, {45, 45}, 1).ToString(), HasSubstr("within the time limit"));
}

TEST_F(Generate, TimeLimitChangesNoBoard) {
  const Puzzle puzzle = Puzzle::Tiles(5, 5);
  ASSERT_TRUE(At(puzzle, {10, 44}, 20).ok());
  const std::vector<Board> expected = boards;
  EXPECT_EQ(Distinct(), 20);
  for (const Board& board : expected) {
    EXPECT_EQ(Ask(engine.Prepare(StandardGoal(puzzle)).value(), {.max_moves = 9}, board).outcome,
              Outcome::kOverLimit);
  }
  for (const int microseconds : {1, 300, 1000, 3000, 10'000}) {
    time_limit = std::chrono::microseconds(microseconds);
    const absl::Status status = At(puzzle, {10, 44}, 20);
    EXPECT_EQ(status.ok(), boards.size() == expected.size()) << status;
    EXPECT_TRUE(std::ranges::starts_with(expected, boards));
  }
}

TEST_F(Generate, DrawsAreUniform) {
  constexpr int kDraws = 36'000;
  std::map<std::string, int> any;
  std::map<std::string, int> pairs;
  std::map<std::string, int> far_corner;
  const oracle::Distances truth(StandardGoal(Puzzle::Tiles(2, 3)));
  for (int seed = 0; seed < kDraws; ++seed) {
    ASSERT_TRUE(Any(Puzzle::Tiles(2, 3), true, 1, SeededRandom::Mix(seed)).ok());
    ++any[FormatBoard(boards[0])];
    ASSERT_TRUE(At(Puzzle::Tiles(2, 3), {8, 8}, 2, SeededRandom::Mix(seed)).ok());
    ++pairs[FormatBoard(boards[0]) + FormatBoard(boards[1])];
  }
  ASSERT_TRUE(Any(Puzzle::Tiles(6, 6), true, kDraws).ok());
  for (const Board& board : boards) ++far_corner[std::to_string(board.cells[35])];
  ExpectUniform(any, 360, kDraws);
  ExpectUniform(pairs, truth.histogram()[8] * (truth.histogram()[8] - 1), kDraws);
  ExpectUniform(far_corner, 36, kDraws);
}

// Users rely on these in every later release: never update them.
TEST_F(Generate, SeedsArePinned) {
  const auto last = [&](const absl::Status& status) {
    return status.ok() ? FormatBoard(boards.back()) : status.ToString();
  };
  const uint64_t seed = 0xFEDF0A399DF00EBA;  // The key of `2027-01-02`.
  EXPECT_EQ(last(Any(kEightPuzzle, true, 3, seed)), "5 0 1/6 2 3/8 7 4");
  EXPECT_EQ(last(Any(kFifteenPuzzle, false, 3, seed)), "13 15 4 10/7 8 0 1/14 6 9 12/5 11 2 3");
  EXPECT_EQ(last(Any(Puzzle::Tiles(5, 5), true, 3, seed)),
            "4 20 17 15 21/8 24 18 3 6/19 5 2 16 22/23 0 9 7 13/11 1 10 14 12");
  EXPECT_EQ(last(Any(kKnights, true, 3, seed)), "01*10/01001/11101/10010/00110");
  EXPECT_EQ(last(At(kEightPuzzle, {20, 25}, 3, seed)), "1 8 4/5 3 2/0 7 6");
  EXPECT_EQ(last(At(kKnights, {5, 6}, 3, seed)), "11111/01101/*1011/00001/00000");
  EXPECT_EQ(last(At(kKnights, {15, 20}, 3, seed)), "11100/11011/00*01/11010/00010");
  EXPECT_EQ(last(At(kFifteenPuzzle, {30, 30}, 3, seed)), "9 5 4 7/1 3 2 0/14 6 13 12/10 15 8 11");
}

}  // namespace
}  // namespace tilebase
