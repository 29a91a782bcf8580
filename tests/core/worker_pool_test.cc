#include "core/engine/worker_pool.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <thread>

#include "tests/support/asking.h"
#include "tests/support/tables.h"

namespace tilebase {
namespace {

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)
using Work = absl::FunctionRef<void(size_t, Budget&)>;

// Long enough for any machine. A test that fails waits this long, and then says so.
constexpr auto kTimeout = 30s;

void RunAll(WorkerPool& pool, size_t items, Work work, uint64_t client = 0, uint64_t place = 0) {
  pool.Run({client, place, items, work, [] { return true; }});
}

bool WaitUntil(absl::FunctionRef<bool()> holds) {
  for (const auto end = Clock::now() + kTimeout; !holds(); std::this_thread::sleep_for(100us)) {
    if (Clock::now() > end) return false;
  }
  return true;
}

// Works as a search does, until `done`. Returns whether that came before the budget's end.
bool SearchUntil(const std::atomic<bool>& done, Budget& budget, Clock::duration limit = kTimeout) {
  budget.time_limit = limit;
  budget.StartClock();
  while (!done && !budget.Exhausted()) std::this_thread::sleep_for(100us);
  return done;
}

TEST(WorkerPool, RunsEachItemOnceForManyCallers) {
  WorkerPool pool({.cores = 3});
  std::vector<std::jthread> callers;
  callers.reserve(16);
  for (size_t caller = 0; caller < 16; ++caller) {
    callers.emplace_back([&pool, caller] {
      for (int round = 0; round < 50; ++round) {
        std::vector<std::atomic<int>> runs(1 + caller * caller);
        RunAll(pool, runs.size(), [&](size_t i, Budget&) { ++runs[i]; }, caller % 5, round);
        ASSERT_EQ(std::count(runs.begin(), runs.end(), 1), runs.size());
      }
    });
  }
}

TEST(WorkerPool, EasyWorkPassesAnyNumberOfHardSearchesOnNoMoreCores) {
  constexpr int kHogs = 20;
  WorkerPool pool({.cores = 2});
  std::atomic<int> begun = 0;
  std::atomic<int> running = 0;
  std::atomic<bool> easy_done = false;
  std::vector<std::jthread> hogs;
  hogs.reserve(kHogs);
  for (int i = 0; i < kHogs; ++i) {
    hogs.emplace_back([&] {
      RunAll(pool, 5, [&](size_t item, Budget& budget) {
        begun += static_cast<int>(item == 0);
        for (const auto end = Clock::now() + kTimeout; !easy_done && Clock::now() < end;) {
          EXPECT_LE(++running, 2);
          std::this_thread::sleep_for(100us);
          --running;
          budget.Exhausted();
        }
        EXPECT_TRUE(easy_done);
      });
    });
  }
  EXPECT_TRUE(WaitUntil([&] { return begun == kHogs; }));
  RunAll(pool, 2, [&](size_t, Budget&) {});
  easy_done = true;
}

TEST(WorkerPool, ASteadyStreamOfNewClientsStarvesNoOldOne) {
  WorkerPool pool({.cores = 1});
  const std::atomic<bool> never = false;
  std::atomic<bool> long_done = false;
  std::array<std::jthread, 4> newcomers;
  for (std::jthread& newcomer : newcomers) {
    newcomer = std::jthread([&] {
      for (const auto end = Clock::now() + kTimeout; !long_done && Clock::now() < end;) {
        RunAll(pool, 1, [&](size_t, Budget& budget) { SearchUntil(never, budget, 10ms); });
      }
      EXPECT_TRUE(long_done);
    });
  }
  RunAll(pool, 1, [&](size_t, Budget& budget) { SearchUntil(never, budget, 150ms); });
  long_done = true;
}

TEST(WorkerPool, OneWhoStandsAsideLendsItsCoreToOtherClientsOnly) {
  WorkerPool pool({.cores = 1});
  std::atomic<int> begun = 0;
  RunAll(pool, 2, [&](size_t item, Budget& budget) {
    ++begun;
    budget.scheduler->StandAside([&] {
      RunAll(pool, 1, [](size_t, Budget&) {});
      EXPECT_EQ(begun, item + 1);
    });
  });
}

TEST(WorkerPool, AnIdleCoreHelpsWithASearch) {
  WorkerPool pool({.cores = 2});
  std::atomic<int> arrived = 0;
  RunAll(pool, 1, [&](size_t, Budget& budget) {
    budget.scheduler->Share([&] {
      ++arrived;
      EXPECT_TRUE(WaitUntil([&] { return arrived >= 2; }));
      return false;
    });
  });
}

TEST(WorkerPool, AClientsEarlierJobGoesFirstAndTheLaterOnesClockStops) {
  WorkerPool pool({.cores = 1});
  std::atomic<bool> later_begun = false;
  std::atomic<bool> earlier_done = false;
  const std::jthread later([&] {
    const auto search = [&](size_t, Budget& budget) {
      later_begun = true;
      EXPECT_TRUE(SearchUntil(earlier_done, budget, 1s));
    };
    RunAll(pool, 1, search, /*client=*/7, /*place=*/1);
  });
  ASSERT_TRUE(WaitUntil([&] { return later_begun.load(); }));
  const auto outlast = [&](size_t, Budget& budget) {
    SearchUntil(earlier_done, budget, 2500ms);
    earlier_done = true;
  };
  RunAll(pool, 1, outlast, /*client=*/7, /*place=*/0);
}

TEST(WorkerPool, StoppingEndsTheSearchesInHandAndStartsNoMore) {
  WorkerPool pool({.cores = 2});
  const std::atomic<bool> never = false;
  std::atomic<int> begun = 0;
  const auto search = [&](size_t, Budget& budget) {
    ++begun;
    SearchUntil(never, budget);
    EXPECT_TRUE(budget.interrupted);
  };
  pool.Run({.items = 100, .work = search, .carry_on = [&] { return begun < 2; }});
  EXPECT_EQ(begun, 2);
}

// Slices, helpers, new tables and stronger ones, all at once.
TEST(WorkerPool, SearchesThatShareItGiveTheAnswersOfOneThread) {
  TableSource tables;
  Engine engine(tables);
  TableSource none = OnlyTables({});
  Engine plain(none);
  WorkerPool pool({.cores = 3});
  std::vector<std::jthread> callers;
  callers.reserve(6);
  for (int caller = 0; caller < 6; ++caller) {
    callers.emplace_back([&, caller] {
      std::mt19937 random(caller % 3);
      const std::array puzzles = {kKnights, Puzzle::Tiles(2, 5), Puzzle::Tiles(2, 7)};
      const Board target = Shuffled(StandardGoal(puzzles[caller % 3]), random);
      const Goal goal = engine.Prepare(target).value();
      const Question question = {.max_moves = 54};
      random.seed(caller);
      for (const size_t count : {1, 1, 8}) {
        std::vector<Board> boards(count);
        for (Board& board : boards) board = RandomSolvable(target, random);
        std::vector<Result> results(count);
        RunAll(pool, count, [&](size_t i, Budget& budget) {
          results[i] = Ask(goal, question, boards[i], "", budget);
        });
        for (size_t i = 0; i < count; ++i) {
          const Result alone = Ask(plain.Prepare(target).value(), question, boards[i]);
          EXPECT_EQ(results[i].outcome, alone.outcome);
          EXPECT_EQ(results[i].best.view(), alone.best.view());
        }
      }
    });
  }
}

TEST(WorkerPool, ExceptionFailsOnlyItsJob) {
  WorkerPool pool({.cores = 2});
  const auto throw_bad_alloc = [] { throw std::bad_alloc(); };
  const auto fail_in_item = [&](size_t item, Budget&) {
    if (item == 3) throw_bad_alloc();
  };
  const auto fail_while_blocked = [&](size_t, Budget& budget) {
    budget.RunBlocking(throw_bad_alloc);
  };
  const auto fail_in_helper = [&](size_t, Budget& budget) {
    budget.scheduler->Share([&, owner = std::this_thread::get_id()] {
      if (std::this_thread::get_id() != owner) throw_bad_alloc();
      return !budget.Exhausted();
    });
    ADD_FAILURE() << "Share returned after a failed step";
  };
  EXPECT_THROW(RunAll(pool, 100, fail_in_item), std::bad_alloc);
  EXPECT_THROW(RunAll(pool, 2, fail_while_blocked), std::bad_alloc);
  EXPECT_THROW(RunAll(pool, 1, fail_in_helper), std::bad_alloc);
  // Both cores are free again.
  std::atomic<int> running_count = 0;
  RunAll(pool, 2, [&](size_t, Budget&) {
    ++running_count;
    EXPECT_TRUE(WaitUntil([&] { return running_count == 2; }));
  });
}

}  // namespace
}  // namespace tilebase
