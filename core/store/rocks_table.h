#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/tables/table.h"

// One version of one table, as a RocksDB database. Reads give DataLoss if it is damaged,
// Unavailable if its files cannot be read just now, and Unimplemented if it is in a newer format.

namespace tilebase {

inline constexpr int kFormatVersion = 1;

// What a stored table says of itself.
struct TableDescription {
  std::string name;
  std::string goal;
  uint64_t entries = 0;
  std::vector<uint64_t> histogram;
  std::string digest;
};

// Writes `table` into the empty folder `folder`, and syncs it.
absl::Status WriteRocksTable(const Table& table, const std::filesystem::path& folder);

// Reads the description alone, and does not check the rows.
absl::StatusOr<TableDescription> DescribeRocksTable(const std::filesystem::path& folder);

// Reads all rows, and checks their count and digest. Gives ResourceExhausted if memory runs out.
absl::StatusOr<Table> ReadRocksTable(const TableSpec& spec, const std::filesystem::path& folder);

// Whether RocksDB gives its files names like `name`.
bool IsRocksFileName(const std::string& name);

}  // namespace tilebase
