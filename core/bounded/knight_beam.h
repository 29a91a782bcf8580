#pragma once

#include <cstddef>
#include <optional>

#include "core/puzzle/hole_graph.h"
#include "core/search/budget.h"

namespace tilebase {

// Keeps the `width` new boards of each depth whose knights are nearest their homes. On a crowded
// board it may find no way, though there is one.
std::optional<Path> KnightBeam(Board board, const Board& goal, size_t width, Budget& budget);

}  // namespace tilebase
