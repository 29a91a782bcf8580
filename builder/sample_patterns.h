#pragma once

#include "core/tables/table.h"

namespace tilebase {

// Whether seeded samples of each pattern have the distance that a plain search finds. That search
// shares no code with the BFS or the index.
bool PatternSamplesAgree(const Table& table);

}  // namespace tilebase
