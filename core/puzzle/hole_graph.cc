#include "core/puzzle/hole_graph.h"

#include <optional>
#include <span>

#include "absl/base/call_once.h"

namespace tilebase {
namespace {

struct Step {
  int down;
  int right;
};

constexpr std::array<Step, kTileDirections> kSlides = {{{1, 0}, {0, -1}, {0, 1}, {-1, 0}}};
// By file, then by rank; ranks count upwards from the bottom row.
constexpr std::array<Step, kKnightDirections> kJumps = {
    {{1, -2}, {-1, -2}, {2, -1}, {-2, -1}, {2, 1}, {-2, 1}, {1, 2}, {-1, 2}}};

}  // namespace

Path JoinIntoRowSlides(std::string_view slides) {
  Path joined;
  for (size_t i = 0; i < slides.size(); ++i) {
    if (i == 0 || slides[i] != slides[i - 1]) joined += RowSlide(DirectionOfSlide(slides[i]), 0);
    ++joined.back();
  }
  return joined;
}

const HoleGraph& HoleGraph::Of(Puzzle puzzle) {
  struct Slot {
    absl::once_flag once;
    std::optional<HoleGraph> graph;
  };
  static std::array<std::array<Slot, kMaxCells + 1>, 4> slots;
  Slot& slot =
      slots[static_cast<int>(puzzle.motion)][(puzzle.rows - 1) * kMaxSide + puzzle.columns];
  absl::call_once(slot.once, [&] { slot.graph = HoleGraph(puzzle); });
  return *slot.graph;
}

HoleGraph::HoleGraph(Puzzle puzzle) : puzzle_(puzzle) {
  for (int cell = 0; cell < puzzle.cells(); ++cell) {
    for (int direction = 0; direction < directions(); ++direction) {
      const Step step = puzzle.jumps() ? kJumps[direction] : kSlides[direction];
      const int row = cell / puzzle.columns + step.down;
      const int column = cell % puzzle.columns + step.right;
      const bool inside = row >= 0 && row < puzzle.rows && column >= 0 && column < puzzle.columns;
      neighbours_[cell][direction] =
          static_cast<int16_t>(inside ? row * puzzle.columns + column : kOffBoard);
    }
  }
}

int HoleGraph::CellMoved(const Board& board, Move move) const {
  if (puzzle_.motion == Motion::kSlide) return Neighbour(board.hole, DirectionOfSlide(move));
  if (puzzle_.motion == Motion::kJump) return move;
  if (puzzle_.slides_rows()) {
    const int step = Neighbour(board.hole, DirectionOfRowSlide(move)) - board.hole;
    return board.hole + step * TilesOfRowSlide(move);
  }
  const auto [upper, lower] = SquaresOf(move);
  return board.cells[upper] == kHole ? lower : upper;
}

void HoleGraph::PlayOther(Board& board, Move move) const {
  if (puzzle_.slides_rows()) {
    for (int tile = 0; tile < TilesOfRowSlide(move); ++tile)
      board.MoveHole(Neighbour(board.hole, DirectionOfRowSlide(move)));
    return;
  }
  const int from = CellMoved(board, move);
  if (puzzle_.has_any_holes()) board.hole = SquaresOf(move).first + SquaresOf(move).second - from;
  board.MoveHole(from);
}

}  // namespace tilebase
