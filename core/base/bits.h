#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace tilebase {

// Bit i of a bitset is bit i % 64 of word i / 64.
constexpr size_t WordsFor(size_t bits) { return (bits + 63) / 64; }
inline bool TestBit(const uint64_t* words, size_t i) { return (words[i / 64] >> i % 64 & 1) != 0; }
inline void SetBit(uint64_t* words, size_t i) { words[i / 64] |= uint64_t{1} << i % 64; }

// A word with its lowest `count` bits set; `count` is below 64.
constexpr uint64_t LowBits(int count) { return (uint64_t{1} << count) - 1; }

// The set bit that has `before` set bits before it. There is one.
inline size_t NthBit(const uint64_t* words, size_t before) {
  size_t i = 0;
  for (size_t count = 0; (count = std::popcount(words[i])) <= before; ++i) before -= count;
  uint64_t word = words[i];
  for (; before > 0; --before) word &= word - 1;
  return i * 64 + std::countr_zero(word);
}

// Calls `visit(i)` for each set bit, in ascending order.
template <class Visit>
void ForEachBit(std::span<const uint64_t> words, Visit visit) {
  for (size_t i = 0; i < words.size(); ++i) {
    for (uint64_t word = words[i]; word != 0; word &= word - 1) {
      visit(i * 64 + std::countr_zero(word));
    }
  }
}

}  // namespace tilebase
