#include "daemon/live_tables.h"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/base/exhaustion.h"
#include "core/base/status_macros.h"
#include "core/store/memory.h"
#include "core/tables/compute.h"

namespace tilebase {

LiveTables::LiveTables(Database database, uint64_t memory_limit)
    : database_(std::move(database)),
      memory_limit_(memory_limit),
      source_({.may_compute =
                   [this](const TableSpec& spec) {
                     // A complete table is small, and its search needs less than the program's own
                     // memory.
                     const uint64_t counted_bytes =
                         spec.complete() ? ServedTable::MemoryFor(spec) : MemoryToCompute(spec);
                     return counted_bytes <= FreeMemory() &&
                            MemoryToCompute(spec) <= AvailableMemory();
                   },
               .compute =
                   [](const TableSpec& spec, const LayerReport& report) {
                     spdlog::info("computing {}, which the database lacks", spec.name);
                     return ComputeTable(spec, report);
                   }}) {}

uint64_t LiveTables::FreeMemory() const {
  uint64_t held = 0;
  for (const auto& served : source_.All()) held += ServedTable::MemoryFor(served->table().spec);
  return std::min(AvailableMemory(), memory_limit_ - std::min(memory_limit_, held));
}

absl::Status LiveTables::Start() {
  for (const TableSpec& spec : EightPuzzleTables()) {
    // A builder may prune the versions that were listed, so a change is worth another try.
    absl::Status status = database_.Missing(spec);
    for (std::vector<uint64_t> tried; histories_[spec.name].serving.first == 0;) {
      std::vector<uint64_t> versions = database_.Versions(spec);
      if (versions == tried) return status;
      tried = std::move(versions);
      if (const absl::Status refusal = Refresh(spec, histories_[spec.name]); !refusal.ok())
        status = refusal;
    }
  }
  for (const TableSpec& spec : database_.Tables()) {
    if (spec.goal.puzzle == kEightPuzzle || spec.goal.puzzle == kKnights) {
      RefreshOrLog(spec, /*retry=*/false);
    } else {
      source_.BeginLoading(remaining_.emplace_back(spec).name);
    }
  }
  return absl::OkStatus();
}

void LiveTables::LoadRemaining() {
  // Smallest first, so that few boards wait behind a large table.
  std::vector<std::pair<uint64_t, size_t>> order;
  order.reserve(remaining_.size());
  for (const TableSpec& spec : remaining_) order.emplace_back(EntryBytes(spec), order.size());
  std::ranges::sort(order);
  for (const auto& [bytes, index] : order) {
    RefreshOrLog(remaining_[index], /*retry=*/false);
    source_.EndLoading(remaining_[index].name);
  }
  spdlog::info("finished loading the stored tables");
}

void LiveTables::Refresh(bool retry) {
  for (const TableSpec& spec : database_.Tables()) RefreshOrLog(spec, retry);
}

void LiveTables::RefreshOrLog(const TableSpec& spec, bool retry) {
  History& history = histories_[spec.name];
  if (retry) history.refused.clear();
  const absl::Status status = Refresh(spec, history);
  if (status.ok()) return;
  spdlog::error("{}; {}", std::string(status.message()),
                history.serving.first == 0
                    ? "going on without that table"
                    : absl::StrCat("still serving version ", history.serving.first));
}

absl::Status LiveTables::Refresh(const TableSpec& spec, History& history) {
  const std::vector<uint64_t> versions = database_.Versions(spec);
  std::erase_if(history.refused,
                [&](const Stamp& stamp) { return std::ranges::count(versions, stamp.first) == 0; });
  absl::Status refusal;
  for (const uint64_t version : versions) {
    std::error_code gone;
    const Stamp stamp = {version,
                         std::filesystem::last_write_time(database_.FolderOf(spec, version), gone)};
    if (stamp == history.serving) break;
    if (gone || history.refused.contains(stamp)) continue;
    const absl::Status status = CatchExhaustion([&] { return Load(spec, version); });
    if (status.ok()) {
      if (!refusal.ok())
        spdlog::error("{}; FALLING BACK to version {}", std::string(refusal.message()), version);
      history.serving = stamp;
      return absl::OkStatus();
    }
    if (!std::filesystem::exists(database_.FolderOf(spec, version), gone))
      continue;  // Pruned meanwhile.
    ++failed_reloads_;
    history.refused.insert(stamp);
    refusal.Update(status.message() != kExhaustionMessage
                       ? status
                       : absl::ResourceExhaustedError(
                             absl::StrCat("memory ran out while loading table ", spec.name)));
  }
  return refusal;
}

absl::Status LiveTables::Load(const TableSpec& spec, uint64_t version) {
  const uint64_t needed = ServedTable::MemoryFor(spec);
  if (needed > FreeMemory()) source_.DropComputed();
  const uint64_t free = FreeMemory();
  if (needed > free) {
    return absl::ResourceExhaustedError(
        absl::StrCat("table ", spec.name, " version ", version, " needs ", needed >> 10,
                     " KiB of memory beside the tables in service, and ", free >> 10,
                     " KiB is free; free some and send SIGHUP, or restart"));
  }
  ASSIGN_OR_RETURN(Table table, database_.Load(spec, version));
  const std::string digest = table.digest;
  source_.Install(std::move(table));
  spdlog::info("serving {} version {} (digest {})", spec.name, version, digest);
  return absl::OkStatus();
}

}  // namespace tilebase
