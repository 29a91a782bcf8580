#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/base/bits.h"

// Randomness that a seed fixes for good. Users rely on a seed giving the same boards in every
// release, so none of this may change, and none of it is left to the standard library.

namespace tilebase {

// SplitMix64 (Steele, Lea and Flood, 2014).
class SeededRandom {
 public:
  // Each `stream` of a key is its own sequence.
  SeededRandom(uint64_t key, uint64_t stream) : state_(Mix(key ^ Mix(stream + kGamma))) {}

  // Uniform, but for a bias of `bound` in 2^64.
  uint64_t Below(uint64_t bound) {
    return static_cast<__uint128_t>(Mix(state_ += kGamma)) * bound >> 64;
  }

  static constexpr uint64_t kGamma = 0x9E3779B97F4A7C15;
  static constexpr uint64_t Mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
  }

 private:
  uint64_t state_;
};

// A random order of the numbers below `size`, of which any place can be read with no memory. It
// draws without repeats, a page at a time, on any replica.
class SeededOrder {
 public:
  SeededOrder(uint64_t key, uint64_t size)
      : key_(key),
        size_(size),
        bits_(std::max(kFewestBits, static_cast<int>(std::bit_width(size - 1)))) {}

  // A Feistel network shuffles the next power of two, and is applied until it lands within `size`.
  uint64_t operator[](uint64_t place) const {
    const int low_bits = bits_ / 2;
    do {
      uint64_t low = place & LowBits(low_bits);
      uint64_t high = place >> low_bits;
      for (uint64_t round = 0; round < kRounds; round += 2) {
        low ^= Noise(round, high) & LowBits(low_bits);
        high ^= Noise(round + 1, low) & LowBits(bits_ - low_bits);
      }
      place = high << low_bits | low;
    } while (place >= size_);
    return place;
  }

 private:
  static constexpr int kFewestBits = 8;  // A network on fewer mixes poorly.
  static constexpr uint64_t kRounds = 6;

  uint64_t Noise(uint64_t round, uint64_t half) const {
    return SeededRandom::Mix(key_ + (half << 3 | round) * SeededRandom::kGamma);
  }

  uint64_t key_;
  uint64_t size_;
  int bits_;
};

}  // namespace tilebase
