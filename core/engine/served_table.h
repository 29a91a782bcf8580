#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <variant>

#include "absl/functional/function_ref.h"
#include "core/base/page_array.h"
#include "core/puzzle/pattern_layout.h"
#include "core/search/row_slide_layout.h"
#include "core/tables/dense_index.h"
#include "core/tables/table.h"

namespace tilebase {

// A loaded table, with what is worked out from it to answer faster. Thread-safe.
class ServedTable {
 public:
  explicit ServedTable(Table table);

  // The memory that serving the table takes.
  static uint64_t MemoryFor(const TableSpec& spec);

  const Table& table() const { return table_; }

  // The index of a complete table, or the layout of its patterns.
  template <class Layout>
  const Layout& layout() const {
    return std::get<Layout>(layout_);
  }

  // Of a complete table; see distance_bit.h.
  const uint64_t* distance_bits() const { return distance_bits_.data(); }

  // For EightSolver, by the cell of the goal's blank: the boards that have been asked for, and the
  // solutions, which `make` gives on first use.
  size_t AddDemand(int hole, size_t boards) const { return packed_[hole].demand += boards; }
  const uint64_t* Solutions(int hole, absl::FunctionRef<PageArray<uint64_t>()> make) const;

 private:
  struct Packed {
    std::atomic<size_t> demand = 0;
    std::mutex mutex;  // Guards `solutions`. absl::call_once would deadlock after an exception.
    PageArray<uint64_t> solutions;
  };

  Table table_;
  std::variant<std::monostate, PatternLayout, RowSlideLayout, TileIndex, RowSlideIndex, KnightIndex>
      layout_;
  PageArray<uint64_t> distance_bits_;
  mutable std::array<Packed, kEightPuzzle.cells()> packed_;
};

}  // namespace tilebase
