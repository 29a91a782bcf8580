#include "builder/trainer/trainer.h"

#include <gtest/gtest.h>

#include <memory>

namespace tilebase {
namespace {

TEST(Trainer, GivesTheSameWeightsWithAnyThreads) {
  const auto train = [](uint64_t seed, int threads) {
    const auto trainer = std::make_unique<Trainer>(seed);
    trainer->Run({5, 8, 0.004}, threads);
    return trainer->Integers();
  };
  EXPECT_EQ(train(1, 1), train(1, 2));
  EXPECT_NE(train(1, 2), train(2, 2));
}

TEST(Trainer, LearnsToReachTheGoalSlowly) {
  const auto trainer = std::make_unique<Trainer>(1);
  const int untrained = trainer->Run({20, 16, 0}, 2).solved;
  trainer->Run({200, 16, 0.01}, 2);
  EXPECT_GT(trainer->Run({20, 16, 0}, 2).solved, untrained + 5);
}

}  // namespace
}  // namespace tilebase
