#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/bounded/network.h"

namespace tilebase {

// Trains the network from its own searches of random boards. The same calls give the same weights
// with any number of threads.
class Trainer {
 public:
  struct Stage {
    int steps;
    size_t width;
    float rate;  // At the start; it falls to nothing by the end.
  };

  // Of a stage's searches that did not stall.
  struct Totals {
    int solved = 0;
    double moves = 0;
    double distance = 0;  // Manhattan.
  };

  explicit Trainer(uint64_t seed);

  Totals Run(const Stage& stage, int threads);

  Weights<int16_t> Integers() const;

 private:
  void Descend(const Weights<float>& gradient, float rate);

  const uint64_t seed_;
  uint64_t steps_ = 0;
  // Each unit has three others that are itself turned by right angles. They learn as one, so each
  // weight names the one that it copies.
  std::vector<int> originals_;
  alignas(64) Weights<float> weights_{};
  // Adam's running means (Kingma and Ba, 2015).
  Weights<float> slopes_{};
  Weights<float> squares_{};
};

}  // namespace tilebase
