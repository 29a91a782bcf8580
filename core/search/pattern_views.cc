#include "core/search/pattern_views.h"

#include <algorithm>
#include <bit>

#include "absl/container/flat_hash_map.h"
#include "core/puzzle/rank.h"

namespace tilebase {

PatternWalk PatternView::WalkFrom(const Board& board) const {
  const int cells = board.puzzle.cells();
  std::array<int8_t, PatternIndex::kMaxBoardCells> turned{};
  for (int cell = 0; cell < cells; ++cell) turned[turn[cell]] = place_of[board.cells[cell]];
  uint32_t taken = 0;
  Permutation places = 0;
  int tiles = 0;
  for (int cell = 0; cell < cells; ++cell) {
    if (turned[cell] == kNotInView) continue;
    taken |= 1U << cell;
    places |= static_cast<Permutation>(turned[cell]) << 4 * tiles++;
  }
  return {&stored, taken, RankPermutation(places, tiles).rank, turn[board.hole]};
}

PatternViews::PatternViews(const Board& goal, const Board& table_goal,
                           const PatternLayout& layout) {
  std::vector<Symmetry> symmetries = SymmetriesMatchingHoles(goal, table_goal);
  while (symmetries.size() > 2) symmetries.pop_back();
  absl::flat_hash_map<uint32_t, int> view_of_cells;
  for (const Partition& partition : layout.partitions) {
    for (const Symmetry& symmetry : symmetries) {
      std::vector<int>& sum = sums.emplace_back();
      for (const auto& [stored, turn] : partition) {
        PatternView view = {stored};
        view.place_of.fill(PatternView::kNotInView);
        uint32_t cells = 0;
        for (int cell = 0; cell < goal.puzzle.cells(); ++cell) {
          const int home = view.turn[cell] = turn[symmetry[cell]];
          if ((stored.homes >> home & 1) == 0) continue;
          cells |= 1U << cell;
          view.place_of[goal.cells[cell]] =
              static_cast<int8_t>(std::popcount(stored.homes & LowBits(home)));
        }
        const auto [known, is_new] = view_of_cells.try_emplace(cells, views.size());
        if (is_new) views.push_back(view);
        sum.push_back(known->second);
      }
    }
  }
}

}  // namespace tilebase
