#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <list>
#include <random>

#include "core/engine/near_goal.h"
#include "core/engine/numbering_solver.h"
#include "core/engine/search_solver.h"
#include "core/puzzle/loose_goal.h"
#include "core/puzzle/problem_text.h"
#include "core/search/knight_heuristics.h"
#include "tests/support/asking.h"
#include "tests/support/rules_oracle.h"
#include "tests/support/tables.h"

namespace tilebase {
namespace {

using oracle::AnyDistances;
using oracle::Rules;
using testing::HasSubstr;

struct Read {
  Read(std::string_view board_text, std::string_view goal_text, Metric metric = Metric::kSingle) {
    const absl::StatusOr<Board> parsed = ParseProblem({board_text, goal_text, {}, metric}, board);
    EXPECT_TRUE(parsed.ok()) << board_text << " to " << goal_text << ": " << parsed.status();
    goal = parsed.value();
  }
  Read(Rules rules, const std::string& cells, const std::string& goal_cells)
      : Read(rules.Spell(cells), rules.Spell(goal_cells),
             rules.motion == Rules::kMulti ? Metric::kMulti : Metric::kSingle) {}

  Board board;
  Board goal;
};

std::string Mixed(std::string cells, std::mt19937& random) {
  for (size_t i = 0; i < cells.size(); ++i) {
    const size_t other = random() % (i + 1);
    if (cells[i] != '-' && cells[other] != '-') std::swap(cells[i], cells[other]);
  }
  return cells;
}

// Solve, count, list, hint and check.
void ExpectAllAnswers(const Goal& goal, const Board& board, Rules rules, const std::string& cells,
                      const AnyDistances& truth) {
  SCOPED_TRACE(FormatBoard(board) + " to " + FormatBoard(goal.board()) +
               (rules.motion == Rules::kMulti ? ", multi" : ""));
  const int distance = truth.Of(cells);
  const Question check = {.operation = Operation::kCheck, .credit = true, .steps = true};
  const Result answer = Ask(goal, {.count = true, .all = true}, board);
  ASSERT_EQ(answer.outcome, distance < 0 ? Outcome::kUnsolvable : Outcome::kSolved);
  ASSERT_EQ(Ask(goal, check, board, "unsolvable").grade.verdict,
            distance < 0 ? Verdict::kRightClaim : Verdict::kWrongClaim);
  if (distance < 0) return;
  const std::vector<std::string> solutions = truth.Solutions(cells, 20);
  ASSERT_EQ(answer.bounds.lower, distance);
  ASSERT_EQ(Written(board, answer.best.view()), solutions[0]);
  ASSERT_EQ(answer.count, truth.Count(cells));
  ASSERT_EQ(Ask(goal, {.count = true}, board).count, answer.count);
  for (size_t i = 0; i < solutions.size(); ++i)
    ASSERT_EQ(Written(board, answer.solutions.at(i)), solutions[i]);
  ASSERT_EQ(Ask(goal, check, board, solutions[0]).grade.verdict, Verdict::kOptimal);

  std::vector<std::pair<int, std::string>> options;
  for (const Option& option : Ask(goal, {.operation = Operation::kHint}, board).options)
    options.emplace_back(option.proved ? option.distance : -1, Written(board, {&option.move, 1}));
  std::vector<std::pair<int, std::string>> expected;
  for (const auto& [name, after] : rules.MovesFrom(cells)) {
    expected.emplace_back(truth.Of(after), name);
    const Result graded = Ask(goal, check, board, name);
    ASSERT_EQ(graded.credit->steps.at(0).upper, truth.Of(after)) << name;
    ASSERT_EQ(graded.grade.remaining, truth.Of(after)) << name;
  }
  std::ranges::sort(expected);
  ASSERT_EQ(options, expected);
}

class OtherRules : public testing::Test {
 protected:
  Result Solve(std::string_view board, std::string_view goal, Question question = {},
               Metric metric = Metric::kSingle) {
    const Read read(board, goal, metric);
    return Ask(engine.Prepare(read.goal).value(), question, read.board);
  }

  Result Check(std::string_view board, std::string_view goal, std::string_view moves,
               Metric metric) {
    const Read read(board, goal, metric);
    return Ask(engine.Prepare(read.goal).value(), {.operation = Operation::kCheck, .credit = true},
               read.board, moves);
  }

