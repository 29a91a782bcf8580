#include "core/base/control_group.h"

#include <gtest/gtest.h>

#include <fstream>

#include "tests/support/scratch.h"

namespace tilebase {
namespace {

class ControlGroup : public testing::Test {
 protected:
  const std::filesystem::path& root() const { return scratch_.path(); }
  void Write(const std::string& file, const std::string& text) {
    std::filesystem::create_directories((root() / file).parent_path());
    std::ofstream(root() / file) << text;
  }

 private:
  ScratchFolder scratch_;
};

TEST_F(ControlGroup, TheTightestOfTheGroupsAboveCounts) {
  Write("proc/self/cgroup", "0::/a/b\n");
  Write("sys/fs/cgroup/a/b/memory.max", "max\n");
  Write("sys/fs/cgroup/a/b/cpu.max", "max 100000\n");
  EXPECT_EQ(MemoryLeftInGroup(root()), UINT64_MAX);
  EXPECT_EQ(CoresOfGroup(root()), UINT64_MAX);
  Write("sys/fs/cgroup/a/memory.max", "1000\n");
  Write("sys/fs/cgroup/a/memory.stat", "anon 300\nfile 600\n");
  Write("sys/fs/cgroup/a/cpu.max", "250000 100000\n");
  EXPECT_EQ(MemoryLeftInGroup(root()), 700);
  EXPECT_EQ(CoresOfGroup(root()), 3);
}

TEST_F(ControlGroup, ReadsTheFirstVersionAsAContainerSeesIt) {
  Write("proc/self/cgroup", "5:cpuset:/x\n4:memory:/docker/1f\n3:cpu,cpuacct:/docker/1f\n0::/\n");
  Write("sys/fs/cgroup/memory/memory.limit_in_bytes", "1000\n");
  Write("sys/fs/cgroup/memory/memory.stat", "cache 600\nrss 1\ntotal_rss 100\n");
  Write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  Write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(MemoryLeftInGroup(root()), 900);
  EXPECT_EQ(CoresOfGroup(root()), UINT64_MAX);
  Write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(CoresOfGroup(root()), 1);
}

}  // namespace
}  // namespace tilebase
