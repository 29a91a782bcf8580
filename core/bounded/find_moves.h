#pragma once

#include <cstddef>
#include <optional>

#include "core/puzzle/hole_graph.h"
#include "core/search/budget.h"

// Short solutions, with no proof that they are the shortest.

namespace tilebase {

inline constexpr int kMaxEffort = 9;

// How many boards the search keeps at each depth. Its work is in proportion.
size_t WidthAt(int effort);

// The most memory that FindMoves holds.
size_t BytesToFindMoves(Puzzle puzzle, int effort);

// Replaces `best` with a shorter solution if it finds one, or with any if there is none yet: for
// tiles that never fails, unless the budget runs out. Short of that, the moves depend on the
// arguments alone. The board is solvable, and is not a line.
void FindMoves(const Board& board, const Board& goal, int effort, Budget& budget,
               std::optional<Path>& best);

}  // namespace tilebase