  // Tiles of a few kinds, and a goal that leaves some cells open.
  std::pair<std::string, std::string> RandomTiles(int cells) {
    std::string tiles = "*";
    const size_t kinds = 1 + random() % (cells > 8 ? 4 : 9);
    const char first = random() % 2 == 0 ? '1' : 'A';
    while (std::ssize(tiles) < cells) tiles += static_cast<char>(first + random() % kinds);
    std::string goal = Mixed(tiles, random);
    for (size_t open = random() % 2 * (random() % cells); open > 0; --open)
      goal[random() % cells] = '?';
    // Only a goal that repeats a tile, or has a letter, allows repeats.
    std::string named = goal;
    std::erase_if(named, [](char piece) { return piece == '?' || piece == '*'; });
    std::ranges::sort(named);
    const bool allows =
        first == 'A' ? !named.empty() : std::ranges::adjacent_find(named) != named.end();
    return allows ? std::pair(tiles, goal) : RandomTiles(cells);
  }

  std::string RandomKnights(Rules rules, size_t most_missing) {
    const int cells = rules.rows * rules.columns;
    std::string squares(cells, '0');
    for (char& square : squares)
      square = static_cast<char>('0' + static_cast<int>(random() % 3 == 0));
    for (size_t i = random() % (most_missing + 1); i > 0; --i) squares[random() % cells] = '-';
    for (size_t i = 1 + random() % (random() % 2 == 0 ? 3 : cells); i > 0; --i)
      squares[random() % cells] = '*';
    return squares;
  }

