#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/cord.h"

namespace tilebase {

// What would mend a fault. A message states only the facts, and each front end adds its own words
// for these: a flag means nothing to a player or a gRPC caller.
enum Remedy : uint8_t {
  kBuildTable = 1,
  kGiveSize = 2,
  kReadAsTileMotion = 4,
  kReadAsBlankMotion = 8,
};

// Any of them, as bits.
using Remedies = uint8_t;

inline constexpr const char* kRemedyPayload = "tilebase/remedy";

inline absl::Status WithRemedy(absl::Status status, Remedy remedy) {
  status.SetPayload(kRemedyPayload, absl::Cord(std::string(1, static_cast<char>(remedy))));
  return status;
}

inline Remedies RemediesOf(const absl::Status& status) {
  const auto payload = status.GetPayload(kRemedyPayload);
  return payload ? (*payload)[0] : 0;
}

}  // namespace tilebase
