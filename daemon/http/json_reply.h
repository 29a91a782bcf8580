#pragma once

#include <google/protobuf/message.h>

#include <string>

#include "absl/status/status.h"

namespace tilebase {

// One of the API's replies in Protocol Buffers' JSON mapping, with a line feed after it.
std::string JsonOf(const google::protobuf::Message& reply);

std::string JsonOf(const absl::Status& error);

}  // namespace tilebase
