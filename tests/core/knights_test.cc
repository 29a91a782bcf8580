#include <gtest/gtest.h>

#include <random>

#include "core/search/zone_choice.h"
#include "tests/support/asking.h"
#include "tests/support/tables.h"

namespace tilebase {
namespace {

constexpr const char* kManyWays = "10000/10100/11000/0111*/11011";

TEST(Knights, SearchAndTableMatchACompleteSearchAtEveryDistanceSlowly) {
  const Board goal = StandardGoal(kKnights);
  const oracle::Distances truth(goal);
  const std::vector<uint64_t> known = {
      1,       8,       14,      38,      148,     368,     1001,    2440,    6468,    14116,
      32825,   64782,   137262,  240404,  455522,  716458,  1224370, 1720894, 2645274, 3327210,
      4594399, 5148132, 6372557, 6345924, 6997217, 6160052, 6002337, 4635014, 3942462, 2634392,
      1921476, 1086234, 658300,  300838,  144842,  49078,   17065,   3428,    488,     62};
  ASSERT_EQ(truth.histogram(), known);
  TableSource none = OnlyTables({});
  TableSource table = OnlyTables({"knights"});
  for (TableSource* tables : {&none, &table}) {
    Engine engine(*tables);
    const auto solver = engine.Prepare(goal).value();
    ASSERT_EQ(solver.searches(), tables == &none);
    ASSERT_TRUE(solver.searches() || solver.table()->histogram == known);
    for (size_t i = 0; i < truth.boards().size(); ++i) {
      ASSERT_NO_FATAL_FAILURE(ExpectSolution(solver, truth, truth.boards()[i]));
      if (i % 6 == 0) ExpectHintsCountsAndGrades(solver, truth, truth.boards()[i]);
    }
    const Result swapped = Ask(solver, {.count = true}, Parsed("00000/10000/11*00/11110/11111"));
    EXPECT_EQ(swapped.bounds.lower, 36);
    EXPECT_EQ(swapped.count, 1200);
    const Board many_ways = Parsed(kManyWays);
    EXPECT_EQ(Ask(solver, {.count = true}, many_ways).count, truth.Count(many_ways));
    EXPECT_EQ(Ask(solver, {}, Parsed("11111/11111/00*11/00001/00000")).outcome,
              Outcome::kUnsolvable);
  }
}

TEST(Knights, OtherGoalsAndMixesOfColoursMatch) {
  TableSource none = OnlyTables({});
  TableSource table = OnlyTables({"knights"});
  for (const char* text : {"*0000/00000/00000/00000/00000", "01000/0*000/00010/00000/10000",
                           "11011/10111/1110*/11011/01110"}) {
    const oracle::Distances truth(Parsed(text));
    for (TableSource* tables : {&none, &table}) {
      Engine engine(*tables);
      const auto solver = engine.Prepare(Parsed(text)).value();
      for (size_t i = 0; i < truth.boards().size(); i += 3)
        ASSERT_NO_FATAL_FAILURE(ExpectSolution(solver, truth, truth.boards()[i]));
    }
  }
}

TEST(Knights, ThreadsAndTableStrengthDoNotChangeAnAnswer) {
  std::mt19937 random(4);
  const Board goal = Shuffled(StandardGoal(kKnights), random);
  const ZoneHeuristic quick(goal, ChooseZones(goal, ZoneStrength::kQuick));
  const ZoneHeuristic strong(goal, ChooseZones(goal, ZoneStrength::kStrong));
  EagerScheduler scheduler;
  for (int trial = 0; trial < 150; ++trial) {
    const Board board = Shuffled(goal, random);
    Budget alone;
    Budget shared{.scheduler = &scheduler};
    std::array<Path, 2> paths;
    IdaStar(strong, board, alone).Shortest(kInfinite, paths[0]);
    IdaStar(quick, board, shared).Shortest(kInfinite, paths[1]);
    ASSERT_EQ(paths[0], paths[1]);
    ASSERT_EQ(ReplayMoves(board, Written(board, paths[0]), Notation::kBlank).end, goal);
  }
  EXPECT_GT(scheduler.shares, 0);
}

TEST(Knights, CountingTakesFewerNodesThanThereAreSolutions) {
  TableSource none = OnlyTables({});
  Engine engine(none);
  const Goal goal = engine.Prepare(StandardGoal(kKnights)).value();
  const uint64_t ways = Ask(goal, {.count = true}, Parsed(kManyWays)).count;
  Budget budget;
  EXPECT_EQ(Ask(goal, {.count = true}, Parsed(kManyWays), "", budget).count, ways);
  EXPECT_LT(budget.nodes, ways);
}

TEST(Knights, TheTablesOfManyGoalsAreKeptTogether) {
  std::mt19937 random(6);
  KnightTables tables;
  Budget budget;
  std::vector<std::pair<Board, std::shared_ptr<KnightTables::Tables>>> first;
  for (int i = 0; i < 200; ++i) {
    const Board goal = Shuffled(StandardGoal(kKnights), random);
    first.emplace_back(goal, tables.For(goal, budget));
  }
  for (const auto& [goal, kept] : first) ASSERT_EQ(tables.For(goal, budget), kept);
}

// A weaker heuristic or lost pruning shows here. Lower these when the search improves.
TEST(Knights, NodeCountsArePinned) {
  const auto nodes = [](const Board& goal, ZoneStrength strength) {
    const ZoneHeuristic heuristic(goal, ChooseZones(goal, strength));
    std::mt19937 random(5);
    Budget budget;
    Path path;
    for (int i = 0; i < 100; ++i)
      IdaStar(heuristic, Shuffled(goal, random), budget).Shortest(kInfinite, path);
    return budget.nodes.load();
  };
  const Board other = Parsed("10011/01100/1010*/01011/00110");
  EXPECT_EQ(nodes(StandardGoal(kKnights), ZoneStrength::kQuick), 130'557);
  EXPECT_EQ(nodes(StandardGoal(kKnights), ZoneStrength::kStrong), 23'005);
  EXPECT_EQ(nodes(other, ZoneStrength::kStrong), 41'958);
}

}  // namespace
}  // namespace tilebase
