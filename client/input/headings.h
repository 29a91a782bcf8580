#pragma once

#include <cstdint>
#include <optional>

#include "client/input/plain_rows.h"

// Tells the lines that count or size the boards below them from boards. Each looks at the front of
// the queue, and takes nothing from it.

namespace tilebase {

// The number of boards, if the row is that and not a board or a part of one.
std::optional<uint64_t> CountOnRow(RowQueue& rows, std::optional<Puzzle> size, bool only_lines);

// The size, if the row is `3x4`, or is `4` or `3 4` above a board that fits.
std::optional<Puzzle> SizeOnRow(RowQueue& rows);

}  // namespace tilebase
