#include "core/engine/table_source.h"

#include <algorithm>
#include <chrono>
#include <new>

#include "absl/cleanup/cleanup.h"
#include "core/base/status_macros.h"

namespace tilebase {

TableSource::GoalClass TableSource::ClassifyGoal(const Board& goal) {
  return {goal.puzzle.key(), goal.hole, goal.puzzle == kKnights ? BlackSquares(goal) : 0};
}

absl::StatusOr<TableSource::Choice> TableSource::ChooseTable(const Board& goal, bool may_defer,
                                                             CancellationCheck is_cancelled) {
  // A better table may be built meanwhile, or memory for one may become free.
  constexpr auto kFallbackLifetime = std::chrono::milliseconds(100);
  constexpr size_t kMaxCachedChoices = 4096;
  Lock lock(mutex_);
  if (const auto cached = choices_.find(ClassifyGoal(goal)); cached != choices_.end()) {
    const auto& [choice, expiry] = cached->second;
    if ((may_defer || !choice.is_deferred) && Clock::now() < expiry) return choice;
  }
  const uint64_t generation = generation_;
  lock.unlock();
  Choice best;
  Clock::time_point expiry = Clock::time_point::max();
  for (const TableSpec& spec : TablesServing(goal)) {
    ASSIGN_OR_RETURN(best, Find(spec, may_defer, is_cancelled));
    if (best.table != nullptr) break;
    expiry = Clock::now() + kFallbackLifetime;
    if (best.is_deferred) break;
  }
  lock.lock();
  if (choices_.size() >= kMaxCachedChoices) choices_.clear();
  if (generation == generation_) choices_[ClassifyGoal(goal)] = {best, expiry};
  return best;
}

bool TableSource::IsReadyFor(const Board& goal) const {
  if (goal.puzzle.coloured()) return true;
  const std::lock_guard lock(mutex_);
  if (choices_.contains(ClassifyGoal(goal))) return true;
  for (const TableSpec& spec : TablesServing(goal)) {
    if (tables_.contains(spec.name)) break;
    if (hooks_.load || spec.small() || pending_.contains(spec.name)) return false;
  }
  return true;
}

absl::StatusOr<TableSource::Choice> TableSource::Find(const TableSpec& spec, bool may_defer,
                                                      CancellationCheck is_cancelled) {
  may_defer &= !spec.complete();
  Lock lock(mutex_);
  while (!tables_.contains(spec.name) && pending_.contains(spec.name)) {
    if (may_defer && pending_[spec.name].is_expected) return Choice{.is_deferred = true};
    ++pending_[spec.name].waiter_count;
    const bool was_cancelled = WaitOrCancel(lock, is_cancelled);
    if (const auto pending = pending_.find(spec.name); pending != pending_.end())
      pending->second.waiter_count = std::max(pending->second.waiter_count - 1, 0);
    if (was_cancelled) return absl::CancelledError("the caller left");
  }
  if (const auto known = tables_.find(spec.name); known != tables_.end())
    return Choice{known->second};
  if (!hooks_.load && !spec.small()) return Choice();
  pending_[spec.name] = {};
  lock.unlock();
  const absl::Cleanup end_loading = [&] { EndLoading(spec.name); };

  Served served;
  absl::StatusOr<Table> table = hooks_.load ? hooks_.load(spec) : absl::NotFoundError("");
  if (table.ok()) {
    served = std::make_shared<const ServedTable>(*std::move(table));
  } else if (!absl::IsNotFound(table.status())) {
    return table.status();
  } else if (spec.small() && may_defer) {
    return Choice{.is_deferred = hooks_.may_compute(spec)};
  } else if (spec.small()) {
    ASSIGN_OR_RETURN(served, Compute(spec, is_cancelled));
  }
  if (served == nullptr) return Choice();
  const std::lock_guard inserting(mutex_);
  InvalidateChoices();
  return Choice{tables_.try_emplace(spec.name, std::move(served)).first->second};
}

absl::StatusOr<TableSource::Served> TableSource::Compute(const TableSpec& spec,
                                                         CancellationCheck is_cancelled) {
  const auto is_abandoned = [&] {
    if (!is_cancelled()) return false;
    const std::lock_guard lock(mutex_);
    return pending_[spec.name].waiter_count == 0;
  };
  // Pattern tables are computed one at a time, so that `may_compute` sees the memory of the last.
  if (!spec.complete()) {
    Lock lock(mutex_);
    pending_[spec.name].is_expected = true;
    while (is_computing_patterns_) {
      if (WaitOrCancel(lock, is_cancelled)) return absl::CancelledError("the caller left");
    }
    is_computing_patterns_ = true;
  }
  const absl::Cleanup end_computing = [&] {
    const std::lock_guard lock(mutex_);
    if (!spec.complete()) is_computing_patterns_ = false;
  };
  if (!hooks_.may_compute(spec)) return nullptr;
  try {
    return std::make_shared<const ServedTable>(hooks_.compute(spec, CancelBfsIf(is_abandoned)));
  } catch (const BfsCancelled&) {
    return absl::CancelledError("the caller left");
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

bool TableSource::WaitOrCancel(Lock& lock, CancellationCheck is_cancelled) {
  changed_.wait_for(lock, std::chrono::milliseconds(10));
  // In Python, the check takes the GIL.
  lock.unlock();
  const bool was_cancelled = is_cancelled();
  lock.lock();
  return was_cancelled;
}

void TableSource::InvalidateChoices() {
  choices_.clear();
  ++generation_;
}

void TableSource::BeginLoading(const std::string& name) {
  const std::lock_guard lock(mutex_);
  pending_[name].is_expected = true;
}

void TableSource::EndLoading(const std::string& name) {
  const std::lock_guard lock(mutex_);
  pending_.erase(name);
  changed_.notify_all();
}

void TableSource::Install(Table table) {
  const std::string name = table.spec.name;
  Served served = std::make_shared<const ServedTable>(std::move(table));
  const std::lock_guard lock(mutex_);
  std::swap(tables_[name], served);  // The old version is freed after the lock.
  InvalidateChoices();
}

void TableSource::DropComputed() {
  const std::lock_guard lock(mutex_);
  std::erase_if(tables_, [](const auto& entry) { return entry.second->table().version == 0; });
  InvalidateChoices();
}

std::vector<TableSource::Served> TableSource::All() const {
  const std::lock_guard lock(mutex_);
  std::vector<Served> all;
  all.reserve(tables_.size());
  for (const auto& [name, served] : tables_) all.push_back(served);
  return all;
}

std::vector<TableSource::Served> TableSource::Stored() const {
  std::vector<Served> stored = All();
  std::erase_if(stored, [](const Served& served) { return served->table().version == 0; });
  return stored;
}

}  // namespace tilebase
