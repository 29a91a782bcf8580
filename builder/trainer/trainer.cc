#include "builder/trainer/trainer.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <utility>

#include "builder/trainer/lesson.h"
#include "core/base/parallel.h"

namespace tilebase {
namespace {

constexpr int kTurns = 4;

Symbol Turned(Symbol symbol) {
  constexpr std::array<int, kTileDirections> kTurnedDirections = {1, 3, 0, 2};
  if (symbol < kFirstHole) return Displacement(RightOf(symbol), -DownOf(symbol));
  return symbol == kBorder ? kBorder : kFirstHole + kTurnedDirections[symbol - kFirstHole];
}

std::vector<int> FindOriginals() {
  std::vector<int> originals(Network::kWeights);
  std::iota(originals.begin(), originals.end(), 0);
  const auto weight = [](Symbol symbol, int tap, int unit) {
    return Network::FirstWeightOf(symbol) + tap * Network::kUnits + unit;
  };
  for (int unit = 0; unit < Network::kUnits; ++unit) {
    if (unit % kTurns == 0) continue;
    for (Symbol symbol = 0; symbol < kSymbols; ++symbol) {
      for (int tap = 0; tap < Network::kTaps; ++tap) {
        const int turned = Network::TapAt(Network::RightOfTap(tap), -Network::DownOfTap(tap));
        originals[weight(symbol, tap, unit)] = originals[weight(Turned(symbol), turned, unit - 1)];
      }
    }
  }
  return originals;
}

// Mostly of middling size, where a search is quick and yet has all that a large one has.
Puzzle RandomPuzzle(SeededRandom& random) {
  const bool any = random.Below(4) == 0;
  const int rows = static_cast<int>(any ? 2 + random.Below(9) : 5 + random.Below(4));
  return Puzzle::Tiles(rows, 5 + static_cast<int>(random.Below(any ? 6 : 4)));
}

}  // namespace

// It starts from noise, and a preference for moving the farthest tiles home first.
Trainer::Trainer(uint64_t seed) : seed_(seed), originals_(FindOriginals()) {
  SeededRandom random(seed, 0);
  for (int i = 0; i < Network::kFirstOwn; ++i)
    weights_[i] = (static_cast<float>(random.Below(2001)) - 1000) * 3.5e-5F;
  for (int down = 0; down < kMaxSide; ++down) {
    for (int right = down; right < kMaxSide; ++right) {
      weights_[Network::OwnWeightOf(Displacement(down, right))] =
          static_cast<float>(0.5 * (down + right) + 0.05 * std::pow(std::hypot(down, right), 2.5));
    }
  }
  Descend({}, 0);
}

Trainer::Totals Trainer::Run(const Stage& stage, int threads) {
  std::vector<Lesson> lessons(2);
  Totals totals;
  for (int step = 0; step < stage.steps; ++step) {
    SeededRandom random(seed_, ++steps_);
    const Puzzle puzzle = RandomPuzzle(random);
    const uint64_t key = random.Below(UINT64_MAX);
    const auto evaluation = std::make_unique<const Evaluation>(Integers());
    ParallelFor(lessons.size(), threads, [&](size_t i) {
      lessons[i] = Learn(weights_, *evaluation, puzzle, stage.width, {key, i});
    });
    Weights<float> gradient{};
    for (const Lesson& lesson : lessons) {
      for (int i = 0; i < Network::kWeights; ++i) gradient[originals_[i]] += lesson.gradient[i];
      if (lesson.moves == 0) continue;
      ++totals.solved;
      totals.moves += lesson.moves;
      totals.distance += lesson.distance;
    }
    Descend(gradient,
            stage.rate * (1 - static_cast<float>(step) / static_cast<float>(stage.steps)));
  }
  return totals;
}

void Trainer::Descend(const Weights<float>& gradient, float rate) {
  constexpr float kSlopeUptake = 0.2;
  constexpr float kSquareUptake = 0.005;
  constexpr float kDamping = 0.3;  // Holds back the weights that are seldom used.
  constexpr float kLargest = float{Network::kLargestWeight} / Network::kOne;
  const auto steps = static_cast<float>(std::max<uint64_t>(steps_, 1));
  const float warmth = 1 - std::pow(1 - kSquareUptake, steps);
  for (int i = 0; i < Network::kWeights; ++i) {
    if (originals_[i] != i) continue;
    slopes_[i] += kSlopeUptake * (gradient[i] - slopes_[i]);
    squares_[i] += kSquareUptake * (gradient[i] * gradient[i] - squares_[i]);
    weights_[i] -= rate * slopes_[i] / (std::sqrt(squares_[i] / warmth) + kDamping);
    if (i < Network::kFirstOwn) weights_[i] = std::clamp(weights_[i], -kLargest, kLargest);
  }
  for (int i = 0; i < Network::kWeights; ++i) weights_[i] = weights_[originals_[i]];
}

Weights<int16_t> Trainer::Integers() const {
  Weights<int16_t> integers;
  for (int i = 0; i < Network::kWeights; ++i)
    integers[i] = static_cast<int16_t>(std::rint(weights_[i] * Network::kOne));
  return integers;
}

}  // namespace tilebase
