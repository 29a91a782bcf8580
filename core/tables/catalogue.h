#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/puzzle/board.h"

namespace tilebase {

// One table that can be built. By relabelling tiles and turning the board, a tile table serves
// every goal whose blank can be laid on its own.
struct TableSpec {
  std::string family;  // What users ask the builder for: `3x3`, `4x4-large`, `knights`.
  std::string name;    // Its folder: the family and the class of goal, as in `3x3.corner`.
  Board goal;
  // The patterns, as PatternLayout reads them; empty if the table holds every board's distance.
  std::string_view partitions;

  bool complete() const { return partitions.empty(); }
  // Whether its patterns are for row slides.
  bool of_placements() const { return !complete() && goal.puzzle.slides_rows(); }
  // Whether it builds in a moment, so that a first query can wait for it.
  bool small() const;
};

// The tables that could serve `goal`, best first.
std::vector<TableSpec> TablesServing(const Board& goal);

// The tables that `tilebase-build FAMILY --goal GOAL` builds. `family` may be a table's full name.
// A single row or column needs none.
absl::StatusOr<std::vector<TableSpec>> TablesToBuild(std::string_view family,
                                                     std::string_view goal);

// What `family` may be, for a person.
std::string DescribeFamilies();

// The three tables that serve every 8-puzzle goal.
std::vector<TableSpec> EightPuzzleTables();

std::optional<TableSpec> TableNamed(std::string_view name);

}  // namespace tilebase
