#pragma once

#include "absl/status/status.h"
#include "daemon/service/call.h"
#include "daemon/service/limits.h"

namespace tilebase {

// Draws a page into `page`. With a `stream`, sends it on in parts as its boards are found.
absl::Status Generate(Backend& backend, const Limits& limits, const Caller& caller,
                      const v1::GenerateRequest& request, v1::GenerateResponse& page,
                      const Stream<v1::GenerateResponse>* stream);

}  // namespace tilebase
