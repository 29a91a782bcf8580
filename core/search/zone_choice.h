#pragma once

#include <array>
#include <cstdint>

#include "core/search/zone_heuristic.h"

// Which zones a ZoneHeuristic has.

namespace tilebase {

// The tables take about 0.1, 1, 20 and 40 MiB.
enum class ZoneStrength { kTiny, kQuick, kStrong, kStrongest };

using ZonesOfTables = std::array<Zones, ZoneHeuristic::kTables>;

// All the squares, the most telling first. tests/bench/tune_zones.cc finds such an order.
using WatchOrder = std::array<uint8_t, kKnightCells>;
extern const WatchOrder kWatchOrder;

// The first squares of `order` are zones of their own, as many as the strength has room for. The
// rest form one zone for each colour's home. The tables watch squares a quarter turn apart.
ZonesOfTables WatchedZones(const Board& goal, ZoneStrength strength, const WatchOrder& order);

// Those, or for the standard goal ones that are tuned to it.
ZonesOfTables ChooseZones(const Board& goal, ZoneStrength strength);

}  // namespace tilebase
