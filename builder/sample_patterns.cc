#include "builder/sample_patterns.h"

#include <algorithm>
#include <atomic>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "core/base/parallel.h"
#include "core/base/seeded.h"
#include "core/puzzle/rank.h"
#include "core/search/bounds.h"
#include "core/search/pattern_distance.h"
#include "core/search/row_slide_layout.h"

namespace tilebase {
namespace {

// A board on which the pattern's tiles are named by their homes, and the others are alike.
struct Placement {
  static constexpr uint8_t kOther = 0xFF;

  std::array<uint8_t, PatternIndex::kMaxBoardCells> homes;
  uint8_t hole;

  void MoveHole(int cell) {
    std::swap(homes[hole], homes[cell]);
    hole = cell;
  }
  auto key() const { return std::pair(homes, hole); }
};

Placement AtHome(const Board& goal, const Pattern& pattern) {
  Placement home{.hole = goal.hole};
  for (size_t cell = 0; cell < home.homes.size(); ++cell)
    home.homes[cell] = (pattern.homes >> cell & 1) != 0 ? cell : Placement::kOther;
  return home;
}

// A*, where moving another tile is free, and each move away from home is a detour of two. To bound
// its memory, it may give only a lower bound.
Bounds PlainDistance(Puzzle puzzle, const Placement& start, const Placement& home) {
  constexpr size_t kMostSeen = 50'000;
  const auto steps = [&](int from, int to) { return puzzle.StepsBetween(from, to); };
  int distance = 0;
  for (int cell = 0; cell < puzzle.cells(); ++cell)
    distance += start.homes[cell] == Placement::kOther ? 0 : steps(cell, start.homes[cell]);
  absl::flat_hash_set<decltype(start.key())> seen;
  for (std::vector<Placement> open = {start}, later;; distance += 2, open.swap(later)) {
    while (!open.empty()) {
      const Placement at = open.back();
      open.pop_back();
      if (at.key() == home.key()) return Bounds::Exactly(distance);
      if (seen.size() == kMostSeen) return {distance};
      if (!seen.insert(at.key()).second) continue;
      HoleGraph::Of(puzzle).ForEachMove(at.hole, [&](Move, int cell) {
        const int tile = at.homes[cell];
        const bool away = tile != Placement::kOther && steps(at.hole, tile) > steps(cell, tile);
        (away ? later : open).emplace_back(at).MoveHole(cell);
      });
    }
  }
}

PatternWalk WalkFrom(const Placement& placement, const Pattern& pattern) {
  PatternWalk walk{.pattern = &pattern, .hole = placement.hole};
  Permutation places = 0;
  for (size_t cell = 0; cell < placement.homes.size(); ++cell) {
    if (placement.homes[cell] == Placement::kOther) continue;
    const Permutation place = std::popcount(pattern.homes & LowBits(placement.homes[cell]));
    places |= place << 4 * std::popcount(walk.taken);
    walk.taken |= 1U << cell;
  }
  walk.order = RankPermutation(places, std::popcount(walk.taken)).rank;
  return walk;
}

// Along a random walk, each board must be one move farther than its nearest neighbour. The boards
// move by the rules alone, and are numbered afresh.
bool PlacementSamplesAgree(const Table& table) {
  constexpr int kSamples = 2000;
  const HoleGraph& graph = HoleGraph::Of(table.spec.goal.puzzle);
  const RowSlideLayout layout(table.spec.goal, table.spec.partitions);
  SeededRandom random(0, 0);
  for (const RowSlideLayout::Pattern& pattern : layout.patterns()) {
    const PlacementTable entries(pattern.index, &table.words[pattern.first_word]);
    const auto distance = [&](const Board& board) {
      return entries.DistanceOf(board.hole, pattern.index.PlacementOf(board));
    };
    Board board = pattern.home;
    for (int sample = 0; sample < kSamples; ++sample) {
      std::vector<Board> neighbours;
      int nearest = kInfinite;
      graph.ForEachMoveOn(board, [&](Move move) {
        graph.Play(neighbours.emplace_back(board), move);
        nearest = std::min(nearest, distance(neighbours.back()));
      });
      if (distance(board) != (board == pattern.home ? 0 : nearest + 1)) return false;
      board = neighbours[random.Below(neighbours.size())];
    }
  }
  return true;
}

}  // namespace

bool PatternSamplesAgree(const Table& table) {
  if (table.spec.of_placements()) return PlacementSamplesAgree(table);
  constexpr size_t kSamples = 24;
  constexpr int kMostMoves = 96;
  const Board& goal = table.spec.goal;
  const HoleGraph& graph = HoleGraph::Of(goal.puzzle);
  const PatternLayout layout(goal, table.spec.partitions);
  std::atomic<bool> agree = true;
  ParallelFor(layout.patterns.size() * kSamples, UsableCores(), [&](size_t sample) {
    const Pattern& pattern = layout.patterns[sample / kSamples];
    const Placement home = AtHome(goal, pattern);
    Placement placement = home;
    SeededRandom random(0, sample);
    for (size_t moves = (sample % kSamples + 1) * kMostMoves / kSamples; moves > 0;) {
      const int cell =
          graph.Neighbour(placement.hole, static_cast<int>(random.Below(kTileDirections)));
      if (cell == HoleGraph::kOffBoard) continue;
      moves -= static_cast<size_t>(placement.homes[cell] != Placement::kOther);
      placement.MoveHole(cell);
    }
    PatternWalk walk = WalkFrom(placement, pattern);
    MeasureWalks(goal.puzzle, table.words.data(), {&walk, 1});
    const Bounds plain = PlainDistance(goal.puzzle, placement, home);
    if (walk.distance < plain.lower || walk.distance > plain.upper) agree = false;
  });
  return agree;
}

}  // namespace tilebase
