#include "core/bounded/knight_beam.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "core/search/knight_heuristics.h"

namespace tilebase {
namespace {

// The moves to the nearest board that the beam comes to.
Path Approach(const KnightsByMatching& matching, const Board& board, size_t width, Budget& budget) {
  constexpr size_t kMostLayersWithNoGain = 40;
  using State = KnightsByMatching::State;
  struct Candidate {
    int distance;
    uint32_t parent;
    Move move;
  };
  std::vector<State> layer(1);
  int nearest = matching.Start(board, layer[0]);
  absl::flat_hash_set<std::array<uint64_t, 2>> seen = {KnightsByMatching::Identity(layer[0])};
  std::vector<std::vector<Candidate>> kept;  // How each board of each layer was reached.
  State child;
  size_t last_gain = 0;
  while (nearest > 0 && kept.size() < last_gain + kMostLayersWithNoGain) {
    std::vector<Candidate> candidates;
    for (uint32_t parent = 0; parent < layer.size(); ++parent) {
      if (parent % 64 == 0 && budget.Exhausted()) return {};
      HoleGraph::Of(board.puzzle)
          .ForEachJump(layer[parent].knights, layer[parent].holes, [&](Move move, int, int) {
            matching.Prepare(0, layer[parent], 0, move, child);
            candidates.push_back({child.distance, parent, move});
          });
    }
    std::ranges::stable_sort(candidates, {}, &Candidate::distance);
    std::vector<State> next;
    kept.emplace_back();
    for (auto one = candidates.begin(); one != candidates.end() && next.size() < width; ++one) {
      matching.Prepare(0, layer[one->parent], 0, one->move, child);
      if (!seen.insert(KnightsByMatching::Identity(child)).second) continue;
      next.push_back(child);
      kept.back().push_back(*one);
    }
    if (next.empty()) break;
    layer = std::move(next);
    if (layer[0].distance < nearest)
      std::tie(nearest, last_gain) = std::pair(layer[0].distance, kept.size());
  }
  Path path(last_gain, 0);
  for (size_t depth = last_gain, at = 0; depth-- > 0; at = kept[depth][at].parent)
    path[depth] = kept[depth][at].move;
  return path;
}

}  // namespace

// The last knights often need others to make way, which only a wider beam sees.
std::optional<Path> KnightBeam(Board board, const Board& goal, size_t width, Budget& budget) {
  constexpr size_t kWidestAfterStall = 1500;
  const KnightsByMatching matching(goal);
  Path path;
  while (true) {
    const Path more = Approach(matching, board, width, budget);
    for (const Move move : more) HoleGraph::Of(board.puzzle).Play(board, move);
    path += more;
    if (board == goal) return path;
    if (budget.Exhausted() || (width >= kWidestAfterStall && more.empty())) return std::nullopt;
    width = std::max(width, std::min(4 * width, kWidestAfterStall));
  }
}

}  // namespace tilebase
