#include "core/store/database.h"

#include <algorithm>
#include <cstdlib>
#include <functional>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/store/rocks_table.h"

namespace tilebase {
namespace {

namespace fs = std::filesystem;

std::string VersionName(uint64_t version) { return absl::StrFormat("%06d", version); }

fs::path DefaultFolder() {
  const char* data = std::getenv("XDG_DATA_HOME");
  if (data != nullptr && data[0] == '/') return fs::path(data) / "tilebase";
  const char* home = std::getenv("HOME");
  return fs::path(home != nullptr ? home : ".") / ".local/share/tilebase";
}

std::string ShellWord(const std::string& text) {
  const bool plain = std::ranges::all_of(text, [](char c) {
    return absl::ascii_isalnum(c) || std::string_view("/._-").find(c) != std::string_view::npos;
  });
  return plain ? text : absl::StrCat("'", absl::StrReplaceAll(text, {{"'", "'\\''"}}), "'");
}

}  // namespace

Database::Database(const fs::path& folder)
    : folder_(fs::absolute(folder.empty() ? DefaultFolder() : folder)) {}

fs::path Database::FolderOf(const TableSpec& spec, uint64_t version) const {
  return FolderOf(spec) / VersionName(version);
}

std::vector<TableSpec> Database::Tables() const {
  std::vector<TableSpec> tables;
  for (const std::string& name : ListFolder(folder_)) {
    const std::optional<TableSpec> spec = TableNamed(name);
    if (spec && !Versions(*spec).empty()) tables.push_back(*spec);
  }
  return tables;
}

std::vector<uint64_t> Database::Versions(const TableSpec& spec) const {
  std::vector<uint64_t> versions;
  for (const std::string& name : ListFolder(FolderOf(spec))) {
    int64_t version = 0;
    if (IsDigits(name) && absl::SimpleAtoi(name, &version) && name == VersionName(version)) {
      versions.push_back(version);
    }
  }
  std::ranges::sort(versions, std::greater());
  return versions;
}

absl::StatusOr<Table> Database::Load(const TableSpec& spec, uint64_t version) const {
  absl::StatusOr<Table> table = ReadRocksTable(spec, FolderOf(spec, version));
  if (table.ok()) {
    table->version = version;
    return table;
  }
  const absl::Status& cause = table.status();
  std::string remedy = "rebuild it with: " + BuildCommand(spec);
  if (absl::IsUnimplemented(cause)) remedy = "upgrade Tilebase, or " + remedy;
  if (absl::IsUnavailable(cause))
    remedy = "check its permissions, the disk and the limit on open files";
  if (absl::IsResourceExhausted(cause)) remedy = "free some memory";
  return absl::Status(cause.code(),
                      absl::StrCat("table ", spec.name, " version ", version,
                                   absl::IsDataLoss(cause) ? " is damaged (" : " cannot be used (",
                                   cause.message(), "); ", remedy));
}

absl::StatusOr<Table> Database::LoadNewest(
    const TableSpec& spec, absl::FunctionRef<void(const absl::Status&)> warn) const {
  for (std::vector<uint64_t> versions = Versions(spec); !versions.empty();) {
    std::vector<absl::Status> failures;
    for (const uint64_t version : versions) {
      absl::StatusOr<Table> table = Load(spec, version);
      if (table.ok()) {
        for (const absl::Status& failure : failures) warn(failure);
        return table;
      }
      failures.push_back(table.status());
    }
    // Builders may have pruned these meanwhile, in favour of newer ones.
    const std::vector<uint64_t> tried = std::exchange(versions, Versions(spec));
    if (tried == versions) return failures.front();
  }
  return Missing(spec);
}

absl::Status Database::Missing(const TableSpec& spec) const {
  return absl::NotFoundError(absl::StrCat("there is no readable table ", spec.name, " in ",
                                          folder_.string(),
                                          "; build it with: ", BuildCommand(spec)));
}

std::string Database::BuildCommand(const TableSpec& spec) const {
  return absl::StrCat("tilebase-build --db ", ShellWord(folder_), " ",
                      spec.goal.puzzle == kEightPuzzle ? spec.family : spec.name);
}

}  // namespace tilebase
