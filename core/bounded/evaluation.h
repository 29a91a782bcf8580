#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "core/bounded/network.h"

namespace tilebase {

// The network in integers, so that every machine ranks alike, laid out for scoring moves.
class Evaluation {
  // They wrap around, and are read as signed.
  using Lanes [[gnu::vector_size(32)]] = uint16_t;
  using HalfLanes [[gnu::vector_size(16)]] = uint16_t;
  static constexpr int kParts = Network::kUnits * sizeof(uint16_t) / sizeof(Lanes);
  using Units = std::array<Lanes, kParts>;
  using Taps = std::array<Units, Network::kTaps>;

 public:
  // The symbols within three cells of the hole. As a copy they have fixed addresses, and each is
  // scaled so that one instruction can add its weights.
  class Surroundings {
   public:
    Surroundings(const Symbol* hole, int stride) {
      for (int row = 0; row <= 2 * kReach; ++row) {
        HalfLanes symbols;
        std::memcpy(&symbols, hole + (row - kReach) * stride - kReach, sizeof symbols);
        symbols *= kScale;
        std::memcpy(&scaled_[row * kRow], &symbols, sizeof symbols);
      }
      asm("" : "+m"(scaled_));  // Or the compiler would pick each one out of its register.
    }

    void Set(int down, int right, Symbol symbol) { scaled_[At(down, right)] = symbol * kScale; }

   private:
    friend Evaluation;
    static constexpr int kReach = 3;
    static constexpr int kRow = sizeof(HalfLanes) / sizeof(Symbol);
    static constexpr size_t kAddressUnit = 8;
    static constexpr uint16_t kScale = sizeof(Taps) / kAddressUnit;
    static_assert(kSymbols * kScale <= UINT16_MAX);

    static constexpr int At(int down, int right) { return (down + kReach) * kRow + right + kReach; }

    std::array<uint16_t, size_t{2 * kReach + 1} * kRow> scaled_;
  };

  explicit Evaluation(const Weights<int16_t>& weights);

  // With the weights that tilebase-train made.
  static const Evaluation& Trained();

  int OwnWeight(Symbol tile) const { return own_[tile]; }

  // Calls `visit(direction, change)` for each of `directions`, a bit each, with what a move of the
  // hole that way adds to the windows' score. Only the twelve windows around a move change.
  template <class Visit>
  void ScoreMoves(const Surroundings& near, unsigned directions, Visit visit) const {
    Taps around;  // The windows that hold the hole, less its own weights.
    Lanes before = {};
#pragma GCC unroll 9
    for (int window = 0; window < Network::kTaps; ++window) {
      const int down = Network::DownOfTap(window);
      const int right = Network::RightOfTap(window);
      const int hole = Network::TapAt(-down, -right);
      SumWindow(near, down, right, hole, around[window]);
      AddOutput(around[window], TapsAt(near, 0, 0)[hole], before);
    }
#pragma GCC unroll 4
    for (int direction = 0; direction < kTileDirections; ++direction) {
      if ((directions >> direction & 1) != 0)
        visit(direction, ScoreMove(near, direction, around, before));
    }
  }

 private:
  const Taps& TapsAt(const Surroundings& near, int down, int right) const {
    return *reinterpret_cast<const Taps*>(reinterpret_cast<const char*>(taps_.data()) +
                                          near.scaled_[Surroundings::At(down, right)] *
                                              Surroundings::kAddressUnit);
  }

  // The window that is centred so far from the hole, without the tap `left_out`.
  void SumWindow(const Surroundings& near, int down, int right, int left_out, Units& sums) const {
    sums = {};
#pragma GCC unroll 9
    for (int tap = 0; tap < Network::kTaps; ++tap) {
      if (tap == left_out) continue;
      const Taps& taps =
          TapsAt(near, down + Network::DownOfTap(tap), right + Network::RightOfTap(tap));
      for (int i = 0; i < kParts; ++i) sums[i] += taps[tap][i];
    }
  }

  static void AddOutput(const Units& sums, const Units& last_tap, Lanes& total) {
    using Signed [[gnu::vector_size(32)]] = int16_t;
    for (int i = 0; i < kParts; ++i) {
      const auto whole = reinterpret_cast<Signed>(sums[i] + last_tap[i]);
      total += reinterpret_cast<Lanes>(whole > 0 ? whole : 0);
    }
  }

  int ScoreMove(const Surroundings& near, int direction, const Taps& around,
                const Lanes& before_around) const {
    const int step_down = kStepDown[direction];
    const int step_right = kStepRight[direction];
    const Taps& tile = TapsAt(near, step_down, step_right);
    const Taps& slid = (&tile)[SlideStep(direction)];
    const Taps& hole = taps_[kFirstHole + direction];
    Lanes before = before_around;
    Lanes after = {};
#pragma GCC unroll 12
    for (int window = 0; window < 12; ++window) {
      const int ahead = window / 3 - 1;
      const int aside = window % 3 - 1;
      const int down = ahead * step_down + aside * step_right;
      const int right = ahead * step_right + aside * step_down;
      const int from = Network::TapAt(-down, -right);
      const int to = Network::TapAt(step_down - down, step_right - right);
      Units sums;
      if (ahead == 2) {  // Only the hole's new cell is in it.
        SumWindow(near, down, right, to, sums);
        AddOutput(sums, tile[to], before);
        AddOutput(sums, hole[to], after);
        continue;
      }
      sums = around[Network::TapAt(down, right)];
      for (int i = 0; ahead >= 0 && i < kParts; ++i) sums[i] += hole[to][i] - tile[to][i];
      AddOutput(sums, slid[from], after);
    }
    after -= before;
    // The upper half of the lanes has the negative units.
    HalfLanes sum = __builtin_shufflevector(after, after, 0, 1, 2, 3, 4, 5, 6, 7) -
                    __builtin_shufflevector(after, after, 8, 9, 10, 11, 12, 13, 14, 15);
    sum += __builtin_shufflevector(sum, sum, 4, 5, 6, 7, 0, 1, 2, 3);
    sum += __builtin_shufflevector(sum, sum, 2, 3, 0, 1, 4, 5, 6, 7);
    return static_cast<int16_t>(sum[0] + sum[1]);
  }

  alignas(64) std::array<Taps, kSymbols> taps_;
  std::array<int16_t, kSymbols> own_{};
};

}  // namespace tilebase
