#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "core/puzzle/move_text.h"
#include "core/puzzle/problem_text.h"

namespace tilebase {

// What to draw, as users write it.
struct PictureTexts {
  ProblemTexts problem;    // Tiles that are at home in the goal are coloured.
  std::string_view moves;  // If there are some, the board after each is drawn too.
  Notation notation = Notation::kBlank;
};

// An SVG document in the page's style. It holds none of the user's text.
absl::StatusOr<std::string> DrawPicture(const PictureTexts& texts);

}  // namespace tilebase
