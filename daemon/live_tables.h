#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/engine/table_source.h"
#include "core/store/database.h"

namespace tilebase {

// The tables in service, which follow the database as it is rebuilt. A new version is loaded and
// checked before it replaces the old, and calls keep the version that they started with.
class LiveTables {
 public:
  // Tables, old and new versions together, may take `memory_limit` bytes.
  LiveTables(Database database, uint64_t memory_limit);

  // Loads the newest good version of the 3x3 and knight tables. Fails unless all three 3x3 tables
  // have one. Boards that need any other stored table wait until LoadRemaining has tried it.
  absl::Status Start();
  void LoadRemaining();

  // Swaps in what is new and good. A version that was refused is tried again only on `retry`.
  // Call it from one thread at a time.
  void Refresh(bool retry);

  TableSource& source() { return source_; }
  uint64_t failed_reloads() const { return failed_reloads_; }

 private:
  // A version's time tells it from one with the same number in a database made anew.
  using Stamp = std::pair<uint64_t, std::filesystem::file_time_type>;
  struct History {
    Stamp serving;
    std::set<Stamp> refused;
  };

  // Returns the error of the newest version that it refused, if it loaded none.
  absl::Status Refresh(const TableSpec& spec, History& history);
  // The same, but logs the error.
  void RefreshOrLog(const TableSpec& spec, bool retry);
  absl::Status Load(const TableSpec& spec, uint64_t version);
  uint64_t FreeMemory() const;

  const Database database_;
  const uint64_t memory_limit_;
  std::map<std::string, History> histories_;
  std::vector<TableSpec> remaining_;
  std::atomic<uint64_t> failed_reloads_ = 0;
  TableSource source_;
};

}  // namespace tilebase
