#include "core/search/zone_choice.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

#include "core/puzzle/goal.h"

namespace tilebase {
namespace {

// Simulated annealing on the bound's shortfall chose these for the standard goal, a letter a zone.
// That goal turned half round is itself with the colours swapped, so each serves turned as well.
ZonesOfTables StandardZones(ZoneStrength strength) {
  constexpr std::array<std::string_view, 2> kQuick = {"aaabacadaefcagachcijkclch",
                                                      "abcbdebfgbeheibeejebkleel"};
  constexpr std::array<std::string_view, 2> kStrong = {"abcdefcgchijckcflfmnofpfq",
                                                       "aaabacdeaafghiajklmnoopqr"};
  ZonesOfTables tables;
  for (size_t table = 0; table < tables.size(); ++table) {
    std::ranges::transform((strength >= ZoneStrength::kStrong ? kStrong : kQuick)[table % 2],
                           tables[table].begin(), [](char letter) { return letter - 'a'; });
    if (table >= 2) std::ranges::reverse(tables[table]);
  }
  return tables;
}

Zones Watching(const Board& goal, const WatchOrder& order, size_t most_tallies) {
  const auto colour = [&](int cell) { return goal.cells[cell] == kBlack ? 1 : 0; };
  std::array<size_t, 2> home_sizes{};
  for (const int cell : order) ++home_sizes[colour(cell)];
  Zones zones;
  uint8_t count = 0;
  // A KnightSpace leaves the larger home out of its tally.
  for (; count < kKnightCells; ++count) {
    --home_sizes[colour(order[count])];
    if ((std::ranges::min(home_sizes) + 1) << (count + 1) > most_tallies) break;
    zones[order[count]] = count;
  }
  std::array<std::optional<uint8_t>, 2> homes;
  for (const int cell : std::span(order).subspan(count)) {
    std::optional<uint8_t>& home = homes[colour(cell)];
    if (!home) home = count++;
    zones[cell] = *home;
  }
  return zones;
}

}  // namespace

const WatchOrder kWatchOrder = {0,  2,  7, 9,  10, 11, 12, 17, 18, 20, 21, 1, 8,
                                13, 22, 4, 19, 3,  5,  6,  14, 15, 16, 23, 24};

ZonesOfTables WatchedZones(const Board& goal, ZoneStrength strength, const WatchOrder& order) {
  constexpr std::array<size_t, 4> kMostTallies = {size_t{5} << 8, size_t{1} << 14, size_t{3} << 17,
                                                  size_t{6} << 17};
  ZonesOfTables tables;
  WatchOrder turned = order;
  for (Zones& zones : tables) {
    zones = Watching(goal, turned, kMostTallies[static_cast<int>(strength)]);
    for (uint8_t& cell : turned) cell = cell % 5 * 5 + 4 - cell / 5;
  }
  return tables;
}

ZonesOfTables ChooseZones(const Board& goal, ZoneStrength strength) {
  return goal == StandardGoal(kKnights) ? StandardZones(strength)
                                        : WatchedZones(goal, strength, kWatchOrder);
}

}  // namespace tilebase
