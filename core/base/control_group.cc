#include "core/base/control_group.h"

#include <algorithm>
#include <fstream>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace tilebase {
namespace {

namespace fs = std::filesystem;

// The folders of the process's group for `controller`, and of the groups above it. A container may
// have only the topmost, which is then its own.
std::vector<fs::path> GroupFolders(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    // `ID:CONTROLLERS:PATH`, where version 2 names no controllers.
    const std::vector<std::string> parts = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (parts.size() < 3) continue;
    const bool is_first_version = absl::StrContains("," + parts[1] + ",", "," + controller + ",");
    if (!is_first_version && !parts[1].empty()) continue;
    folders.push_back(root / "sys/fs/cgroup" / (is_first_version ? controller : ""));
    for (const fs::path& name : fs::path(parts[2]).relative_path())
      folders.push_back(folders.back() / name);
  }
  return folders;
}

}  // namespace

std::optional<uint64_t> ReadNumber(const fs::path& file, const std::string& label) {
  std::ifstream in(file);
  for (std::string word; word != label && in >> word;) continue;
  uint64_t number = 0;
  return in >> number ? std::optional(number) : std::nullopt;
}

uint64_t MemoryLeftInGroup(const fs::path& root) {
  uint64_t left = UINT64_MAX;
  for (const fs::path& group : GroupFolders(root, "memory")) {
    for (const auto& [limit_file, used_label] :
         {std::pair("memory.max", "anon"), std::pair("memory.limit_in_bytes", "total_rss")}) {
      const std::optional<uint64_t> limit = ReadNumber(group / limit_file);
      if (!limit) continue;
      // The page cache counts toward the limit too, but gives way.
      const uint64_t used = ReadNumber(group / "memory.stat", used_label).value_or(0);
      left = std::min(left, *limit - std::min(*limit, used));
    }
  }
  return left;
}

uint64_t CoresOfGroup(const fs::path& root) {
  uint64_t cores = UINT64_MAX;
  for (const fs::path& group : GroupFolders(root, "cpu")) {
    // No limit is `max` or -1.
    int64_t quota = 0;
    int64_t period = 0;
    if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
      std::ifstream(group / "cpu.cfs_quota_us") >> quota;
      std::ifstream(group / "cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) cores = std::min<uint64_t>(cores, (quota + period - 1) / period);
  }
  return cores;
}

}  // namespace tilebase
