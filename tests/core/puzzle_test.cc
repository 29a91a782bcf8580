#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "core/puzzle/goal.h"
#include "core/puzzle/rank.h"
#include "tests/support/asking.h"
#include "tests/support/tables.h"

namespace tilebase {
namespace {

using testing::HasSubstr;

Puzzle RandomPuzzle(std::mt19937& random) {
  const Puzzle puzzle =
      Puzzle::Tiles(1 + static_cast<int>(random() % 10), 1 + static_cast<int>(random() % 10));
  return puzzle.cells() == 1 || random() % 8 == 0 ? kKnights : puzzle;
}

TEST(BoardText, ReadsEverySpelling) {
  for (const char* text :
       {"234150768", "2 3 4 1 5 x 7 6 8", "2 3 4/1 5 _/7 6 8", "2,3,4;1,5,0;7,6,8",
        "[[2,3,4],[1,5,0],[7,6,8]]", "[2, 3, 4, 1, 5, 0, 7, 6, 8]", "234/15X/768", "234 15* 768",
        " 02 03 04 01 05 00 07 06 08 ", "2\t3\t4\n1\t5\t0\n7\t6\t8\n", "(2,3,4,1,5,0,7,6,8)",
        "'234150768", "234150768.0"}) {
    EXPECT_EQ(FormatBoard(Parsed(text)), "2 3 4/1 5 0/7 6 8") << text;
  }
  for (const char* text : {"111110111100*110000100000", "11111 01111 00*11 00001 00000",
                           "11111/01111/00*11/00001/00000"}) {
    EXPECT_EQ(Parsed(text), StandardGoal(kKnights)) << text;
  }
}

TEST(BoardText, NamesTheCause) {
  for (const auto& [text, cause] : std::vector<std::pair<const char*, const char*>>{
           {"", "empty"},
           {"123456770", "duplicate tile 7, and tile 8 is missing"},
           {"123456788", "no blank"},
           {"1 2 3 4 5 6 7 x x", "2 blanks"},
           {"1 2 3 4 5 6 7 9 0", "'9' is out of range"},
           {"1 2 3 4 5 0", "wrong length"},
           {"1 2 3/4 5/6 7 0", "row 2 has 2"},
           {"1 2 3 4 five 6 7 8 0", "'five' is not a tile"},
           {"1 2 3 4 -5 6 7 8 0", "'-5'"},
           {"12345678", "leading zero"},
           {"1.23E+08", "scientific notation"},
           {"12345678.0", "leading zero"},
           {"11111/01111/00111/00001/00000", "no hole"},
           {"11111/01111/00**1/00001/00000", "2 holes"},
           {"11111/01111/00*11/00001", "has 20"},
           {"11111/01111/00*11/00002/00000", "'2' is not a knight"}}) {
    Board board;
    EXPECT_THAT(std::string(ParseBoard(text, std::nullopt, board).message()), HasSubstr(cause))
        << text;
  }
}

TEST(BoardText, BoardsAndMovesSurvivePrintingAndParsing) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 5000; ++trial) {
    const Board start = Shuffled(StandardGoal(RandomPuzzle(random)), random);
    ASSERT_EQ(Parsed(FormatBoard(start)), start);
    Board end = start;
    Path path;
    for (size_t left = random() % 40; left > 0; --left) {
      const auto moves = oracle::MovesOf(end.puzzle, end.hole);
      const auto& [name, cell] = moves[random() % moves.size()];
      path += end.puzzle.jumps() ? static_cast<Move>(cell) : name[0];
      end.MoveHole(cell);
    }
    for (const Notation notation : {Notation::kBlank, Notation::kTile, Notation::kNumbers}) {
      const Replay replay = ReplayMoves(start, Written(start, path, notation), notation);
      ASSERT_EQ(replay.fault, "");
      ASSERT_EQ(replay.length, path.size());
      ASSERT_EQ(replay.end, end);
    }
  }
}

TEST(MoveText, WritesEachNotation) {
  const Board board = Parsed("123405786");
  EXPECT_EQ(Written(board, "rd", Notation::kTile), "lu");
  EXPECT_EQ(Written(board, "rd", Notation::kNumbers), "5 6");
}

