#pragma once

#include <google/protobuf/message.h>

#include <string>

#include "absl/status/status.h"

namespace tilebase {

// Reads one of the API's requests, in Protocol Buffers' JSON mapping or the easier forms of
// docs/api.md. An error names the field. It overwrites `json`.
absl::Status ReadJsonRequest(std::string& json, google::protobuf::Message& request);

}  // namespace tilebase
