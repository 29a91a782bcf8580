#pragma once

#include <array>
#include <string_view>

#include "tilebase/v1/solver.pb.h"

// The words by which the CLI and the metrics name the API's enumerations.

namespace tilebase {

inline std::string_view NameOf(v1::Outcome outcome) {
  static constexpr std::array<std::string_view, v1::Outcome_ARRAYSIZE> kNames = {
      "unknown", "solved", "unsolvable", "over-limit", "timeout", "invalid", "pending", "bounded"};
  return kNames[static_cast<size_t>(outcome) < kNames.size() ? outcome : 0];
}

inline std::string_view NameOf(v1::Failure failure) {
  return failure == v1::FAILURE_AGAINST_RULES ? "against-rules" : "unreadable";
}

inline std::string_view NameOf(v1::Verdict verdict) {
  static constexpr std::array<std::string_view, v1::Verdict_ARRAYSIZE> kNames = {
      "invalid", "optimal", "longer",      "unproved",   "unfinished",
      "illegal", "empty",   "right-claim", "wrong-claim"};
  return kNames[static_cast<size_t>(verdict) < kNames.size() ? verdict : 0];
}

}  // namespace tilebase
