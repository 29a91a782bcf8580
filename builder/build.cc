#include "builder/build.h"

#include <filesystem>
#include <new>

#include "absl/strings/str_cat.h"
#include "builder/verify.h"
#include "core/base/status_macros.h"
#include "core/store/memory.h"
#include "core/store/publisher.h"
#include "core/tables/compute.h"

namespace tilebase {
namespace {

constexpr uint64_t kMebibyte = uint64_t{1} << 20;

std::string Mebibytes(uint64_t bytes) {
  return absl::StrCat((bytes + kMebibyte - 1) / kMebibyte, " MiB");
}

uint64_t DiskNeeded(const TableSpec& spec) {
  const uint64_t bytes = EntryBytes(spec);
  return 3 * kMebibyte + (spec.complete() && !spec.small() ? bytes / 2 : bytes);
}

absl::Status CheckRoom(const Database& database, const TableSpec& spec) {
  const auto check = [&](uint64_t needed, uint64_t available, const std::string& what) {
    if (needed <= available) return absl::OkStatus();
    return absl::ResourceExhaustedError(absl::StrCat("building ", spec.name, " needs ",
                                                     Mebibytes(needed), " of ", what, ", and only ",
                                                     available / kMebibyte, " MiB is free"));
  };
  std::error_code unknown;  // Then `available` is the largest number, and the write itself tells.
  RETURN_IF_ERROR(check(DiskNeeded(spec),
                        std::filesystem::space(database.FolderOf(spec), unknown).available,
                        "disk in " + database.folder().string()));
  return check(MemoryToCompute(spec), AvailableMemory(), "memory");
}

// Reports a step each time that another fifth of it is done.
LayerReport ProgressOf(const TableSpec& spec, const char* step, const BuildOptions& options) {
  if (spec.small()) return {};
  return [&, step, total = EstimatedEntries(spec), done = uint64_t{0}](uint64_t entries) mutable {
    const uint64_t before = done * 5 / total;
    done += entries;
    if (done * 5 / total > before) {
      options.say(absl::StrCat(spec.name, ": ", step, ", ", done * 100 / total, "%"));
    }
  };
}

}  // namespace

absl::StatusOr<Table> BuildTable(const Database& database, const TableSpec& spec,
                                 const BuildOptions& options) try {
  ASSIGN_OR_RETURN(Publisher publisher, Publisher::Lock(database, spec));
  if (options.only_if_missing && !database.Versions(spec).empty()) {
    return database.LoadNewest(spec, [&](const absl::Status& passed_over) {
      options.say(std::string(passed_over.message()));
    });
  }
  RETURN_IF_ERROR(CheckRoom(database, spec));
  if (!spec.small()) {
    options.say(absl::StrCat(spec.name, ": needs about ", Mebibytes(DiskNeeded(spec)),
                             " of disk and ", Mebibytes(MemoryToCompute(spec)), " of memory"));
  }
  ASSIGN_OR_RETURN(Table table,
                   publisher.Publish(ComputeTable(spec, ProgressOf(spec, "searching", options)),
                                     [&](const Table& stored) {
                                       return VerifyTable(stored,
                                                          ProgressOf(spec, "verifying", options));
                                     }));
  publisher.Prune();
  return table;
} catch (const std::bad_alloc&) {
  return absl::ResourceExhaustedError(absl::StrCat("memory ran out while building ", spec.name));
}

}  // namespace tilebase
