#include "core/store/publisher.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/store/rocks_table.h"

namespace tilebase {
namespace {

namespace fs = std::filesystem;

// An empty file that marks a version as the builder's own, and so as its to prune.
constexpr const char* kMarker = "TILEBASE";

absl::Status CannotWrite(const fs::path& path, absl::string_view cause) {
  return absl::UnavailableError(
      absl::StrCat("cannot write ", path.string(), " (", cause,
                   "); make room, or choose a writable folder with --db"));
}

absl::Status Sync(const fs::path& path, int flags = O_RDONLY) {
  const FileDescriptor file(open(path.c_str(), flags | O_CLOEXEC, 0666));
  if (file.get() < 0 || fsync(file.get()) != 0) return CannotWrite(path, std::strerror(errno));
  return absl::OkStatus();
}

bool IsOurs(const fs::path& version) {
  std::error_code error;
  const std::vector<std::string> names = ListFolder(version);
  return !fs::is_symlink(version, error) && std::ranges::count(names, kMarker) > 0 &&
         std::ranges::all_of(names, [](const std::string& name) {
           return name == kMarker || IsRocksFileName(name);
         });
}

void Remove(const fs::path& folder) {
  std::error_code ignored;  // What stays is tried again by the next build.
  fs::remove_all(folder, ignored);
}

}  // namespace

Publisher::Publisher(Database database, TableSpec spec, FileDescriptor lock)
    : database_(std::move(database)), spec_(std::move(spec)), lock_(std::move(lock)) {}

fs::path Publisher::ScratchFolder() const {
  return database_.FolderOf(spec_) / ".tilebase-scratch";
}

absl::StatusOr<Publisher> Publisher::Lock(const Database& database, const TableSpec& spec) {
  const fs::path folder = database.FolderOf(spec);
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) return CannotWrite(folder, error.message());
  FileDescriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (lock.get() < 0 || TEMP_FAILURE_RETRY(flock(lock.get(), LOCK_EX)) != 0) {
    return CannotWrite(folder, std::strerror(errno));
  }
  Publisher publisher(database, spec, std::move(lock));
  Remove(publisher.ScratchFolder());
  return publisher;
}

absl::StatusOr<Table> Publisher::Publish(Table table,
                                         absl::FunctionRef<absl::Status(const Table&)> verify) {
  const fs::path scratch = ScratchFolder();
  const absl::Cleanup tidy = [&] { Remove(scratch); };
  std::error_code error;
  fs::create_directory(scratch, error);
  if (error) return CannotWrite(scratch, error.message());
  if (const absl::Status status = WriteRocksTable(table, scratch); !status.ok()) {
    return CannotWrite(scratch, status.message());
  }
  RETURN_IF_ERROR(Sync(scratch / kMarker, O_WRONLY | O_CREAT));
  RETURN_IF_ERROR(Sync(scratch));

  table.words = {};  // Makes room for the copy.
  ASSIGN_OR_RETURN(Table stored, ReadRocksTable(spec_, scratch));
  RETURN_IF_ERROR(verify(stored));

  const std::vector<uint64_t> versions = database_.Versions(spec_);
  stored.version = versions.empty() ? 1 : versions.front() + 1;
  const fs::path published = database_.FolderOf(spec_, stored.version);
  fs::rename(scratch, published, error);
  if (error) return CannotWrite(published, error.message());
  RETURN_IF_ERROR(Sync(database_.FolderOf(spec_)));
  RETURN_IF_ERROR(Sync(database_.folder()));
  return stored;
}

void Publisher::Prune() {
  const std::vector<uint64_t> versions = database_.Versions(spec_);
  bool has_fallback = false;
  for (size_t i = 1; i < versions.size(); ++i) {
    const fs::path folder = database_.FolderOf(spec_, versions[i]);
    const absl::Status status =
        has_fallback ? DescribeRocksTable(folder).status() : ReadRocksTable(spec_, folder).status();
    if (status.ok() && !std::exchange(has_fallback, true)) continue;
    if ((!status.ok() && !absl::IsDataLoss(status)) || !IsOurs(folder)) continue;
    // Renamed first, so that no reader meets half a version.
    std::error_code error;
    fs::rename(folder, ScratchFolder(), error);
    Remove(ScratchFolder());
  }
}

}  // namespace tilebase