TEST(MoveText, ReadsTheGrammar) {
  const Board board = Parsed("012345678");
  for (const char* text :
       {"rrdll", "R2DL2", "r, r, d, l, l", "right right down left left", R"(["R","R","D","L2"])",
        "r->r->d->l2.", "1 2 5 4 3", "12543", "01 02 05 04 03"}) {
    EXPECT_EQ(ReplayMoves(board, text, Notation::kBlank).end, Parsed("125034678")) << text;
  }
  for (const char* text : {"b1c3", "B1-C3", "Nb1c3"}) {
    EXPECT_EQ(ReplayMoves(StandardGoal(kKnights), text, Notation::kBlank).end.hole, 21) << text;
  }
}

TEST(MoveText, StopsAtTheFirstFault) {
  const auto fault = [](const Board& board, const char* text) {
    const Replay replay = ReplayMoves(board, text, Notation::kBlank);
    return std::to_string(replay.length) + " " + replay.fault;
  };
  const Board tiles = Parsed("012345678");
  EXPECT_EQ(fault(tiles, "r3"), "2 the blank cannot move right");
  EXPECT_EQ(fault(tiles, "rq"), "1 'q' is not u, d, l or r");
  EXPECT_EQ(fault(tiles, "1 8"), "1 tile 8 is not next to the blank");
  EXPECT_EQ(fault(tiles, "9"), "0 there is no tile '9'");
  EXPECT_THAT(fault(tiles, "r99999999999999999999"), HasSubstr("run length"));
  EXPECT_EQ(fault(StandardGoal(kKnights), "b1d2"), "0 d2 is taken: the hole is on c3");
  EXPECT_EQ(fault(StandardGoal(kKnights), "c2c3"), "0 c2 to c3 is not a knight's jump");
}

TEST(Goal, HasItsNames) {
  EXPECT_EQ(*ParseGoal("snail", kEightPuzzle), Parsed("123804765"));
  EXPECT_EQ(*ParseGoal("spiral", kFifteenPuzzle), Parsed("1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7"));
  EXPECT_EQ(*ParseGoal("spiral", Puzzle::Tiles(3, 1)), Parsed("1/2/0"));
  EXPECT_EQ(*ParseGoal("blank-first", kEightPuzzle), Parsed("012345678"));
  EXPECT_THAT(ParseGoal("1230", kEightPuzzle).status().ToString(), HasSubstr("another shape"));
  EXPECT_THAT(ParseGoal("spirl", kEightPuzzle).status().ToString(), HasSubstr("blank-first"));
}

TEST(Goal, ParityAgreesWithSearch) {
  std::mt19937 random(2);
  for (const auto& [rows, columns] :
       {std::pair(1, 2), {1, 5}, {4, 1}, {2, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2}}) {
    const Board goal = Shuffled(StandardGoal(Puzzle::Tiles(rows, columns)), random);
    const oracle::Distances truth(goal);
    for (int trial = 0; trial < 2000; ++trial) {
      const Board board = Shuffled(goal, random);
      ASSERT_EQ(IsSolvable(board, goal), truth.Of(board) >= 0) << FormatBoard(board);
    }
  }
  EXPECT_FALSE(
      IsSolvable(Parsed("1 2 3 7/12 8 15 4/13 10 11 5/9 6 14 0"), StandardGoal(kFifteenPuzzle)));
  EXPECT_TRUE(
      IsSolvable(Parsed("1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0"), StandardGoal(kFifteenPuzzle)));
}

TEST(Rank, CountsInDictionaryOrder) {
  std::array<uint64_t, 7> items{};
  std::iota(items.begin(), items.end(), 0);
  uint32_t rank = 0;
  do {
    Permutation packed = 0;
    for (size_t i = 0; i < items.size(); ++i) packed |= items[i] << 4 * i;
    ASSERT_EQ(RankPermutation(packed, 7).rank, rank);
    ASSERT_EQ(UnrankPermutation(rank++, 7), packed);
  } while (std::ranges::next_permutation(items).found);
}

}  // namespace
}  // namespace tilebase
