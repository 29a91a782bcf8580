#pragma once

#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "core/store/database.h"

namespace tilebase {

struct BuildOptions {
  // If another builder has published the table by the time this one has its turn, load that.
  bool only_if_missing = false;
  // Takes what a long build has to say: its needs beforehand, and then its progress.
  std::function<void(const std::string&)> say = [](const std::string&) {};
};

// Computes, writes, verifies and publishes a new version of a table, and prunes old ones. Refuses
// at once if disk or memory is short. Whatever happens, the versions in service stay whole.
absl::StatusOr<Table> BuildTable(const Database& database, const TableSpec& spec,
                                 const BuildOptions& options = {});

}  // namespace tilebase
