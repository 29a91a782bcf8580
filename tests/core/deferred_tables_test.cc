#include <gtest/gtest.h>

#include <random>

#include "core/base/recent_cache.h"
#include "core/engine/scramble.h"
#include "tests/support/asking.h"
#include "tests/support/tables.h"

namespace tilebase {
namespace {

TEST(DeferredTables, AnswersDoNotDependOnWhetherTheTableIsInMemorySlowly) {
  int compute_count = 0;
  TableSource tables({.compute = [&](const TableSpec& spec, const LayerReport& report) {
    ++compute_count;
    return ComputeTable(spec, report);
  }});
  Engine engine(tables);
  const Board goal = StandardGoal(kFifteenPuzzle);
  const std::vector<Question> questions = {{},
                                           {.effort = 0},
                                           {.max_moves = 12},
                                           {.count = true, .all = true},
                                           {.operation = Operation::kHint, .effort = 0}};
  // Each is prepared before the table exists, and is used once.
  std::vector<Goal> deferred;
  constexpr size_t kBoardCount = 40;
  deferred.reserve(kBoardCount * questions.size());
  while (deferred.size() < deferred.capacity()) deferred.push_back(*engine.Prepare(goal));
  EXPECT_EQ(Ask(deferred[0], {}, Parsed("1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15")).best.view(),
            "rrr");
  EXPECT_EQ(compute_count, 0);

  ASSERT_TRUE(tables.ChooseTable(goal, /*may_defer=*/false).ok());
  const Goal loaded = *engine.Prepare(goal);
  SeededRandom random(22, 0);
  int tableless_count = 0;
  for (size_t i = 0; i < deferred.size(); ++i) {
    const Board board = Wander(goal, static_cast<int>(2 * i / questions.size()), random);
    const Question& question = questions[i % questions.size()];
    const auto summarize = [&](const Result& result) {
      std::vector<std::tuple<Move, bool, int>> options;
      for (const Option& option : result.options)
        options.emplace_back(option.move, option.proved, option.distance);
      return std::tuple(result.outcome,
                        result.outcome == Outcome::kSolved ? result.bounds.lower : 0,
                        std::string(result.best.view()), result.count, result.solutions, options);
    };
    ASSERT_EQ(summarize(Ask(deferred[i], question, board)), summarize(Ask(loaded, question, board)))
        << FormatBoard(board);
    tableless_count += static_cast<int>(deferred[i].table() == nullptr);
  }
  EXPECT_GT(tableless_count, 20);
  EXPECT_LT(tableless_count, deferred.size() - 20);
  EXPECT_EQ(compute_count, 1);
}

TEST(DeferredTables, CacheEvictsNoValueInUse) {
  RecentCache<int, int> cache(/*max_bytes=*/10);
  auto in_use = std::make_shared<int>(1);
  cache.Keep(1, in_use, 6);
  cache.Keep(2, std::make_shared<int>(2), 6);
  EXPECT_EQ(cache.Find(1), in_use);
  EXPECT_EQ(cache.Find(2), nullptr);
  in_use.reset();
  cache.Keep(2, std::make_shared<int>(2), 6);
  EXPECT_EQ(cache.Find(1), nullptr);
  EXPECT_EQ(cache.bytes(), 6);
}

}  // namespace
}  // namespace tilebase
