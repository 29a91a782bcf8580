#include "builder/build.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>

#include "builder/verify.h"
#include "core/base/files.h"
#include "core/puzzle/goal.h"
#include "core/store/publisher.h"
#include "core/store/rocks_table.h"
#include "core/tables/compute.h"
#include "tests/support/scratch.h"

namespace tilebase {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class Build : public testing::Test {
 protected:
  ScratchFolder folder;
  Database database{folder.path()};
};

// A change here is a change of format, which needs a new format version.
TEST_F(Build, DigestsArePinned) {
  for (const auto& [name, digest] : {std::pair("3x3.corner", "91547b291333279f4955fdf19186573a"),
                                     {"3x3.edge", "0598e8a8ba0371e8a2f14bee13d1522f"},
                                     {"3x3.centre", "53a53b55582b26619a3be0004e72994a"},
                                     {"2x5.r2c3", "7eac934e29a91633c76cbdb68684d7f0"},
                                     {"2x4-multi.corner", "a67e806bfe8345bba94af5b6f795d5b8"},
                                     {"4x4.corner", "09b8403a62140242c089415de04f25b4"},
                                     {"knights", "920397749985a1afdc9e042c0743fcd1"}}) {
    EXPECT_EQ(BuildTable(database, TableNamed(name).value()).value().digest, digest) << name;
  }
}

TEST_F(Build, OpensADatabaseOfFormatOne) {
  const Table table = Database(TILEBASE_TESTS_FOLDER "/builder/format-1")
                          .Load(*TableNamed("2x3.corner"), 1)
                          .value();
  EXPECT_EQ(table.entries(), 360);
  EXPECT_TRUE(VerifyTable(table).ok());
}

// Swapped entries keep the histogram, and the digest is of what was written.
TEST_F(Build, AWrongTableIsNeverPublished) {
  for (const TableSpec& spec :
       {*TableNamed("3x3.corner"), *TableNamed("2x4.corner"),
        *TableNamed("knights.x100010000000000000000100"), *TableNamed("2x4-multi.corner"),
        TableSpec{"test", "test", StandardGoal(kEightPuzzle.In(Metric::kMulti)), "abc-d-ee."},
        TableSpec{"test", "test", StandardGoal(kEightPuzzle), "aaaabbbbb"}}) {
    Table table = ComputeTable(spec);
    const auto first = table.bytes().begin() + 1;
    std::iter_swap(first, std::find_if(first, table.bytes().end(),
                                       [&](uint8_t other) { return other != *first; }));
    const auto published =
        Publisher::Lock(database, spec).value().Publish(std::move(table), [](const Table& stored) {
          return VerifyTable(stored);
        });
    EXPECT_THAT(published.status().ToString(), HasSubstr("disagrees with its neighbours"))
        << spec.name;
    EXPECT_THAT(ListFolder(database.FolderOf(spec)), ElementsAre());
  }
}

TEST_F(Build, DamageToAnyFileGivesARefusalOrTheSameTable) {
  for (const char* name : {"2x4.corner", "3x3.corner"}) {
    const TableSpec spec = *TableNamed(name);
    const Table good = BuildTable(database, spec).value();
    int refusals = 0;
    const auto load = [&] {
      const absl::StatusOr<Table> table = database.Load(spec, 1);
      if (table.ok())
        return std::ranges::equal(table->bytes(), good.bytes()) &&
               table->histogram == good.histogram;
      ++refusals;
      return table.status().message().find("rebuild it with: tilebase-build") != std::string::npos;
    };
    for (const std::string& file : ListFolder(database.FolderOf(spec, 1))) {
      const fs::path path = database.FolderOf(spec, 1) / file;
      const std::string whole = ReadWholeFile(path).value();
      const auto write = [&](const std::string& bytes) {
        std::ofstream(path, std::ios::binary) << bytes;
      };
      fs::remove(path);
      ASSERT_TRUE(load()) << file;
      // The ends of a file hold its structure, so the offsets crowd there.
      const size_t step = spec.goal.puzzle == kEightPuzzle ? 97 : 3;
      for (size_t back = 1; back <= whole.size();
           back += back < 1200 && !file.starts_with("OPTIONS") ? step : back / 4 + step) {
        std::string flipped = whole;
        flipped[whole.size() - back] =
            static_cast<char>(flipped[whole.size() - back] ^ 1 << back % 8);
        for (const std::string& damaged : {flipped, whole.substr(0, whole.size() - back)}) {
          write(damaged);
          ASSERT_TRUE(load()) << file << " at " << back << " from the end";
        }
      }
      write(whole);
    }
    EXPECT_GT(refusals, 50);
  }
}

TEST_F(Build, KeepsTheLastGoodVersionAndWhatIsNotItsOwn) {
  const TableSpec spec = *TableNamed("2x3.corner");
  const auto build = [&] { return BuildTable(database, spec).value().version; };
  fs::create_directories(database.FolderOf(spec, 1));
  std::ofstream(database.FolderOf(spec, 1) / "CURRENT") << "someone's own";
  ASSERT_EQ(build(), 2);
  std::ofstream(database.FolderOf(spec, 2) / "notes.txt") << "mine";
  for (int i = 0; i < 3; ++i) build();
  EXPECT_THAT(database.Versions(spec), ElementsAre(5, 4, 2, 1));

  fs::remove(database.FolderOf(spec, 5) / "CURRENT");
  int warnings = 0;
  EXPECT_EQ(database.LoadNewest(spec, [&](const absl::Status&) { ++warnings; }).value().version, 4);
  EXPECT_EQ(warnings, 1);
  build();
  EXPECT_THAT(database.Versions(spec), ElementsAre(6, 4, 2, 1));
}

TEST(Catalogue, ASizeAndItsTransposeShareATable) {
  EXPECT_EQ(TablesToBuild("4x3", "").value().at(0).name, "3x4.corner");
  EXPECT_EQ(TablesToBuild("4x4", "spiral").value().at(0).name, "4x4.centre");
  EXPECT_EQ(TablesToBuild("4x4-large", "blank-first").value().at(0).name, "4x4-large.corner");
  EXPECT_FALSE(TablesToBuild("6x6", "").ok());
  EXPECT_FALSE(TableNamed("photos"));
}

}  // namespace
}  // namespace tilebase
