#include <gtest/gtest.h>

#include <random>
#include <thread>

#include "daemon/service/service.h"
#include "tests/support/asking.h"
#include "tests/support/tables.h"

namespace tilebase {
namespace {

// The service with no transport, so that ThreadSanitizer sees all of its synchronization.
class CallLoop : public testing::Test {
 protected:
  static v1::StreamRequest MakeKnightRequest(int board_count, unsigned seed) {
    std::mt19937 random(seed);
    v1::StreamRequest request;
    for (int i = 0; i < board_count; ++i) {
      // Lookups lie between the searches.
      const Board goal = StandardGoal(i % 3 == 0 ? Puzzle::Tiles(2, 3) : kKnights);
      *request.mutable_boards() += FormatBoard(Shuffled(goal, random)) + "\n";
    }
    request.mutable_solve()->set_max_moves(16);
    return request;
  }

  TableSource tables = OnlyTables({"2x3"});
  Observer observer;
  Service service{tables, {.workers = 3, .queued_searches = 100'000}, observer};
};

TEST_F(CallLoop, ConcurrentStreamsGetTheAnswersOfABatch) {
  std::vector<std::jthread> callers(4);
  for (unsigned seed = 0; std::jthread& caller : callers) {
    caller = std::jthread([this, request = MakeKnightRequest(1500, seed++)] {
      std::string moves;
      Stream<v1::AnswerPart> stream = [&](v1::AnswerPart& part, bool /*last*/) {
        moves += part.moves();
      };
      EXPECT_TRUE(service.Handle("", {}, request, stream).ok());
      v1::BatchSolveRequest batch = request.solve();
      batch.set_boards(request.boards());
      v1::AnswerBatch expected;
      EXPECT_TRUE(service.Handle("", {}, batch, expected).ok());
      EXPECT_EQ(moves, expected.moves());
    });
  }
}

TEST_F(CallLoop, BlockedWriteFreesItsQueueSlotAndEndsTheStreamEarly) {
  v1::StreamRequest request;
  *request.mutable_boards() = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15\n";
  constexpr int kHardBoards = 1000;
  for (int i = 0; i < kHardBoards; ++i)
    *request.mutable_boards() += "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1\n";
  request.mutable_solve()->mutable_time_limit()->set_nanos(20'000'000);
  int answer_count = 0;
  Stream<v1::AnswerPart> stream = [&](v1::AnswerPart& part, bool /*last*/) {
    if (answer_count == 0) {
      EXPECT_EQ(service.queued_boards(), 1 + kHardBoards);
      while (service.queued_boards() > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
      // The workers notice as each begins its next board.
      std::this_thread::sleep_for(std::chrono::milliseconds(500));
    }
    answer_count += part.heads_size();
  };
  EXPECT_TRUE(service.Handle("", {}, request, stream).ok());
  EXPECT_GT(answer_count, 0);
  EXPECT_LT(answer_count, kHardBoards);
}

TEST_F(CallLoop, FailedAllocationFailsOnlyItsCall) {
  const v1::StreamRequest request = MakeKnightRequest(20'000, 1);
  Stream<v1::AnswerPart> failing = [](v1::AnswerPart&, bool) { throw std::bad_alloc(); };
  EXPECT_EQ(service.Handle("", {}, request, failing), MakeExhaustionError());
  EXPECT_EQ(service.queued_boards(), 0);
  int answer_count = 0;
  Stream<v1::AnswerPart> counting = [&](v1::AnswerPart& part, bool /*last*/) {
    answer_count += part.heads_size();
  };
  EXPECT_TRUE(service.Handle("", {}, MakeKnightRequest(30, 2), counting).ok());
  EXPECT_EQ(answer_count, 30);
}

}  // namespace
}  // namespace tilebase
