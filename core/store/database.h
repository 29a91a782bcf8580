#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/tables/table.h"

namespace tilebase {

// A folder of tables, `DIR/TABLE/VERSION`, for reading. Takes no lock and writes nothing.
class Database {
 public:
  // An empty `folder` is the default: `tilebase` in the XDG data folder.
  explicit Database(const std::filesystem::path& folder);

  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path FolderOf(const TableSpec& spec) const { return folder_ / spec.name; }
  std::filesystem::path FolderOf(const TableSpec& spec, uint64_t version) const;

  // The tables that have a version, by name.
  std::vector<TableSpec> Tables() const;
  // Newest first.
  std::vector<uint64_t> Versions(const TableSpec& spec) const;

  // Loads and checks one version. An error is one line that names it and says what to do.
  absl::StatusOr<Table> Load(const TableSpec& spec, uint64_t version) const;

  // Loads the newest good version, and tells `warn` of each newer one that it passed over. Gives
  // NotFound if there is no version, or else the newest one's error.
  absl::StatusOr<Table> LoadNewest(const TableSpec& spec,
                                   absl::FunctionRef<void(const absl::Status&)> warn) const;

  // The error for a table that has no version.
  absl::Status Missing(const TableSpec& spec) const;

  // The command that builds `spec` here.
  std::string BuildCommand(const TableSpec& spec) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace tilebase
