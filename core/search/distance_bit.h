#pragma once

#include <cstdint>
#include <cstring>
#include <span>

#include "core/base/bits.h"
#include "core/base/page_array.h"

// Every move changes a distance by exactly one, and d - 1 and d + 1 differ in bit 1. So that one
// bit of each distance tells which way a move went, in an eighth of the memory and the cache.

namespace tilebase {

constexpr bool DistanceBit(int distance) { return (distance & 2) != 0; }

// The distance after a move from `distance` to a state whose bit is `bit`.
constexpr int DistanceAfterMove(int distance, bool bit) {
  return distance + 1 - (((distance + 1) & 2) ^ static_cast<int>(bit) << 1);
}

// The bits of `distances`, whose memory extends to a whole number of words.
inline PageArray<uint64_t> DistanceBits(std::span<const uint8_t> distances) {
  PageArray<uint64_t> bits(WordsFor(distances.size()));
  auto* const bytes = reinterpret_cast<uint8_t*>(bits.data());
  for (size_t i = 0; i * 8 < distances.size(); ++i) {
    uint64_t eight = 0;
    std::memcpy(&eight, &distances[i * 8], sizeof eight);
    // The multiplication gathers one bit from each byte into the top byte.
    bytes[i] = (eight >> 1 & 0x0101010101010101) * 0x0102040810204080 >> 56;
  }
  return bits;
}

}  // namespace tilebase
