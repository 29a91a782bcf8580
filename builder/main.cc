// tilebase-build: builds, proves and lists the tables of a database.

#include <algorithm>
#include <csignal>
#include <iostream>
#include <mutex>

#include "absl/strings/str_format.h"
#include "builder/build.h"
#include "builder/verify.h"
#include "core/base/parallel.h"
#include "core/base/status_macros.h"
#include "core/program/command_line.h"
#include "core/store/rocks_table.h"

namespace tilebase {
namespace {

constexpr const char* kExamples = R"(Examples:
  tilebase-build                      the three 8-puzzle tables
  tilebase-build 2x4 3x4 knights      complete tables
  tilebase-build 4x4-large            the fastest 15-puzzle patterns
  tilebase-build 5x5                  patterns that prove 24-puzzles
  tilebase-build 4x4 --goal spiral    patterns for that goal's blank square
  tilebase-build --verify             prove every stored table right)";

void Say(const std::string& line) { std::cerr << "tilebase-build: " + line + "\n"; }

int Fail(const absl::Status& status) {
  Say(std::string(status.message()));
  return absl::IsInvalidArgument(status) ? kExitBadUsage : kExitUnusable;
}

void AddNew(const std::vector<TableSpec>& more, std::vector<TableSpec>& tables) {
  for (const TableSpec& table : more) {
    if (std::ranges::count(tables, table.name, &TableSpec::name) == 0) tables.push_back(table);
  }
}

absl::StatusOr<std::vector<TableSpec>> ChosenTables(const std::vector<std::string>& families,
                                                    const std::string& goal) {
  std::vector<TableSpec> tables;
  for (const std::string& family : families) {
    ASSIGN_OR_RETURN(const std::vector<TableSpec> more, TablesToBuild(family, goal));
    if (more.empty()) Say(family + " needs no table: a single row or column is solved at once");
    AddNew(more, tables);
  }
  return tables;
}

int Build(const Database& database, std::vector<TableSpec> tables) {
  std::mutex mutex;
  int exit_status = kExitOk;
  const auto build = [&](const TableSpec& spec) {
    const absl::StatusOr<Table> table = BuildTable(database, spec, {.say = Say});
    const std::lock_guard lock(mutex);
    if (!table.ok()) {
      exit_status = Fail(table.status());
      return;
    }
    std::cout << absl::StrFormat("%s: wrote %d entries to %s", spec.name, table->entries(),
                                 database.FolderOf(spec, table->version).string())
              << std::endl;
  };
  // A tiny table spends its time on rows and syncs, so several go side by side. A larger one has
  // use for every core itself.
  const auto larger =
      std::stable_partition(tables.begin(), tables.end(),
                            [](const TableSpec& spec) { return spec.complete() && spec.small(); });
  ParallelFor(larger - tables.begin(), UsableCores() + 1, [&](size_t i) { build(tables[i]); });
  std::for_each(larger, tables.end(), build);
  return exit_status;
}

int Verify(const Database& database, const std::vector<TableSpec>& tables) {
  int exit_status = kExitOk;
  for (const TableSpec& spec : tables) {
    const std::vector<uint64_t> versions = database.Versions(spec);
    const absl::StatusOr<Table> table =
        versions.empty() ? database.Missing(spec) : database.Load(spec, versions.front());
    if (!table.ok()) {
      exit_status = Fail(table.status());
    } else if (const absl::Status proof = VerifyTable(*table); !proof.ok()) {
      exit_status = kExitUnusable;
      Say(std::string(proof.message()) + "; rebuild it with: " + database.BuildCommand(spec));
    } else {
      std::cout << absl::StrFormat("%s: version %d is right (%d entries, digest %s)", spec.name,
                                   table->version, table->entries(), table->digest)
                << std::endl;
    }
  }
  return exit_status;
}

int List(const Database& database, const std::vector<TableSpec>& tables) {
  std::cout << "Database " << database.folder().string()
            << (tables.empty() ? " has no tables\n" : "\n");
  for (const TableSpec& spec : tables) {
    for (const uint64_t version : database.Versions(spec)) {
      const auto about = DescribeRocksTable(database.FolderOf(spec, version));
      std::cout << absl::StrFormat("%-18s version %-4d ", spec.name, version)
                << (about.ok() ? absl::StrFormat("%10d entries  digest %s  goal %s\n",
                                                 about->entries, about->digest, about->goal)
                               : absl::StrFormat("unreadable: %s\n", about.status().message()));
    }
  }
  return kExitOk;
}

int Main(int argc, char** argv) {
  CLI::App app("Builds Tilebase's tables, and publishes each once it is proved right.",
               "tilebase-build");
  app.footer(kExamples);
  std::string folder;
  std::vector<std::string> families;
  std::string goal;
  AddDatabaseOption(app, folder);
  app.add_option("TABLE", families, "Default: 3x3. Or " + DescribeFamilies());
  app.add_option("--goal", goal, "standard, blank-first, spiral, or a board")->type_name("GOAL");
  CLI::Option* all =
      app.add_flag("--all")->description("Rebuild 3x3 and every table that is there");
  CLI::Option* verify = app.add_flag("--verify")
                            ->description("Prove each table's newest version right")
                            ->excludes(all);
  CLI::Option* list =
      app.add_flag("--list")->description("Show what is there")->excludes(all, verify);
  if (const std::optional<int> done = ParseCommandLine(app, argc, argv)) return *done;

  std::signal(SIGXFSZ, SIG_IGN);  // So that a file size limit is an error to report.
  const Database database(folder);
  const bool stored = *all || ((*verify || *list) && families.empty());
  if (families.empty() && !*list && !(*verify && !database.Tables().empty())) families = {"3x3"};
  absl::StatusOr<std::vector<TableSpec>> tables = ChosenTables(families, goal);
  if (!tables.ok()) return Fail(tables.status());
  if (stored) AddNew(database.Tables(), *tables);
  if (*list) return List(database, *tables);
  return *verify ? Verify(database, *tables) : Build(database, *tables);
}

}  // namespace
}  // namespace tilebase

int main(int argc, char** argv) { return tilebase::Main(argc, argv); }
