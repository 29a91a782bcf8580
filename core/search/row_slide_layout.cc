#include "core/search/row_slide_layout.h"

#include "core/puzzle/pattern_layout.h"

namespace tilebase {
namespace {

std::vector<Board> HomesOf(const Board& goal, std::string_view drawings) {
  std::vector<Board> homes;
  for (const std::string& drawing : DrawingsFor(goal, drawings)) {
    Board& home = homes.emplace_back(goal);
    for (int cell = 0; cell < goal.puzzle.cells(); ++cell)
      home.cells[cell] = cell == goal.hole      ? kHole
                         : drawing[cell] == '-' ? kUnfollowed
                                                : drawing[cell] - 'a' + 1;
  }
  return homes;
}

}  // namespace

RowSlideLayout::RowSlideLayout(const Board& goal, std::string_view drawings) {
  size_t words = 0;
  for (const Board& home : HomesOf(goal, drawings)) {
    patterns_.push_back({home, PlacementIndex(home), words});
    words += PlacementIndex::TableWordsFor(home);
  }
}

size_t RowSlideLayout::WordsFor(const Board& goal, std::string_view drawings) {
  size_t words = 0;
  for (const Board& home : HomesOf(goal, drawings)) words += PlacementIndex::TableWordsFor(home);
  return words;
}

std::vector<PlacementView> RowSlideLayout::ViewsFor(const Board& goal,
                                                    const uint64_t* words) const {
  std::vector<PlacementView> views;
  for (const Pattern& pattern : patterns_) {
    for (const Symmetry& turn : SymmetriesMatchingHoles(goal, pattern.home)) {
      PlacementView& view =
          views.emplace_back(PlacementView{{pattern.index, words + pattern.first_word}, turn});
      for (int cell = 0; cell < goal.puzzle.cells(); ++cell)
        view.piece_of_tile[goal.cells[cell]] = pattern.home.cells[turn[cell]];
    }
  }
  return views;
}

}  // namespace tilebase
