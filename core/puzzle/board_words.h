#pragma once

#include <optional>
#include <string_view>

#include "absl/container/inlined_vector.h"

namespace tilebase {

// A board's text cut at its punctuation, brackets and rules, before anything is known of what it
// means.
struct BoardWords {
  // Views into the text. Splitting stops a little past the largest board.
  absl::InlinedVector<std::string_view, 32> words;
  // How many words each row has.
  absl::InlinedVector<int, 12> row_lengths;
  // Whether a `/` or a nested list marks rows, so that `1 2 0/` can be a single row.
  bool has_row_marks = false;
};

// Whether nothing between two separators, as in `4,,5`, is a word.
enum class EmptyCells { kSkipped, kKept };

BoardWords SplitBoardWords(std::string_view text, EmptyCells empty_cells = EmptyCells::kSkipped);

// The whole number that `word` is, as in `07`, `-1` or `3.0`. Any that is no board's tile may come
// back as kNoTile, as does a word that only starts as a number.
inline constexpr int kNoTile = 1000;
std::optional<int> NumberOfWord(std::string_view word);

}  // namespace tilebase
