#pragma once

#include <string>

namespace tilebase {

// RapidJSON rejects a lone surrogate escape and a number outside the range of a double, although
// both are well-formed JSON. This overwrites each with text of the same length that it accepts.
// Malformed JSON stays malformed.
void MaskUnsupportedJson(std::string& json);

}  // namespace tilebase
