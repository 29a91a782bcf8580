#pragma once

#include "absl/status/status.h"
#include "core/search/bfs.h"
#include "core/tables/table.h"

namespace tilebase {

// Proves a loaded table right: the goal is at 0, every other entry stands for one move more than
// its nearest neighbour's, and the histogram and the digest are those of the entries.
absl::Status VerifyTable(const Table& table, const LayerReport& report = {});

}  // namespace tilebase
