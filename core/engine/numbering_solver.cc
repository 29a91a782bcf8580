#include "core/engine/numbering_solver.h"

#include <algorithm>

#include "core/puzzle/goal.h"
#include "core/puzzle/loose_goal.h"

namespace tilebase {

std::vector<Board> NumberingSolver::PlainGoalsFor(const Board& goal) {
  constexpr int kMostChoices = 720;
  Census met{};
  int choices = 1;
  for (const uint8_t piece : goal.used()) {
    if ((choices *= ++met[piece]) > kMostChoices) return {};
  }
  Puzzle puzzle = goal.puzzle;
  puzzle.pieces = Pieces::kNumbered;
  std::vector<Board> goals;
  for (int cell = 0; cell < puzzle.cells(); ++cell) {
    if (goal.cells[cell] == (met[kHole] > 0 ? kHole : kAnything))
      goals.push_back(OrderedTiles(puzzle, cell));
  }
  return goals;
}

std::vector<NumberingSolver::Entrant> NumberingSolver::EntrantsFor(const Board& board) const {
  std::vector<Entrant> entrants;
  ForEachNumbering(board, goal(), [&](const Numbering& numbering) {
    const auto has_hole = [&](const Goal& plain) {
      return plain.board().hole == numbering.goal_hole;
    };
    entrants.push_back({numbering.board, &std::ranges::find_if(plain_, has_hole)->solver()});
  });
  return entrants;
}

// The bound rises for all together, so none is searched deeper than the winner needs.
Bounds NumberingSolver::Shortest(const Board& board, int max_moves, Budget& budget,
                                 TextBuffer* path) const {
  std::vector<Entrant> entrants = EntrantsFor(board);
  if (entrants.empty()) return Bounds::Exactly(kInfinite);
  for (TextBuffer moves;;) {
    const int bound = std::ranges::min_element(entrants, {}, &Entrant::lower_bound)->lower_bound;
    if (bound > max_moves) return {bound};
    std::optional<Path> first;
    for (Entrant& entrant : entrants) {
      if (entrant.lower_bound > bound) continue;
      // Short searches never look at the budget themselves.
      if (entrants.size() > 1 && bound > 0 && budget.Exhausted()) return {bound};
      const Bounds bounds = entrant.solver->Shortest(entrant.board, bound, budget, &moves);
      entrant.lower_bound = bounds.lower;
      if (bounds.lower > bound) continue;
      if (!bounds.proved()) return {bound};
      if (path == nullptr) return bounds;
      if (!first || moves.view() < *first) first = moves.view();
    }
    if (!first) continue;
    path->clear();
    *path += *first;
    return Bounds::Exactly(bound);
  }
}

std::optional<std::vector<NumberingSolver::Entrant>> NumberingSolver::Winners(
    const Board& board, int distance, Budget& budget) const {
  std::vector<Entrant> winners;
  for (const Entrant& entrant : EntrantsFor(board)) {
    const Bounds bounds = entrant.solver->Shortest(entrant.board, distance, budget, nullptr);
    if (bounds.lower > distance) continue;
    if (!bounds.proved()) return std::nullopt;
    winners.push_back(entrant);
  }
  return winners;
}

std::optional<uint64_t> NumberingSolver::CountShortest(const Board& board, int distance,
                                                       Budget& budget) const {
  const std::optional<std::vector<Entrant>> winners = Winners(board, distance, budget);
  if (!winners) return std::nullopt;
  uint64_t total = 0;
  for (const Entrant& winner : *winners) {
    const std::optional<uint64_t> count =
        winner.solver->CountShortest(winner.board, distance, budget);
    if (!count) return std::nullopt;
    total = std::min(total + *count, kTooManyToCount);
  }
  return total;
}

// No caller wants more than one past kMaxListedSolutions, so that many of each are enough to merge.
bool NumberingSolver::ForEachShortest(const Board& board, int distance, Budget& budget,
                                      PathVisitor visit) const {
  const std::optional<std::vector<Entrant>> winners = Winners(board, distance, budget);
  if (!winners) return false;
  std::vector<Path> paths;
  for (const Entrant& winner : *winners) {
    const auto keep = [&, end = paths.size() + kMaxListedSolutions + 1](const Path& path) {
      paths.push_back(path);
      return paths.size() < end;
    };
    if (!winner.solver->ForEachShortest(winner.board, distance, budget, keep)) return false;
    std::ranges::sort(paths);
    paths.resize(std::min(paths.size(), kMaxListedSolutions + 1));
  }
  for (const Path& path : paths) {
    if (!visit(path)) break;
  }
  return true;
}

}  // namespace tilebase
