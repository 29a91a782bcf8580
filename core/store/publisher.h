#pragma once

#include <cstdint>
#include <filesystem>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/base/files.h"
#include "core/store/database.h"

namespace tilebase {

// The sole right to add and remove versions of one table. The lock dies with its process.
class Publisher {
 public:
  // Waits for any other publisher of the table, then clears away what a killed one left.
  static absl::StatusOr<Publisher> Lock(const Database& database, const TableSpec& spec);

  // Writes `table` under a temporary name, reads it back, has `verify` pass what was read, and
  // only then renames it to the next version. Returns the table as read.
  absl::StatusOr<Table> Publish(Table table, absl::FunctionRef<absl::Status(const Table&)> verify);

  // Deletes all versions but the newest and the last good one before it. Leaves any folder that
  // holds something which this release did not put there.
  void Prune();

 private:
  Publisher(Database database, TableSpec spec, FileDescriptor lock);

  std::filesystem::path ScratchFolder() const;

  Database database_;
  TableSpec spec_;
  FileDescriptor lock_;  // The table's folder.
};

}  // namespace tilebase
