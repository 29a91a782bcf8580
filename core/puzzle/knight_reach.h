#pragma once

#include "core/puzzle/board.h"

namespace tilebase {

// Whether jumps lead from `board` to `goal`, on any knight board. Both lack the same squares.
//
// This is pebble motion on a graph (Wilson, 1974; Kornhauser, Miller and Spirakis, 1984). Each
// knight is held to some part of the board, by squares that cut the graph in two and by a want of
// holes. Within such a part, knights can be arranged in any way, up to a parity that two of one
// colour undo; unless it is a ring that they cannot step off, on which they keep their order.
bool KnightsCanReach(const Board& board, const Board& goal);

}  // namespace tilebase
