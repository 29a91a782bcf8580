#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/engine/served_table.h"
#include "core/search/budget.h"
#include "core/tables/compute.h"

namespace tilebase {

// Polled while a caller waits for a table. True ends the wait with a Cancelled status.
using CancellationCheck = absl::FunctionRef<bool()>;
inline bool NeverCancel() { return false; }

// The tables in service. A small one that is not stored is computed on first need, so that every
// front end has the same tables by default. Thread-safe.
class TableSource {
 public:
  using Served = std::shared_ptr<const ServedTable>;

  struct Hooks {
    // Gives a table from storage when it is first needed, or NotFound.
    std::function<absl::StatusOr<Table>(const TableSpec&)> load;
    // Whether there is memory to compute a table. If not, boards are searched without it.
    std::function<bool(const TableSpec&)> may_compute = [](const TableSpec&) { return true; };
    // The report throws once no caller waits for the table.
    std::function<Table(const TableSpec&, const LayerReport&)> compute = ComputeTable;
  };

  struct Choice {
    Served table;              // Null if there is none, or it is deferred.
    bool is_deferred = false;  // It is a pattern table that is yet to be computed or installed.
  };

  TableSource() = default;
  explicit TableSource(Hooks hooks) : hooks_(std::move(hooks)) {}

  // The best table for `goal`. An error if one is stored, and cannot be loaded. With `may_defer`,
  // it waits only for a complete table or for `Hooks::load`.
  absl::StatusOr<Choice> ChooseTable(const Board& goal, bool may_defer,
                                     CancellationCheck is_cancelled = NeverCancel);
  // Whether that is sure not to wait for a tile table, given `may_defer`.
  bool IsReadyFor(const Board& goal) const;

  // The same for one table.
  absl::StatusOr<Choice> Find(const TableSpec& spec, bool may_defer = false,
                              CancellationCheck is_cancelled = NeverCancel);

  // Between these two calls, those who need the table `name` wait for it, unless it is installed.
  void BeginLoading(const std::string& name);
  void EndLoading(const std::string& name);

  // Serves `table` in place of any other version. Calls keep the one that they started with.
  void Install(Table table);
  // Frees memory. They are computed again on need.
  void DropComputed();

  // By name. One that was computed has version 0, and is not among the stored.
  std::vector<Served> All() const;
  std::vector<Served> Stored() const;

 private:
  using Lock = std::unique_lock<std::mutex>;
  // Goals share their tables if they have the same puzzle, blank cell and black knights.
  using GoalClass = std::tuple<uint32_t, uint8_t, uint32_t>;
  struct CachedChoice {
    Choice choice;
    Clock::time_point expiry;
  };

  // A table that is being loaded or computed.
  struct PendingTable {
    bool is_expected = false;  // Otherwise it may turn out not to exist, so it cannot be deferred.
    int waiter_count = 0;      // Not counting the caller that loads or computes it.
  };

  static GoalClass ClassifyGoal(const Board& goal);
  // Null if there is no memory for it.
  absl::StatusOr<Served> Compute(const TableSpec& spec, CancellationCheck is_cancelled);
  // Waits for `changed_`, for one polling interval at most. Returns `is_cancelled()`.
  bool WaitOrCancel(Lock& lock, CancellationCheck is_cancelled);
  void InvalidateChoices();

  const Hooks hooks_;
  mutable std::mutex mutex_;  // Guards all below.
  std::condition_variable changed_;
  std::map<std::string, Served> tables_;
  std::map<std::string, PendingTable> pending_;
  bool is_computing_patterns_ = false;
  absl::flat_hash_map<GoalClass, CachedChoice> choices_;
  uint64_t generation_ = 0;  // Rises with each InvalidateChoices.
};

}  // namespace tilebase
