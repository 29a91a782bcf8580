#pragma once

#include <bit>
#include <cstdint>

#include "core/base/bits.h"

namespace tilebase {

constexpr uint64_t Factorial(int n) {
  uint64_t product = 1;
  for (int factor = 2; factor <= n; ++factor) product *= factor;
  return product;
}

constexpr uint64_t Binomial(int n, int k) {
  uint64_t ways = k <= n ? 1 : 0;
  for (int i = 0; i < k; ++i) ways = ways * (n - i) / (i + 1);
  return ways;
}

// A permutation of 0 to n - 1, for n up to 12, a nibble each with the first item lowest.
using Permutation = uint64_t;

constexpr int ItemAt(Permutation items, int place) {
  return static_cast<int>(items >> 4 * place & 15);
}

constexpr Permutation RemoveItem(Permutation items, int place) {
  return (items & LowBits(4 * place)) | (items >> 4 & ~LowBits(4 * place));
}

// Takes the item at place `from` out and puts it in at place `to`.
constexpr Permutation MoveItem(Permutation items, int from, int to) {
  const uint64_t item = ItemAt(items, from);
  const uint64_t rest = RemoveItem(items, from);
  return (rest & LowBits(4 * to)) | item << 4 * to | (rest & ~LowBits(4 * to)) << 4;
}

struct CantorRank {
  uint32_t rank;  // The place among all permutations in dictionary order, from 0.
  bool odd;       // Whether the number of inversions is odd.
};

inline CantorRank RankPermutation(Permutation items, int n) {
  // Nibble i counts the items below i that are yet to come, which is item i's Lehmer digit.
  uint64_t smaller = 0xFEDCBA9876543210;
  uint32_t rank = 0;
  uint32_t inversions = 0;
#pragma GCC unroll 11
  for (int left = n; left > 1; --left, items >>= 4) {
    const uint64_t shift = 4 * (items & 15);
    const uint32_t digit = smaller >> shift & 15;
    smaller -= uint64_t{0x1111111111111110} << shift;
    rank = rank * left + digit;
    inversions += digit;
  }
  return {rank, inversions % 2 == 1};
}

inline Permutation UnrankPermutation(uint32_t rank, int n) {
  uint64_t digits = 0;
  for (int radix = 1; radix <= n; ++radix) {
    digits = digits << 4 | rank % radix;
    rank /= radix;
  }
  Permutation items = 0xBA9876543210 & LowBits(4 * n);
  for (int place = 0; place < n; ++place) {
    items = MoveItem(items, place + ItemAt(digits, place), place);
  }
  return items;
}

// The `rank`th smallest word, from 0, that has `ones` of its lowest `width` bits set.
inline uint32_t UnrankCombination(uint64_t rank, int width, int ones) {
  uint32_t word = 0;
  uint64_t words = Binomial(width, ones);
  for (; ones > 0; --width) {
    const uint64_t with_top_clear = words * (width - ones) / width;
    if (rank < with_top_clear) {
      words = with_top_clear;
    } else {
      word |= 1U << (width - 1);
      rank -= with_top_clear;
      words -= with_top_clear;
      --ones;
    }
  }
  return word;
}

// The next larger word with as many bits set, of which there are some (Gosper's hack).
constexpr uint32_t NextCombination(uint32_t word) {
  const uint32_t carried = word + (word & -word);
  return carried | (word ^ carried) >> 2 >> std::countr_zero(word);
}

// Makes room for a zero bit at `place`, and the reverse.
constexpr uint32_t InsertBit(uint32_t word, int place) { return word + (word & ~LowBits(place)); }
constexpr uint32_t RemoveBit(uint32_t word, int place) {
  return (word & LowBits(place)) | (word >> 1 & ~LowBits(place));
}

}  // namespace tilebase