  std::mt19937 random{17};
  TableSource tables = OnlyTables({"2x2-multi", "2x3-multi", "2x4-multi", "3x3-multi"});
  Engine engine{tables};
};

TEST_F(OtherRules, ThePublishedLengthsHold) {
  for (const auto& [board, goal, moves, reachable] :
       std::vector<std::tuple<std::string, std::string, int, size_t>>{
           {"0*0/***/1*1", "swap", 16, 280},
           {"111/***/***/000", "swap", 16, 18'480},
           {"1111/****/0000", "swap", 10, 34'650},
           {"1---/***0/10*-/**--", "swap", 40, 1'260},
           {"1 1 1/2 2 2/3 3 0", "3 3 2/2 2 1/1 1 0", 24, 5'040}}) {
    EXPECT_EQ(Solve(board, goal).bounds.upper, moves) << board;
    EXPECT_EQ(ListNearGoal(Read(board, goal).goal, kInfinite).boards.size(), reachable) << board;
  }
  EXPECT_EQ(Solve("0*0/***/1*1", "0*1/***/1*0").outcome, Outcome::kUnsolvable);
  EXPECT_EQ(Solve("RATE/YOUR/MIND/PLA.", "RATE/YOUR/MIND/PAL.").bounds.upper, 26);
}

// The counts are Tarakanov's (2023).
TEST_F(OtherRules, RowSlideTablesHaveThePublishedHistograms) {
  EXPECT_THAT(ComputeTable(*TableNamed("2x3-multi.corner")).histogram,
              testing::ElementsAre(1, 3, 4, 6, 8, 12, 15, 18, 22, 30, 36, 45, 42, 30, 28, 24, 18, 9,
                                   5, 3, 1));
  const std::vector<uint64_t> eight = ComputeTable(*TableNamed("3x3-multi.corner")).histogram;
  EXPECT_THAT(std::span(eight).subspan(21), testing::ElementsAre(3390, 589, 41, 1));
}

TEST_F(OtherRules, RowSlidesAgreeWithAPlainSearchWithAndWithoutATable) {
  TableSource none = OnlyTables({});
  Engine searching(none);
  for (const auto& [rows, columns] : {std::pair(2, 2), {3, 2}, {2, 4}, {3, 3}, {1, 5}}) {
    const Rules rules = {rows, columns, Rules::kMulti};
    const std::string goal = Mixed(std::string("*12345678", rows * columns), random);
    const AnyDistances truth(rules, goal, goal);
    for (int i = 0; i < 20; ++i) {
      const std::string cells = i == 0   ? truth.boards().back()
                                : i == 1 ? goal
                                         : Mixed(goal, random);
      const Read read(rules, cells, goal);
      for (Engine* one : {&engine, &searching})
        ASSERT_NO_FATAL_FAILURE(
            ExpectAllAnswers(one->Prepare(read.goal).value(), read.board, rules, cells, truth));
    }
  }
}

TEST_F(OtherRules, LooseGoalsAgreeWithAPlainSearchByEveryMethod) {
  const std::vector<std::pair<int, int>> sizes = {{2, 2}, {1, 5}, {4, 1}, {2, 3},
                                                  {3, 2}, {2, 4}, {3, 3}};
  for (int round = 0; round < 140; ++round) {
    const auto [rows, columns] = sizes[round % sizes.size()];
    const Rules rules = {rows, columns, round % 2 == 0 ? Rules::kSingle : Rules::kMulti};
    auto [tiles, goal] = RandomTiles(rows * columns);
    if (round % 3 == 0 && rows * columns <= 8) {
      goal = Mixed(tiles = std::string("*1234567", rows * columns), random);
      for (size_t open = 2 + random() % 4; open > 0; --open) goal[random() % goal.size()] = '?';
    }
    const AnyDistances truth(rules, tiles, goal);
    for (int i = 0; i < 3; ++i) {
      const std::string cells = i == 0 ? truth.boards().back() : Mixed(tiles, random);
      const Read read(rules, cells, goal);
      ASSERT_EQ(IsSolvable(read.board, read.goal), truth.Of(cells) >= 0) << cells << " to " << goal;
      std::vector<Goal> methods;
      methods.push_back(engine.Prepare(read.goal).value());
      if (rules.motion == Rules::kSingle && rows * columns <= 6)
        methods.emplace_back(std::make_unique<SearchSolver<LooseSlides>>(
            read.goal, LooseSlides(read.board, read.goal, {})));
      std::vector<Goal> plain;
      for (const Board& one : NumberingSolver::PlainGoalsFor(read.goal))
        plain.push_back(engine.Prepare(one).value());
      if (!plain.empty() && i == 1)
        methods.emplace_back(std::make_unique<NumberingSolver>(read.goal, std::move(plain)));
      for (const Goal& method : methods)
        ASSERT_NO_FATAL_FAILURE(ExpectAllAnswers(method, read.board, rules, cells, truth));
    }
  }
}

TEST_F(OtherRules, PatternsThatFollowSomeTilesAgreeWithAPlainSearch) {
  for (const auto motion : {Rules::kSingle, Rules::kMulti}) {
    const Rules rules = {3, 3, motion};
    const std::string goal = "12345??6?";
    const AnyDistances truth(rules, "*12345678", goal);
    for (int i = 0; i < 10; ++i) {
      const std::string cells = Mixed("*12345678", random);
      const Read read(rules, cells, goal);
      const PlacementChoice choice = ChoosePlacements(read.board, read.goal, 0, 20'000);
      ASSERT_EQ(choice.patterns.size(), 2);
      std::list<PlacementTables::Computed> computed;
      std::vector<PlacementView> views;
      for (const PlacementPattern& pattern : choice.patterns) {
        views.push_back({computed.emplace_back(pattern).table(),
                         Symmetries(kEightPuzzle, kEightPuzzle)[0], pattern.piece_of_tile});
      }
      const Goal method = motion == Rules::kSingle
                              ? Goal(std::make_unique<SearchSolver<LooseSlides>>(
                                    read.goal, LooseSlides(read.board, read.goal, views)))
                              : Goal(std::make_unique<SearchSolver<FewRowSlides>>(
                                    read.goal, FewRowSlides(read.board, read.goal, views)));
      ASSERT_NO_FATAL_FAILURE(ExpectAllAnswers(method, read.board, rules, cells, truth));
    }
  }
}

TEST_F(OtherRules, KnightsAgreeWithAPlainSearchByEveryMethod) {
  int unsolvable = 0;
  for (int round = 0; round < 60; ++round) {
    const Rules rules = {3 + round % 2, 2 + round / 2 % 3, Rules::kKnights};
    const std::string goal = RandomKnights(rules, 3);
    if (std::ranges::count(goal, '-') < std::ssize(goal) - 12) continue;
    const AnyDistances truth(rules, goal, goal);
    for (int i = 0; i < 3; ++i) {
      const std::string cells =
          i == 0 ? truth.boards()[random() % truth.boards().size()] : Mixed(goal, random);
      const Read read(rules, cells, goal);
      unsolvable += static_cast<int>(truth.Of(cells) < 0);
      ASSERT_NO_FATAL_FAILURE(
          ExpectAllAnswers(engine.Prepare(read.goal).value(), read.board, rules, cells, truth));
      if (truth.Of(cells) > 12) continue;
      const Goal matching(std::make_unique<SearchSolver<KnightsByMatching>>(
          read.goal, KnightsByMatching(read.goal)));
      ASSERT_NO_FATAL_FAILURE(ExpectAllAnswers(matching, read.board, rules, cells, truth));
    }
  }
  EXPECT_GT(unsolvable, 20);
}

// Squares that a knight's walk picks make rings, corridors and cuts, where solvability is subtle.
TEST_F(OtherRules, KnightsAreSolvableExactlyWhenAPlainSearchSaysSo) {
  std::array<int, 2> counts{};
  for (int round = 0; round < 400; ++round) {
    const Rules rules = {4 + round % 3, 4 + round / 3 % 2, Rules::kKnights};
    std::string goal(static_cast<size_t>(rules.rows) * rules.columns, '-');
    std::vector<size_t> squares = {random() % goal.size()};
    goal[squares[0]] = '*';
    for (const size_t wanted = 4 + random() % 9; squares.size() < wanted;) {
      const size_t from =
          squares[random() % 2 == 0 ? squares.size() - 1 : random() % squares.size()];
      const size_t to = random() % goal.size();
      const auto apart = [](size_t a, size_t b) { return a > b ? a - b : b - a; };
      if (goal[to] != '-' || apart(from / rules.columns, to / rules.columns) *
                                     apart(from % rules.columns, to % rules.columns) !=
                                 2)
        continue;
      goal[to] = "00011*"[random() % (5 + round / 6 % 2)];
      squares.push_back(to);
    }
    goal = Mixed(goal, random);
    const AnyDistances truth(rules, goal, goal);
    for (int i = 0; i < 30; ++i) {
      const std::string cells =
          i % 5 == 0 ? truth.boards()[random() % truth.boards().size()] : Mixed(goal, random);
      const Read read(rules, cells, goal);
      ASSERT_EQ(IsSolvable(read.board, read.goal), truth.Of(cells) >= 0)
          << FormatBoard(read.board) << " to " << FormatBoard(read.goal);
      ++counts[static_cast<int>(truth.Of(cells) >= 0)];
    }
  }
  EXPECT_GT(std::min(counts[0], counts[1]), 2000);
}

TEST_F(OtherRules, BoardsTooLargeToProveGetMovesThatSolveThem) {
  const std::string seven = FormatBoard(RandomSolvable(StandardGoal(Puzzle::Tiles(7, 7)), random));
  for (const auto& [board, goal, metric] :
       std::vector<std::tuple<std::string, std::string, Metric>>{
           {seven, "standard", Metric::kMulti},
           {seven, "fringe", Metric::kSingle},
           {seven, "first-row", Metric::kMulti},
           {"AABBCC/AABBCC/DDEEFF/DDEEFF/GGHHII/GGHHI.",
            "IIHHGG/.IHHGG/FFEEDD/FFEEDD/CCBBAA/CCBBAA", Metric::kSingle},
           {"00000000/00000000/********/********/********/********/11111111/11111111", "swap",
            Metric::kSingle},
           {"111111/111111/11111*/000000/000000/00000*", "swap", Metric::kSingle}}) {
    const Read read(board, goal, metric);
    const Result result = Solve(board, goal, {.effort = 1}, metric);
    ASSERT_FALSE(result.best.empty()) << goal;
    EXPECT_LE(result.bounds.lower, result.bounds.upper);
    const std::optional<Path> path = SolutionIn(
        read.board, read.goal, Written(read.board, result.best.view()), Notation::kBlank);
    ASSERT_TRUE(path) << goal;
    EXPECT_EQ(path->size(), result.bounds.upper);
  }
}

TEST_F(OtherRules, RowSlidesAreReadByLettersRunsOrTheFarthestTile) {
  const std::string board = "0 1 2/4 5 3/7 8 6";
  for (const char* moves :
       {"r2d2", "rrdd", "2 6", "1 2 3 6", "2 left, 6 up", "R R Down2", "120453786\n123456780"})
    EXPECT_EQ(Check(board, "", moves, Metric::kMulti).grade.verdict, Verdict::kOptimal) << moves;
  EXPECT_EQ(Check(board, "", "r2lrd2", Metric::kMulti).grade.excess, 2);
  const Result too_far = Check(board, "", "r2d3", Metric::kMulti);
  EXPECT_EQ(too_far.detail, "move 2: the blank cannot move 3 cells down");
  EXPECT_EQ(FormatBoard(too_far.credit->reached), "1 2 0/4 5 3/7 8 6");
  EXPECT_THAT(Check(board, "", "5", Metric::kMulti).detail,
              HasSubstr("not in line with the blank"));
  EXPECT_THAT(Check(board, "", "2 6", Metric::kSingle).detail, HasSubstr("not next to the blank"));
  EXPECT_THAT(Check("1 0 1/2 2 3", "1 1 2/2 3 0", "1", Metric::kSingle).detail,
              HasSubstr("more than one tile 1"));

  const Read single(board, "");
  EXPECT_EQ(Written(single.board, "rrdld", Notation::kBlankRuns), "r2dld");
  EXPECT_EQ(Written(single.board, "rrdd", Notation::kTileRuns), "l2u2");
  EXPECT_EQ(
      Written(Read(board, "", Metric::kMulti).board, JoinIntoRowSlides("rrdd"), Notation::kNumbers),
      "2 6");
}

TEST_F(OtherRules, OnlyAGoalThatCallsForItAllowsOtherBoards) {
  for (const auto& [board, goal, cause] : std::vector<std::array<std::string, 3>>{
           {"1 2 3/4 5 6/7 7 0", "", "duplicate tile 7"},
           {"1 2 3/4 5 6/7 7 0", "first-row", "duplicate tile 7"},
           {"1 2 3/4 5 6/7 8 0", "1 2 3/4 5 6/7 7 0",
            "the goal has 2 of tile 7, and the board has 1"},
           {"1 2 3/4 5 6/7 8 0", "1 2 3/4 5 6/7 9 0", "out of range"},
           {"1 2 3/4 5 6/7 8 0", "1 9 ?/? ? ?/? ? ?", "tile 9, and the board has none"},
           {"1 2 3/4 5 6/7 8 0", "1 2 ? ?/? ? ? ?", "another shape"},
           {"1 1 ?/? 2 0", "1 1 ?/? ? ?", "no tile of a board"},
           {"1 1 2/2 0 0", "1 1 2/2 3 0", "2 blanks"},
           {"1 2 3/4 5 6/7 8 0", "swap", "needs a knight board"},
           {"0*0/***/1*1", "", "needs a goal"},
           {"0*0/***/1*1", "spiral", "is for tiles"},
           {"0*0/***/1*1", "1*1/*-*/0*0", "lacks other squares"},
           {"0*0/***/1*1", "1*1/***/***/0*0", "wrong shape"},
           {"0*0/**/1*1", "swap", "row 2 has 2"},
           {"0********/1********", "swap", "8x8"},
           {"11111/01111/00**1/00001/00000", "", "2 holes"},
           {"11111/01111/00**1/00001/00000", "11111/01111/00*11/00001/00000", "2 holes"}}) {
    Board read;
    EXPECT_THAT(std::string(ParseProblem({board, goal}, read).status().message()), HasSubstr(cause))
        << board << " to " << goal;
  }
  for (const auto& [board, goal, spelled] : std::vector<std::array<std::string, 3>>{
           {"112/2x3", "1 1 ?/? ? ?", "1 1 ?/? ? ?"},
           {"rate your mind pla_", "RATE ???? ???? ????", "R A T E/? ? ? ?/? ? ? ?/? ? ? ?"},
           {"123456780", "123??????", "1 2 3/? ? ?/? ? ?"},
           {"123456780", "fringe", "1 2 3/4 ? ?/7 ? ?"},
           {"123456780", "12345678?", "1 2 3/4 5 6/7 8 0"},
           {"-0*\n***\n1*-", "swap", "knights: -1*/***/0*-"},
           {"11111/01111/00*11/00001/00000", "swap", "00000/10000/11*00/11110/11111"}}) {
    const Read read(board, goal);
    EXPECT_EQ(FormatBoard(read.goal), spelled);
    EXPECT_EQ(Read(FormatBoard(read.board), spelled).board, read.board) << board;
  }
}

TEST_F(OtherRules, TablesForManyGoalsStayWithinTheirMemorySlowly) {
  PlacementTables cache;
  Budget budget;
  std::vector<PlacementPattern> patterns;
  while (patterns.size() < 1400) {
    const std::string goal = Mixed("00111*******", random);
    const Read read({3, 4, Rules::kKnights}, goal, goal);
    cache.For(patterns.emplace_back(ChoosePlacements(read.board, read.goal, 1e6, 0).patterns.at(0)),
              budget);
    ASSERT_LE(cache.bytes(), PlacementTables::kMaxBytes);
  }
  EXPECT_NE(cache.Find(patterns.back()), nullptr);
  EXPECT_LT(std::ranges::count_if(
                patterns, [&](const auto& pattern) { return cache.Find(pattern) != nullptr; }),
            1400);
}

}  // namespace
}  // namespace tilebase
