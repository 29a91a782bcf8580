#include "core/tables/table.h"

#include "core/puzzle/pattern_layout.h"
#include "core/search/row_slide_layout.h"
#include "core/tables/dense_index.h"

namespace tilebase {

size_t EntryBytes(const TableSpec& spec) {
  if (spec.of_placements())
    return RowSlideLayout::WordsFor(spec.goal, spec.partitions) * sizeof(uint64_t);
  if (!spec.complete()) return PatternLayout(spec.goal, spec.partitions).words() * sizeof(uint64_t);
  const Puzzle puzzle = spec.goal.puzzle;
  return puzzle.cells() *
         (puzzle.coloured() ? KnightIndex(spec.goal).groups() : TileIndex(spec.goal).groups());
}

}  // namespace tilebase
