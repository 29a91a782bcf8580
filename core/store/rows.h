#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "core/tables/dense_index.h"
#include "core/tables/table.h"

// A table as key-value rows, in the format of docs/storage.md.

namespace tilebase {

// Calls `visit(key, value)` for each row, in key order.
void ForEachRow(const Table& table,
                absl::FunctionRef<void(std::string_view, std::string_view)> visit);

// The key that cuts off the first `part` of `parts` equal shares of the rows.
std::string KeyAtShare(const Table& table, size_t part, size_t parts);

// The digest of a table's name, histogram and rows. It is a sum of hashes, so that shares of the
// rows can be hashed side by side.
class TableDigest {
 public:
  void AddRow(std::string_view key, std::string_view value);
  void Add(const TableDigest& share) { sum_ += share.sum_; }
  std::string Finish(const Table& table) const;

 private:
  __uint128_t sum_ = 0;
};

// Copies rows into a table's entries. Several loaders may fill one table at once.
class RowLoader {
 public:
  explicit RowLoader(Table& table);

  // Ignores a row that cannot belong to the table, but for its digest.
  void Add(std::string_view key, std::string_view value);

  size_t bytes_filled() const { return bytes_filled_; }
  const TableDigest& digest() const { return digest_; }

 private:
  Table& table_;
  std::optional<TileIndex> index_;  // If the table has a row for each board.
  size_t bytes_filled_ = 0;
  TableDigest digest_;
};

}  // namespace tilebase
