#pragma once

#ifdef __x86_64__
#include <emmintrin.h>
#else
#include <arm_neon.h>
#endif

#include <cstdint>
#include <cstring>

// All that depends on the processor: x86-64 or arm64.

namespace tilebase {

// Whether the processor has AVX2 and BMI2. Tests turn it off, to compare.
#ifdef __x86_64__
inline bool use_avx2 =
    (__builtin_cpu_init(), __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"));
#else
inline bool use_avx2 = false;
#endif

#ifdef __x86_64__
namespace internal {

template <class Work>
[[gnu::target("popcnt,bmi,bmi2,avx2"), gnu::flatten]] auto RunWithAvx2(Work& work) {
  return work();
}

}  // namespace internal
#endif

// Runs `work`. On x86-64 it is compiled twice, with all that it inlines: for any processor, and for
// those that have AVX2, BMI2 and POPCNT.
template <class Work>
auto WithBestInstructions(Work work) {
#ifdef __x86_64__
  if (use_avx2) return internal::RunWithAvx2(work);
#endif
  return work();
}

// Sixteen bytes that operators work on at once. A comparison sets each byte to all ones or zero.
using Bytes16 [[gnu::vector_size(16)]] = signed char;

inline Bytes16 LoadBytes16(const void* from) {
  Bytes16 bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

// For each of `places`, from 0 to 15, the byte there in `table`. It is one instruction within
// WithBestInstructions.
inline Bytes16 Pick(Bytes16 table, Bytes16 places) {
#ifdef __clang__
  for (int i = 0; i < 16; ++i) places[i] = table[places[i] & 15];
  return places;
#else
  return __builtin_shuffle(table, places);
#endif
}

// The result of a comparison as a bit for each byte, the first lowest.
inline uint32_t BitsOf(Bytes16 compared) {
#ifdef __x86_64__
  return _mm_movemask_epi8(reinterpret_cast<__m128i>(compared));
#else
  constexpr uint8x16_t kBits = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
  const uint8x16_t bits = reinterpret_cast<uint8x16_t>(compared) & kBits;
  return vaddv_u8(vget_low_u8(bits)) | vaddv_u8(vget_high_u8(bits)) << 8;
#endif
}

}  // namespace tilebase
