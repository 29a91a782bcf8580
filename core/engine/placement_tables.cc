#include "core/engine/placement_tables.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace tilebase {
namespace {

std::string KeyOf(const PlacementPattern& pattern) {
  std::string key(pattern.sample.used().begin(), pattern.sample.used().end());
  std::ranges::sort(key);
  key.append(pattern.goal.used().begin(), pattern.goal.used().end());
  absl::StrAppend(&key, pattern.goal.puzzle.key());
  return key;
}

}  // namespace

PlacementTables::Computed::Computed(const PlacementPattern& pattern, const LayerReport& report)
    : index(pattern.sample), words(PlacementIndex::TableWordsFor(pattern.sample)) {
  FillPlacementTable(index, pattern.sample, pattern.goal,
                     pattern.bytes <= kSmallBytes ? 1 : UsableCores(), report, words.data());
}

std::shared_ptr<PlacementTables::Computed> PlacementTables::Find(const PlacementPattern& pattern) {
  const std::string key = KeyOf(pattern);
  const std::lock_guard lock(mutex_);
  return cache_.Find(key);
}

std::shared_ptr<PlacementTables::Computed> PlacementTables::For(const PlacementPattern& pattern,
                                                                Budget& budget) {
  std::shared_ptr<Computed> computed = Find(pattern);
  if (computed != nullptr) return computed;
  const auto compute = [&](const LayerReport& report) {
    constexpr size_t kRouteBytes = size_t{128} << 10;  // At most, beside what the pattern counts.
    computed = std::make_shared<Computed>(pattern, report);
    const std::lock_guard lock(mutex_);
    cache_.Keep(KeyOf(pattern), computed, static_cast<size_t>(pattern.bytes) + kRouteBytes);
  };
  const auto compute_large = [&] {
    const std::lock_guard lock(computing_large_);
    computed = Find(pattern);
    if (computed != nullptr || budget.is_stopped()) return;
    try {
      compute(CancelBfsIf([&] { return budget.is_stopped(); }));
    } catch (const BfsCancelled&) {
      // `computed` stays null.
    }
  };
  if (pattern.bytes <= kSmallBytes) {
    compute({});
  } else {
    budget.RunBlocking(compute_large);
  }
  return computed;
}

}  // namespace tilebase
