#include "core/engine/served_table.h"

#include <utility>

#include "core/search/distance_bit.h"

namespace tilebase {

ServedTable::ServedTable(Table table) : table_(std::move(table)) {
  const TableSpec& spec = table_.spec;
  if (spec.goal.puzzle.slides_rows()) {
    spec.complete()
        ? static_cast<void>(layout_.emplace<RowSlideIndex>(spec.goal))
        : static_cast<void>(layout_.emplace<RowSlideLayout>(spec.goal, spec.partitions));
    return;
  }
  if (!spec.complete()) {
    layout_.emplace<PatternLayout>(spec.goal, spec.partitions);
    return;
  }
  if (spec.goal.puzzle.coloured()) {
    layout_.emplace<KnightIndex>(spec.goal);
  } else {
    layout_.emplace<TileIndex>(spec.goal);
  }
  distance_bits_ = DistanceBits(table_.bytes());
}

uint64_t ServedTable::MemoryFor(const TableSpec& spec) {
  const uint64_t bytes = EntryBytes(spec);
  return spec.complete() ? bytes + bytes / 8 : bytes;
}

const uint64_t* ServedTable::Solutions(int hole,
                                       absl::FunctionRef<PageArray<uint64_t>()> make) const {
  Packed& packed = packed_[hole];
  const std::lock_guard lock(packed.mutex);
  if (packed.solutions.size() == 0) packed.solutions = make();
  return packed.solutions.data();
}

}  // namespace tilebase
