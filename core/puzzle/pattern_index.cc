#include "core/puzzle/pattern_index.h"

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <tuple>

#include "core/base/require.h"
#include "core/puzzle/hole_graph.h"
#include "core/puzzle/rank.h"

namespace tilebase {

OrderShift::OrderShift(int tiles, int from, int to, std::vector<uint32_t>& storage) {
  const uint32_t later = Factorial(tiles - 1 - std::max(from, to));
  window_ = Factorial(tiles - std::min(from, to)) / later;
  by_later_ = Reciprocal(later);
  by_window_and_later_ = Reciprocal(uint64_t{later} * window_);
  constexpr int kMostTilesWithResults = 7;
  const uint32_t results = tiles <= kMostTilesWithResults ? Factorial(tiles) : 0;
  storage.resize(window_ + results);
  change_ = storage.data();
  for (uint32_t digits = 0; digits < window_; ++digits) {
    const uint32_t order = digits * later;
    storage[digits] =
        RankPermutation(MoveItem(UnrankPermutation(order, tiles), from, to), tiles).rank - order;
  }
  for (uint32_t order = 0; order < results; ++order) storage[window_ + order] = (*this)(order);
  if (results > 0) results_ = &storage[window_];
}

const PatternIndex& PatternIndex::Of(Puzzle puzzle, int tiles) {
  static std::mutex mutex;
  static auto& indexes = *new std::map<std::tuple<int, int, int>, std::unique_ptr<PatternIndex>>;
  const std::lock_guard lock(mutex);
  std::unique_ptr<PatternIndex>& index = indexes[{puzzle.rows, puzzle.columns, tiles}];
  if (index == nullptr) index.reset(new PatternIndex(puzzle, tiles));
  return *index;
}

PatternIndex::PatternIndex(Puzzle puzzle, int tiles)
    : orders_(Factorial(tiles)),
      steps_{puzzle.columns, -1, 1, -puzzle.columns},
      blocks_of_(Binomial(puzzle.cells(), tiles)),
      shifts_(tiles * kShiftsPerPlace) {
  Require(puzzle.cells() <= kMaxBoardCells && Factorial(tiles) <= UINT32_MAX,
          "a pattern has at most 25 cells and 12 tiles");
  for (int cell = 0; cell < puzzle.cells(); ++cell) {
    for (int direction = 0; direction < kTileDirections; ++direction) {
      if (HoleGraph::Of(puzzle).Neighbour(cell, direction) != HoleGraph::kOffBoard)
        may_step_[direction] |= 1U << cell;
    }
  }
  for (int from = 0; from < tiles; ++from) {
    for (int to = 0; to < tiles; ++to) {
      if (from != to && std::abs(from - to) < puzzle.columns) {
        shifts_[from * kShiftsPerPlace + to] =
            OrderShift(tiles, from, to, shift_tables_.emplace_back());
      }
    }
  }
  for (uint32_t set = 0, taken = LowBits(tiles); set < blocks_of_.size();
       ++set, taken = NextCombination(taken)) {
    const uint32_t high = taken >> kCellsPerWord;
    if (blocks_.empty() || high != blocks_.back().taken >> kCellsPerWord) sets_before_[high] = set;
    low_ranks_[taken & LowBits(kCellsPerWord)] = set - sets_before_[high];
    AddBlocks(set, taken, LowBits(puzzle.cells()) & ~taken);
  }
}

void PatternIndex::AddBlocks(size_t set, uint32_t taken, uint32_t open) {
  const uint64_t first = blocks_.size();
  Require(first <= UINT64_MAX >> kFirstBlockShift, "a block's number has 25 bits");
  auto& words = blocks_of_[set];
  words.fill(first << kFirstBlockShift);
  while (open != 0) {
    uint32_t region = 0;
    for (uint32_t reached = open & -open; reached != region;) {
      region = reached;
      for (int direction = 0; direction < kTileDirections; ++direction)
        reached |= Beside(reached, direction) & open;
    }
    const uint64_t number = blocks_.size() - first;
    Require(number <= LowBits(kRegionBits), "a region's number has 3 bits");
    for (uint32_t cells = number == 0 ? 0 : region; cells != 0; cells &= cells - 1) {
      const int cell = std::countr_zero(cells);
      words[cell / kCellsPerWord] |= number << kRegionBits * (cell % kCellsPerWord);
    }
    blocks_.push_back({taken, region});
    open &= ~region;
  }
}

}  // namespace tilebase
