#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/engine/engine.h"
#include "core/tables/compute.h"
#include "tests/support/boards.h"

namespace tilebase {

// A source that has the tables of these families, and no others, small or not.
inline TableSource OnlyTables(std::vector<std::string> families) {
  const auto load = [families =
                         std::move(families)](const TableSpec& spec) -> absl::StatusOr<Table> {
    if (std::ranges::count(families, spec.family) == 0) return absl::NotFoundError(spec.name);
    return ComputeTable(spec);
  };
  return TableSource({.load = load, .may_compute = [](const TableSpec&) { return false; }});
}

}  // namespace tilebase
