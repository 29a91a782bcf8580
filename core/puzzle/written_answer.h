#pragma once

#include <optional>
#include <string_view>

#include "core/puzzle/written_moves.h"

// The forms of a text that is an answer and nothing else.

namespace tilebase {

// It may point into the text.
struct WrittenAnswer {
  bool claims_unsolvable = false;
  WrittenMoves written;
};

// Moves, a numbered list of them, a list of boards, or a claim. Nothing if any of it is unreadable.
std::optional<WrittenAnswer> ReadWholeAnswer(std::string_view text, Puzzle puzzle);

// Whether `sentence` says that there is no solution, and at most why.
bool ClaimsUnsolvable(std::string_view sentence);

// A line that starts as `3. `, `3) `, `Step 3: ` or `Move 3: ` does.
struct ListItem {
  int number;
  std::string_view text;
};
std::optional<ListItem> ListItemOf(std::string_view line);

// Reads the numbered list that starts `text`, if one does, and removes it from there. Remarks may
// follow an item's moves, and stand between items.
std::optional<WrittenMoves> TakeNumberedList(std::string_view& text, Puzzle puzzle);

// Whether `line` has only what a drawn or listed board has.
bool HasOnlyCells(std::string_view line);

}  // namespace tilebase
