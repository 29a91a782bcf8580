#include "core/engine/knight_tables.h"

#include <array>
#include <limits>

#include "core/puzzle/goal.h"

namespace tilebase {
namespace {

// The nodes that cost about as much as the next tables, which for the strongest is mostly memory.
int64_t NodesUntilStronger(const Board& goal, ZoneStrength strength) {
  constexpr int64_t kNever = std::numeric_limits<int64_t>::max();
  const std::array<int64_t, 4> nodes = {
      10'000, 300'000, goal == StandardGoal(kKnights) ? kNever : 4'000'000, kNever};
  return nodes[static_cast<int>(strength)];
}

}  // namespace

KnightTables::Tables::Tables(const Board& goal, ZoneStrength of)
    : strength(of),
      heuristic(goal, ChooseZones(goal, of), of == ZoneStrength::kTiny ? 1 : UsableCores()),
      nodes_until_stronger(NodesUntilStronger(goal, of)) {}

void KnightTables::Tables::Charge(uint64_t nodes) {
  // Stronger tables would not speed up a search this short.
  constexpr uint64_t kNodesOfShortSearch = 500;
  if (nodes > kNodesOfShortSearch) nodes_until_stronger -= static_cast<int64_t>(nodes);
}

std::shared_ptr<KnightTables::Tables> KnightTables::For(const Board& goal, Budget& budget) {
  const uint32_t key = ZoneHeuristic::Pack(goal);
  std::shared_ptr<Tables> tables = Find(key);
  if (tables != nullptr && tables->nodes_until_stronger > 0) return tables;
  // The standard goal is sure to be asked for again.
  const ZoneStrength first =
      goal == StandardGoal(kKnights) ? ZoneStrength::kQuick : ZoneStrength::kTiny;
  const ZoneStrength due =
      tables == nullptr ? first : static_cast<ZoneStrength>(static_cast<int>(tables->strength) + 1);
  const auto compute = [&] { Keep(key, tables = std::make_shared<Tables>(goal, due)); };
  const auto compute_large = [&] {
    const std::lock_guard lock(computing_large_);
    if (std::shared_ptr<Tables> now = Find(key); now != nullptr && now->strength >= due) {
      tables = std::move(now);
    } else if (!budget.is_stopped()) {
      compute();
    }
  };
  if (due < ZoneStrength::kStrong) {
    compute();
  } else {
    budget.RunBlocking(compute_large);
  }
  return tables;
}

std::shared_ptr<KnightTables::Tables> KnightTables::Find(uint32_t goal) {
  const std::lock_guard lock(mutex_);
  return cache_.Find(goal);
}

void KnightTables::Keep(uint32_t goal, const std::shared_ptr<Tables>& tables) {
  const std::lock_guard lock(mutex_);
  const std::shared_ptr<Tables> kept = cache_.Find(goal);
  if (kept == nullptr || kept->strength < tables->strength)
    cache_.Keep(goal, tables, tables->heuristic.bytes());
}

}  // namespace tilebase
