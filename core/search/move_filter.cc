#include "core/search/move_filter.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <queue>
#include <span>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "core/base/seeded.h"
#include "core/puzzle/hole_graph.h"

namespace tilebase {
namespace {

constexpr size_t kLongestRun = 10;

// Runs are tried from the middle of a board on which any run within 4x4 fits.
constexpr int kSide = 7;
constexpr int kWidestRun = 4;

struct Trial {
  std::array<uint8_t, kLongestRun> run;
  uint8_t hole;
  // The rows and columns that the hole has been on, a bit each. A run can stand in for another
  // only if it stays within these, for then it is legal wherever the other is.
  uint8_t rows;
  uint8_t columns;
};

// A hash of where the run leaves each tile. The runs are the same in every program, and no two of
// their effects share one.
uint64_t EffectOf(std::span<const uint8_t> run, const HoleGraph& graph) {
  std::array<uint8_t, size_t{kSide} * kSide> tiles;
  std::iota(tiles.begin(), tiles.end(), 0);
  uint64_t effect = 0;
  int hole = kSide * kSide / 2;
  for (const int direction : run) {
    const int cell = graph.Neighbour(hole, direction);
    const int tile = tiles[hole] = tiles[cell];
    effect ^= SeededRandom::Mix(tile << 8 | cell) ^ SeededRandom::Mix(tile << 8 | hole);
    hole = cell;
  }
  return effect;
}

}  // namespace

MoveFilter::MoveFilter(int directions, std::vector<Sequence> rejected) : directions_(directions) {
  for (int direction = 0; direction < directions; ++direction) {
    rejected.push_back(
        {static_cast<uint8_t>(direction), static_cast<uint8_t>(directions - 1 - direction)});
  }
  // Aho-Corasick: a trie of the runs, whose missing edges then follow the longest suffix.
  constexpr State kMissing = UINT16_MAX;
  next_.assign(size_t{2} * directions, kMissing);
  std::fill_n(next_.begin(), directions, kRejected);
  for (const Sequence& run : rejected) {
    size_t state = kStart;
    for (size_t i = 0; i + 1 < run.size(); ++i) {
      const size_t edge = state * directions + run[i];
      if (next_[edge] == kMissing) {
        next_[edge] = next_.size() / directions;
        next_.resize(next_.size() + directions, kMissing);
      }
      state = next_[edge];
    }
    next_[state * directions + run.back()] = kRejected;
  }
  std::queue<std::pair<State, State>> with_suffix({{kStart, kStart}});
  for (; !with_suffix.empty(); with_suffix.pop()) {
    const auto [state, suffix] = with_suffix.front();
    for (int direction = 0; direction < directions; ++direction) {
      State& next = next_[state * directions + direction];
      const State by_suffix = state == kStart ? kStart : Next(suffix, direction);
      if (next == kMissing || by_suffix == kRejected) {
        next = by_suffix;
      } else if (next != kRejected) {
        with_suffix.emplace(next, by_suffix);
      }
    }
  }
}

const MoveFilter& MoveFilter::KeepingAll(Puzzle puzzle) {
  static const auto& tiles = *new MoveFilter(kTileDirections, {});
  static const auto& knights = *new MoveFilter(kKnightDirections, {});
  return puzzle.jumps() ? knights : tiles;
}

const MoveFilter& MoveFilter::KeepingFirst(Puzzle puzzle) {
  if (puzzle.jumps()) return KeepingAll(puzzle);
  static const auto& tiles = *new MoveFilter([] {
    const Puzzle field = Puzzle::Tiles(kSide, kSide);
    const HoleGraph& graph = HoleGraph::Of(field);
    constexpr uint8_t kMiddle = 1 << kSide / 2;
    std::vector<Trial> trials = {{{}, kSide * kSide / 2, kMiddle, kMiddle}};
    absl::flat_hash_map<uint64_t, absl::InlinedVector<std::pair<uint8_t, uint8_t>, 2>> reached;
    std::vector<Sequence> rejected;
    // Runs come up by length, then alphabetically, so the first with an effect is the one to keep.
    for (size_t length = 1; length <= kLongestRun; ++length) {
      const MoveFilter shorter(kTileDirections, rejected);
      for (const Trial& trial : std::exchange(trials, {})) {
        State state = kStart;
        for (const int direction : std::span(trial.run).first(length - 1))
          state = shorter.Next(state, direction);
        for (int direction = 0; direction < kTileDirections; ++direction) {
          const int cell = graph.Neighbour(trial.hole, direction);
          if (cell == HoleGraph::kOffBoard || shorter.Next(state, direction) == kRejected) continue;
          const uint8_t rows = trial.rows | 1 << cell / kSide;
          const uint8_t columns = trial.columns | 1 << cell % kSide;
          if (std::max(std::popcount(rows), std::popcount(columns)) > kWidestRun) continue;
          Trial longer{trial.run, static_cast<uint8_t>(cell), rows, columns};
          longer.run[length - 1] = direction;
          const std::span<const uint8_t> run(longer.run.data(), length);
          auto& earlier = reached[EffectOf(run, graph)];
          if (std::ranges::any_of(earlier, [&](std::pair<uint8_t, uint8_t> box) {
                return (box.first & ~rows) == 0 && (box.second & ~columns) == 0;
              })) {
            rejected.emplace_back(run.begin(), run.end());
          } else {
            earlier.emplace_back(rows, columns);
            trials.push_back(longer);
          }
        }
      }
    }
    return MoveFilter(kTileDirections, rejected);
  }());
  return tiles;
}

}  // namespace tilebase
