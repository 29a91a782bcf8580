#pragma once

#include <string_view>

#include "core/puzzle/written_answer.h"

namespace tilebase {

// Finds the answer in what a person or a language model wrote, by the rules in docs/cli.md. If
// there is none, the result has a fault, and no moves unless the text is moves with a slip in them.
// Takes linear time.
WrittenAnswer ReadReply(std::string_view text, Puzzle puzzle);

}  // namespace tilebase
