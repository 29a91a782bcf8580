#include "core/search/knight_heuristics.h"

#include <algorithm>
#include <vector>

namespace tilebase {
namespace {

constexpr uint8_t kNone = UINT8_MAX;
constexpr int16_t kOutOfReach = 4000;  // More than any matching that keeps within reach.

}  // namespace

KnightsByMatching::KnightsByMatching(const Board& goal) : AnyKnights(goal) {
  const HoleGraph& graph = HoleGraph::Of(goal.puzzle);
  for (auto& from_square : jumps_) from_square.fill(kOutOfReach);
  for (const uint8_t colour : {kWhite, kBlack}) {
    whites_ = knights_;
    for (int home = 0; home < goal.puzzle.cells(); ++home) {
      if (goal.cells[home] != colour) continue;
      jumps_[home][knights_] = 0;
      std::vector<int> reached = {home};
      for (size_t i = 0; i < reached.size(); ++i) {
        graph.ForEachMove(reached[i], [&](Move, int square) {
          if (goal.cells[square] == kMissing || jumps_[square][knights_] != kOutOfReach) return;
          jumps_[square][knights_] = static_cast<int16_t>(jumps_[reached[i]][knights_] + 1);
          reached.push_back(square);
        });
      }
      ++knights_;
    }
  }
}

int KnightsByMatching::Start(const Board& board, State& state) const {
  state = {SquaresOf(board)};
  state.knight_of_home.fill(kNone);
  int knight = 0;
  for (const uint8_t colour : {kWhite, kBlack}) {
    for (int square = 0; square < board.puzzle.cells(); ++square) {
      if (board.cells[square] != colour) continue;
      state.square_of_knight[knight] = square;
      Match(knight++, state);
    }
  }
  return state.distance = Total(state);
}

void KnightsByMatching::Prepare(int /*stage*/, const State& parent, int /*last*/, int move,
                                State& child) const {
  const auto [from, to] = Jump(move, child = parent);
  const auto knight = static_cast<uint8_t>(std::ranges::find(child.square_of_knight, from) -
                                           child.square_of_knight.begin());
  child.square_of_knight[knight] = to;
  *std::ranges::find(child.knight_of_home, knight) = kNone;
  Match(knight, child);
  child.distance = Total(child);
}

// Dijkstra's search over the homes, in costs that the prices keep from being negative.
void KnightsByMatching::Match(int knight, State& state) const {
  const int first = knight < whites_ ? 0 : whites_;
  const int end = knight < whites_ ? whites_ : knights_;
  std::array<int, kSquares> cost;
  std::array<uint8_t, kSquares> came_from;
  std::fill(&cost[first], cost.begin() + end, INT16_MAX);
  uint64_t settled = 0;
  int home = kNone;
  state.knight_prices[knight] = 0;
  for (int mover = knight, so_far = 0; mover != kNone; mover = state.knight_of_home[home]) {
    const auto& jumps = jumps_[state.square_of_knight[mover]];
    int cheapest = kNone;
    for (int next = first; next < end; ++next) {
      if ((settled >> next & 1) != 0) continue;
      const int through =
          so_far + jumps[next] - state.knight_prices[mover] - state.home_prices[next];
      if (through < cost[next]) {
        cost[next] = through;
        came_from[next] = static_cast<uint8_t>(home);
      }
      if (cheapest == kNone || cost[next] < cost[cheapest]) cheapest = next;
    }
    settled |= uint64_t{1} << (home = cheapest);
    so_far = cost[home];
  }
  state.knight_prices[knight] = static_cast<int16_t>(cost[home]);
  for (int other = first; other < end; ++other) {
    if ((settled >> other & 1) == 0 || other == home) continue;
    const int rise = cost[home] - cost[other];
    int16_t& price = state.knight_prices[state.knight_of_home[other]];
    price = static_cast<int16_t>(price + rise);
    state.home_prices[other] = static_cast<int16_t>(state.home_prices[other] - rise);
  }
  for (; home != kNone; home = came_from[home]) {
    state.knight_of_home[home] = came_from[home] == kNone ? static_cast<uint8_t>(knight)
                                                          : state.knight_of_home[came_from[home]];
  }
}

int KnightsByMatching::Total(const State& state) const {
  int total = 0;
  for (int home = 0; home < knights_; ++home)
    total += jumps_[state.square_of_knight[state.knight_of_home[home]]][home];
  return total;
}

}  // namespace tilebase
