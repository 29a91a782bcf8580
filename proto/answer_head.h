#pragma once

#include <cstddef>
#include <cstdint>

#include "tilebase/v1/solver.pb.h"

namespace tilebase {

// One of an AnswerPart's `heads`.
struct AnswerHead {
  static constexpr int kOutcomeBits = 3;
  static constexpr int kDistanceBits = 13;
  static constexpr int kMaxDistance = (1 << kDistanceBits) - 1;
  static_assert(v1::Outcome_MAX < 1 << kOutcomeBits);

  // `moves_size` leaves out the line feed.
  static AnswerHead Of(v1::Outcome outcome, int distance, size_t moves_size) {
    return {
        static_cast<uint32_t>(outcome | (distance | moves_size << kDistanceBits) << kOutcomeBits)};
  }

  v1::Outcome outcome() const { return static_cast<v1::Outcome>(word % (1 << kOutcomeBits)); }
  int distance() const { return static_cast<int>(word >> kOutcomeBits & kMaxDistance); }
  size_t moves_size() const { return word >> (kOutcomeBits + kDistanceBits); }

  uint32_t word;
};

}  // namespace tilebase
