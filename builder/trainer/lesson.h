#pragma once

#include <cstddef>

#include "core/base/seeded.h"
#include "core/bounded/evaluation.h"

namespace tilebase {

// What one search teaches.
struct Lesson {
  alignas(64) Weights<float> gradient{};
  int moves = 0;     // Of its solution, or 0 if it stalled.
  int distance = 0;  // The board's Manhattan distance.
};

// Solves a random board of `puzzle` by a beam of `width`, with `evaluation`, which is `weights` as
// integers. In hindsight, one board of each layer led to the goal, and should have scored best.
// The loss is the cross entropy of that choice, with scores as negative logits.
Lesson Learn(const Weights<float>& weights, const Evaluation& evaluation, Puzzle puzzle,
             size_t width, SeededRandom random);

}  // namespace tilebase
