#pragma once

#include <optional>

#include "core/puzzle/hole_graph.h"
#include "core/search/budget.h"

namespace tilebase {

// FindMoves for row slides, loose goals and knights on any board.
void FindMovesUnderOtherRules(const Board& board, const Board& goal, int effort, Budget& budget,
                              std::optional<Path>& best);

}  // namespace tilebase
