#include "core/engine/table_source.h"

#include <gtest/gtest.h>

#include <thread>

#include "tests/support/tables.h"

namespace tilebase {
namespace {

const Board kGoal = StandardGoal(Puzzle::Tiles(2, 4));

TEST(TableSource, ComputesASmallTableOnceForManyThreadsAndNoLargeOne) {
  std::atomic<int> computed = 0;
  TableSource tables({.may_compute = [&](const TableSpec&) { return ++computed > 0; }});
  EXPECT_FALSE(tables.IsReadyFor(kGoal));
  {
    std::array<std::jthread, 8> threads;
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        EXPECT_EQ(tables.ChooseTable(kGoal, /*may_defer=*/false).value().table->table().entries(),
                  20'160);
      });
    }
  }
  EXPECT_TRUE(tables.IsReadyFor(kGoal));
  EXPECT_EQ(
      tables.ChooseTable(StandardGoal(Puzzle::Tiles(3, 4)), /*may_defer=*/false).value().table,
      nullptr);
  EXPECT_EQ(tables.ChooseTable(StandardGoal(kKnights), /*may_defer=*/false).value().table, nullptr);
  EXPECT_EQ(computed, 1);
}

TEST(TableSource, AStoredVersionReplacesAComputedOneWhichItsUsersKeep) {
  TableSource tables;
  const TableSource::Served computed = tables.ChooseTable(kGoal, /*may_defer=*/false).value().table;
  EXPECT_TRUE(tables.Stored().empty());
  Table stored = ComputeTable(computed->table().spec);
  stored.version = 3;
  tables.Install(std::move(stored));
  EXPECT_EQ(tables.ChooseTable(kGoal, /*may_defer=*/false).value().table->table().version, 3);
  EXPECT_EQ(computed->table().version, 0);
}

TEST(TableSource, ATableThatCannotBeLoadedIsAnErrorAndIsNotComputed) {
  TableSource tables({.load = [](const TableSpec&) { return absl::DataLossError("damaged"); }});
  EXPECT_TRUE(absl::IsDataLoss(tables.ChooseTable(kGoal, /*may_defer=*/false).status()));
}

TEST(TableSource, FindsATableThatIsStoredLater) {
  bool is_stored = false;
  TableSource tables({.load = [&](const TableSpec& spec) -> absl::StatusOr<Table> {
                        if (!is_stored) return absl::NotFoundError(spec.name);
                        return ComputeTable(spec);
                      },
                      .may_compute = [](const TableSpec&) { return false; }});
  EXPECT_EQ(tables.ChooseTable(kGoal, /*may_defer=*/true)->table, nullptr);
  is_stored = true;
  std::this_thread::sleep_for(std::chrono::milliseconds(101));
  EXPECT_NE(tables.ChooseTable(kGoal, /*may_defer=*/true)->table, nullptr);
}

TEST(TableSource, MissingTableIsNotDeferredWhileAnotherThreadLooksForIt) {
  TableSource tables({.load = [](const TableSpec& spec) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    return absl::NotFoundError(spec.name);
  }});
  std::array<std::jthread, 4> threads;
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      EXPECT_FALSE(
          tables.ChooseTable(StandardGoal(Puzzle::Tiles(5, 5)), /*may_defer=*/true)->is_deferred);
    });
  }
}

TEST(TableSource, CancelledComputationIsStartedAgainByTheNextCaller) {
  TableSource tables;
  const auto always_cancel = [] { return true; };
  EXPECT_TRUE(
      absl::IsCancelled(tables.ChooseTable(kGoal, /*may_defer=*/false, always_cancel).status()));
  EXPECT_TRUE(tables.All().empty());
  EXPECT_NE(tables.ChooseTable(kGoal, /*may_defer=*/false)->table, nullptr);
}

}  // namespace
}  // namespace tilebase
