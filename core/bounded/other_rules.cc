#include "core/bounded/other_rules.h"

#include "core/bounded/construct.h"
#include "core/bounded/find_moves.h"
#include "core/bounded/knight_beam.h"
#include "core/puzzle/goal.h"
#include "core/puzzle/loose_goal.h"

namespace tilebase {
namespace {

// The moves of `board` that make these single slides, as far as they need to go.
Path UntilGoal(Board board, const Board& goal, const Path& slides) {
  const HoleGraph& graph = HoleGraph::Of(board.puzzle.In(Metric::kSingle));
  Path path;
  while (!MeetsGoal(board, goal)) graph.Play(board, (path += slides[path.size()]).back());
  return board.puzzle.slides_rows() ? JoinIntoRowSlides(path) : path;
}

}  // namespace

void FindMovesUnderOtherRules(const Board& board, const Board& goal, int effort, Budget& budget,
                              std::optional<Path>& best) {
  const auto offer = [&](Path path) {
    if (!best || path.size() < best->size()) best = std::move(path);
  };
  if (board.puzzle.jumps()) {
    // A knight board costs many times what a tile board does.
    if (std::optional<Path> path = KnightBeam(board, goal, WidthAt(effort) / 16 + 16, budget))
      offer(*path);
    return;
  }
  auto [plain, goal_hole] = NearNumbering(board, goal);
  plain.puzzle = plain.puzzle.In(Metric::kSingle);
  const Board plain_goal = OrderedTiles(plain.puzzle, goal_hole);
  std::optional<Path> slides;
  FindMoves(plain, plain_goal, effort, budget, slides);
  if (slides) offer(UntilGoal(board, goal, *slides));
  // It finishes the top rows first, which may be all that the goal asks.
  if (goal.puzzle.loose()) offer(UntilGoal(board, goal, Construct(plain, plain_goal)));
}

}  // namespace tilebase
