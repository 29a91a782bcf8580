// tune_row_slides PATTERN...: chooses patterns for 4x4 row slides. Each round prints the nodes that
// each would leave beside those chosen so far, and chooses the best.

#include <iostream>
#include <list>
#include <random>
#include <string>

#include "core/search/ida_star.h"
#include "core/search/row_slide_layout.h"
#include "core/tables/compute.h"
#include "tests/support/boards.h"

namespace tilebase {
namespace {

using Views = std::vector<PlacementView>;

const Board& TheGoal() {
  static const Board goal = StandardGoal(kFifteenPuzzle.In(Metric::kMulti));
  return goal;
}

// Searches up to `most_moves`, and keeps the boards that need more.
uint64_t Search(const Views& views, int most_moves, std::vector<Board>& boards) {
  const FewRowSlides heuristic(TheGoal(), TheGoal(), views);
  Budget budget;
  ParallelFor(boards.size(), UsableCores(), [&](size_t i) {
    Path path;
    if (IdaStar(heuristic, boards[i], budget).Shortest(most_moves, path).proved())
      boards[i] = TheGoal();
  });
  std::erase(boards, TheGoal());
  return budget.nodes;
}

void Tune(const std::vector<std::string>& patterns) {
  std::list<Table> tables;
  std::list<RowSlideLayout> layouts;
  std::vector<Views> candidates;
  for (const std::string& pattern : patterns) {
    const Table& table =
        tables.emplace_back(ComputeTable({.goal = TheGoal(), .partitions = pattern}));
    candidates.push_back(
        layouts.emplace_back(TheGoal(), pattern).ViewsFor(TheGoal(), table.words.data()));
  }
  // Hard boards take most of the time. Their early passes tell as much as the last, with less luck.
  constexpr int kEasy = 32;
  constexpr int kEarly = 29;
  std::mt19937 random(1);
  std::vector<Board> boards(300);
  for (Board& board : boards) board = RandomSolvable(TheGoal(), random);
  Search(candidates[0], kEasy, boards);

  for (Views chosen; chosen.size() < PlacementView::kMost;) {
    std::pair<uint64_t, Views> best(UINT64_MAX, {});
    auto table = tables.begin();
    for (const Views& candidate : candidates) {
      Views views = chosen;
      views.insert(views.end(), candidate.begin(), candidate.end());
      const uint64_t nodes = Search(views, kEarly, boards);
      std::cout << views.size() << " views, with " << table->spec.partitions << " ("
                << (table->size >> 20) << " MiB): " << nodes << " nodes" << std::endl;
      if (nodes < best.first) best = {nodes, views};
      ++table;
    }
    chosen = best.second;
  }
}

}  // namespace
}  // namespace tilebase

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  tilebase::Tune({argv + 1, argv + argc});
}
