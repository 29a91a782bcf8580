#include "core/bounded/find_moves.h"

#include <algorithm>
#include <array>

#include "core/bounded/beam.h"
#include "core/bounded/construct.h"
#include "core/bounded/other_rules.h"
#include "core/bounded/tile_paths.h"
#include "core/search/bounds.h"

namespace tilebase {
namespace {

constexpr std::array<size_t, kMaxEffort + 1> kWidths = {32,    100,    300,    900,     2'500,
                                                        7'000, 20'000, 55'000, 155'000, 450'000};

// The way back from the goal often goes better or worse than the way there. Once a beam is wide for
// its board, trying both at half the width gains more than the whole width would.
bool TriesBothWays(Puzzle puzzle, size_t width) {
  return width >> std::min(puzzle.cells() / 4, 17) > 0;
}

size_t WidthOfEach(Puzzle puzzle, int effort) {
  return kWidths[effort] / (TriesBothWays(puzzle, kWidths[effort]) ? 2 : 1);
}

int NearestMisplaced(const Board& board, const Board& goal) {
  std::pair nearest(kInfinite, int{board.hole});
  for (int cell = 0; cell < board.puzzle.cells(); ++cell) {
    if (board.cells[cell] == goal.cells[cell] || cell == board.hole || cell == goal.hole) continue;
    nearest = std::min(nearest, {board.puzzle.StepsBetween(cell, board.hole), cell});
  }
  return nearest.second;
}

// A beam stalls where the last misplaced tiles lie far from the hole, since every move towards them
// looks bad. Taking the holes of both the board and the goal there brings them within its sight.
std::optional<Path> Descend(const Board& board, const Board& goal, size_t width, int max_moves,
                            Budget& budget) {
  constexpr int kMostStalls = 8;
  constexpr size_t kWidthAfterStall = 64;
  Walker ahead{board};
  Walker behind{goal};
  for (int stalls = 0; ahead.board != behind.board; ++stalls) {
    const int moves_left = max_moves - static_cast<int>(ahead.path.size() + behind.path.size());
    if (stalls > kMostStalls) {
      ahead.Play(Construct(ahead.board, behind.board));
      break;
    }
    Beam beam(Evaluation::Trained(), ahead.board, behind.board, width, moves_left);
    while (beam.Advance(budget)) continue;
    ahead.Play(beam.PathTo(beam.nearest()));
    if (ahead.board == behind.board) break;
    if ((beam.size() == 0 && max_moves != kInfinite) || budget.Exhausted()) return std::nullopt;
    const int trouble = NearestMisplaced(ahead.board, behind.board);
    ahead.TakeHoleTo(trouble);
    behind.TakeHoleTo(trouble);
    width = std::max(width / 4, kWidthAfterStall << stalls / 2);
  }
  ahead.Play(Undoing(behind.path));
  if (std::ssize(ahead.path) > max_moves) return std::nullopt;
  return ahead.path;
}

}  // namespace

size_t WidthAt(int effort) { return kWidths[effort]; }

size_t BytesToFindMoves(Puzzle puzzle, int effort) {
  // Any board's Manhattan distance is under two thirds of this; a beam that stalls begins anew.
  const int deepest = puzzle.cells() * (puzzle.rows + puzzle.columns) * 3 / 4 + 200;
  return WidthOfEach(puzzle, effort) * Beam::BytesPerWidth(puzzle, deepest);
}

void FindMoves(const Board& board, const Board& goal, int effort, Budget& budget,
               std::optional<Path>& best) {
  if (board.puzzle.has_other_rules())
    return FindMovesUnderOtherRules(board, goal, effort, budget, best);
  const auto shorter = [&](const Board& from, const Board& to) {
    return Descend(from, to, WidthOfEach(board.puzzle, effort),
                   best ? static_cast<int>(best->size()) - 2 : kInfinite, budget);
  };
  if (std::optional<Path> there = shorter(board, goal)) best = std::move(there);
  if (!TriesBothWays(board.puzzle, kWidths[effort]) || budget.Exhausted()) return;
  if (const std::optional<Path> back = shorter(goal, board)) best = Undoing(*back);
}

}  // namespace tilebase
