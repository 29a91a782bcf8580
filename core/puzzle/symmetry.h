#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/puzzle/board.h"

namespace tilebase {

// A rotation or reflection of a board: the cell that each cell lands on.
using Symmetry = std::array<uint8_t, kMaxCells>;

// Every turn that lays a board of shape `from` on one of shape `to`. If the shapes are equal, the
// first is the identity.
std::vector<Symmetry> Symmetries(Puzzle from, Puzzle to);

// Those of them that lay the hole of `from` on the hole of `to`.
std::vector<Symmetry> SymmetriesMatchingHoles(const Board& from, const Board& to);

}  // namespace tilebase
