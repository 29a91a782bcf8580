#include "core/search/placement_choice.h"

#include <algorithm>

#include "core/puzzle/loose_goal.h"
#include "core/puzzle/placement_index.h"

namespace tilebase {
namespace {

using Tiles = std::vector<uint8_t>;

PlacementPattern PatternOf(const Tiles& followed, const Board& board, const Board& goal) {
  PlacementPattern pattern{.sample = board, .goal = goal};
  pattern.piece_of_tile.fill(kUnfollowed);
  pattern.piece_of_tile[kHole] = kHole;
  pattern.piece_of_tile[kAnything] = kAnything;
  for (size_t i = 0; i < followed.size(); ++i) pattern.piece_of_tile[followed[i]] = i + 1;
  for (int cell = 0; cell < goal.puzzle.cells(); ++cell) {
    pattern.sample.cells[cell] = pattern.piece_of_tile[board.cells[cell]];
    pattern.goal.cells[cell] = pattern.piece_of_tile[goal.cells[cell]];
  }
  pattern.bytes = PlacementIndex::BytesFor(pattern.sample);
  return pattern;
}

PlacementPattern ExactPattern(Tiles named, const Board& board, const Board& goal) {
  // If the goal names every kind of tile, the commonest stand wherever the others do not.
  const Census held = CensusOf(board);
  int named_tiles = 0;
  for (const uint8_t tile : named) named_tiles += held[tile];
  if (named_tiles == goal.puzzle.cells() - 1)
    named.erase(std::ranges::max_element(named, {}, [&](uint8_t tile) { return held[tile]; }));
  return PatternOf(named, board, goal);
}

}  // namespace

PlacementChoice ChoosePlacements(const Board& board, const Board& goal, double bytes_if_exact,
                                 double bytes_of_each) {
  constexpr size_t kMostPatterns = 3;
  Tiles named;
  for (const uint8_t tile : goal.used()) {
    if (tile != kHole && tile != kAnything && std::ranges::count(named, tile) == 0)
      named.push_back(tile);
  }
  const PlacementPattern exact =
      goal.puzzle.jumps() ? PlacementPattern{{}, goal, goal, PlacementIndex::BytesFor(goal)}
                          : ExactPattern(named, board, goal);
  if (exact.bytes <= bytes_if_exact) return {{exact}, true, true};
  if (goal.puzzle.jumps()) return {};

  // Each takes the next tiles in reading order, and fills up from the start.
  PlacementChoice choice{.follows_all = true};
  size_t next = 0;
  while (next < named.size() && choice.patterns.size() < kMostPatterns) {
    Tiles followed;
    do {
      followed.push_back(named[(next + followed.size()) % named.size()]);
    } while (followed.size() <= named.size() &&
             PatternOf(followed, board, goal).bytes <= bytes_of_each);
    followed.pop_back();
    next += std::max<size_t>(followed.size(), 1);
    choice.follows_all &= !followed.empty();
    if (!followed.empty()) choice.patterns.push_back(PatternOf(followed, board, goal));
  }
  choice.follows_all &= next >= named.size();
  return choice;
}

}  // namespace tilebase
