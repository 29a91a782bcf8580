#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "core/base/page_array.h"
#include "core/tables/catalogue.h"

namespace tilebase {

// How many bytes the entries of a table take in memory.
size_t EntryBytes(const TableSpec& spec);

// A table in memory. A complete table's entry is a byte, the distance, under a dense index (see
// dense_index.h). A pattern table's is a bit (see DistanceBit), laid out by PatternLayout; or for
// row slides two, laid out by RowSlideLayout.
struct Table {
  explicit Table(const TableSpec& of) : spec(of), size(EntryBytes(of)), words((size + 7) / 8) {}

  std::span<uint8_t> bytes() { return {reinterpret_cast<uint8_t*>(words.data()), size}; }
  std::span<const uint8_t> bytes() const {
    return {reinterpret_cast<const uint8_t*>(words.data()), size};
  }
  uint64_t entries() const { return std::reduce(histogram.begin(), histogram.end()); }

  TableSpec spec;
  size_t size;
  PageArray<uint64_t> words;
  std::vector<uint64_t> histogram;  // How many entries stand for each distance.
  // Set once the table has been stored.
  std::string digest;
  uint64_t version = 0;
};

}  // namespace tilebase
