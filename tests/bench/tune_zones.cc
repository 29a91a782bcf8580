// tune_zones SWAPS: improves kWatchOrder by hill climbing on seeded random goals and boards, and
// prints each better order. The cost is the mean square of a goal's nodes, so the worst goals
// count.

#include <cmath>
#include <iostream>
#include <random>
#include <string>

#include "absl/strings/str_join.h"
#include "core/search/ida_star.h"
#include "core/search/zone_choice.h"
#include "tests/support/boards.h"

namespace tilebase {
namespace {

double Cost(const WatchOrder& order) {
  constexpr int kGoals = 12;
  constexpr int kBoards = 400;
  std::mt19937 random(7);
  double squares = 0;
  for (int i = 0; i < kGoals; ++i) {
    const Board goal = Shuffled(StandardGoal(kKnights), random);
    const ZoneHeuristic heuristic(goal, WatchedZones(goal, ZoneStrength::kStrong, order));
    Budget budget;
    Path path;
    for (int board = 0; board < kBoards; ++board) {
      IdaStar(heuristic, Shuffled(goal, random), budget).Shortest(kInfinite, path);
    }
    squares += std::pow(static_cast<double>(budget.nodes) / kBoards, 2);
  }
  return std::sqrt(squares / kGoals);
}

void Tune(int swaps) {
  // Weaker tables watch the squares before these, which therefore stay.
  constexpr int kFixed = 11;
  std::mt19937 random(8);
  WatchOrder best = kWatchOrder;
  double least = Cost(best);
  for (int swap = 0; swap <= swaps; ++swap) {
    WatchOrder order = best;
    if (swap > 0) std::swap(order[kFixed + random() % 7], order[kFixed + 4 + random() % 10]);
    const double cost = order == best ? least : Cost(order);
    if (swap > 0 && cost >= least) continue;
    best = order;
    least = cost;
    std::cout << least << " nodes: " << absl::StrJoin(best, ", ") << std::endl;
  }
}

}  // namespace
}  // namespace tilebase

int main(int argc, char** argv) { tilebase::Tune(argc > 1 ? std::stoi(argv[1]) : 150); }
