#include "core/bounded/construct.h"

#include <algorithm>
#include <bitset>
#include <vector>

#include "core/base/require.h"
#include "core/bounded/tile_paths.h"

namespace tilebase {
namespace {

using Cells = std::bitset<kMaxCells>;

Cells Only(int cell) { return Cells().set(cell); }

// Puts tiles in place for good, towards a goal whose hole is on the last cell.
class Builder {
 public:
  Builder(const Board& board, const Board& goal) : goal_(goal), walker_{board} {}

  void PlaceOne(int home) {
    Bring({goal_.cells[home], Only(home)}, {}, ~Cells());
    fixed_.set(home);
  }

  // The last two of a line cannot go in one after the other. They are gathered in the three lines
  // from theirs, which lie `step` cells apart, and placed together.
  void PlaceTwo(int first, int last, int step, int lines) {
    Cells corner;
    for (int line = 0; line < std::min(lines, 3); ++line)
      corner.set(first + line * step).set(last + line * step);
    Bring({goal_.cells[first], Only(last)}, {}, ~Cells());
    fixed_.set(last);
    Bring({goal_.cells[last], corner}, {}, ~Cells());
    fixed_.reset(last);
    Bring({goal_.cells[first], Only(first)}, {goal_.cells[last], Only(last)}, corner);
    fixed_.set(first).set(last);
  }

  Walker& walker() { return walker_; }

 private:
  struct Errand {
    int tile = kHole;  // Or none.
    Cells targets = ~Cells();
  };

  // By a breadth-first search over where the hole and the tiles are. They stay within `range`.
  void Bring(const Errand& first, const Errand& second, const Cells& range) {
    struct State {
      uint8_t hole, first, second;
      Move move;
      uint32_t parent;
    };
    const int cells = goal_.puzzle.cells();
    const auto cell_of = CellsOfTiles(walker_.board);
    const bool has_second = second.tile != kHole;
    std::vector<State> states = {{cell_of[kHole], cell_of[first.tile], cell_of[second.tile]}};
    std::vector<bool> seen(static_cast<size_t>(cells) * cells * (has_second ? cells : 1));
    uint32_t at = 0;
    for (; !first.targets[states[at].first] || !second.targets[states[at].second]; ++at) {
      const State state = states[at];
      HoleGraph::Of(goal_.puzzle).ForEachMove(state.hole, [&](Move move, int cell) {
        const auto after = [&](uint8_t tile) { return tile == cell ? state.hole : tile; };
        const State next = {static_cast<uint8_t>(cell), after(state.first),
                            has_second ? after(state.second) : uint8_t{0}, move, at};
        const size_t key = (next.second * cells + next.first) * cells + cell;
        if (fixed_[cell] || !range[next.first] || !range[next.second] || seen[key]) return;
        seen[key] = true;
        states.push_back(next);
      });
      Require(at + 1 < states.size(), "a tile of a solvable board cannot be placed");
    }
    Path moves;
    for (; at > 0; at = states[at].parent) moves += states[at].move;
    std::ranges::reverse(moves);
    walker_.Play(moves);
  }

  const Board& goal_;
  Walker walker_;
  Cells fixed_;
};

}  // namespace

Path Construct(const Board& board, const Board& goal) {
  const int rows = goal.puzzle.rows;
  const int columns = goal.puzzle.columns;
  Walker from_goal{goal};
  from_goal.TakeHoleTo(goal.puzzle.cells() - 1);
  Builder builder(board, from_goal.board);
  for (int row = 0; row < rows - 2; ++row) {
    const int last = (row + 1) * columns - 1;
    for (int cell = row * columns; cell < last - 1; ++cell) builder.PlaceOne(cell);
    builder.PlaceTwo(last - 1, last, columns, rows - row);
  }
  for (int column = 0; column < columns - 1; ++column) {
    const int top = (rows - 2) * columns + column;
    builder.PlaceTwo(top, top + columns, 1, columns - column);
  }
  Walker& walker = builder.walker();
  walker.TakeHoleTo(from_goal.board.hole);
  walker.Play(Undoing(from_goal.path));
  return walker.path;
}

}  // namespace tilebase
