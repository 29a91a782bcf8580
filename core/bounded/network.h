#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/bounded/displacements.h"

namespace tilebase {

// A small network that ranks boards by how near they are to their goal; less is nearer. The 3x3
// window on each cell adds up a weight for each of its symbols, in each of kUnits units. The score
// is the sum of those sums that are positive, each with its unit's sign, and of a weight for each
// tile's own displacement.
struct Network {
  static constexpr int kUnits = 32;
  static constexpr int kTaps = 9;
  static constexpr int kReach = 4;  // To a window, a farther displacement looks like this one.
  static constexpr int kNearSpan = 2 * kReach + 1;
  static constexpr int kKinds = kNearSpan * kNearSpan + kSymbols - kFirstHole;
  static constexpr int kFirstOwn = kKinds * kTaps * kUnits;
  static constexpr int kWeights = kFirstOwn + kMaxCells;
  static constexpr int kOne =
      256;  // As an integer: a weight that changes the odds by a factor of e.
  // As an integer, no weight of a window is larger, so that a window's sum fits 16 bits.
  static constexpr int kLargestWeight = 2000;

  static constexpr int SignOf(int unit) { return unit % 16 < 8 ? 1 : -1; }

  // The tap for a cell that lies so far from a window's centre.
  static constexpr int TapAt(int down, int right) { return (down + 1) * 3 + right + 1; }
  static constexpr int DownOfTap(int tap) { return tap / 3 - 1; }
  static constexpr int RightOfTap(int tap) { return tap % 3 - 1; }

  // The first of a symbol's weights: kUnits for each tap in turn.
  static constexpr int FirstWeightOf(Symbol symbol) {
    const auto near = [](int lines) { return std::clamp(lines, -kReach, kReach) + kReach; };
    const int kind = symbol < kFirstHole ? near(DownOf(symbol)) * kNearSpan + near(RightOf(symbol))
                                         : kNearSpan * kNearSpan + symbol - kFirstHole;
    return kind * kTaps * kUnits;
  }
  static int OwnWeightOf(Symbol tile) {
    const int down = std::abs(DownOf(tile));
    const int right = std::abs(RightOf(tile));
    return kFirstOwn + std::min(down, right) * kMaxSide + std::max(down, right);
  }
};

template <class Number>
using Weights = std::array<Number, Network::kWeights>;

}  // namespace tilebase
