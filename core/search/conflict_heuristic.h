#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "core/puzzle/board.h"
#include "core/puzzle/hole_graph.h"
#include "core/search/branching.h"

namespace tilebase {

// Manhattan distance with linear conflict: a Heuristic for any rectangle, with no table.
class ConflictHeuristic {
 public:
  using Moves = HoleSteps<kTileDirections>;
  static constexpr int kWidth = 8;

  struct State {
    std::array<uint8_t, kMaxCells> homes;  // For each cell, its tile's home, as a Place.
    int estimate;
  };

  explicit ConflictHeuristic(const Board& goal);

  int Start(const Board& board, State& state) const;
  static int stages() { return 1; }
  static int Estimate(int /*stage*/, const State& state) { return state.estimate; }
  static bool IsGoal(const State& state) { return state.estimate == 0; }
  static auto Identity(const State& state) { return state.homes; }

  void Prepare(int /*stage*/, const State& parent, int hole, int next_hole, State& child) const {
    const Place home = parent.homes[next_hole];
    child = parent;
    child.homes[hole] = home;
    child.homes[next_hole] = kNowhere;
    // The tile keeps its order along the line that it slides in, and changes between two lines
    // across it. Only its home line, if it is one of them, can gain or lose a conflict.
    const int axis =
        Along(places_[hole], kRows) == Along(places_[next_hole], kRows) ? kColumns : kRows;
    const int home_line = Along(home, axis);
    const int was = std::abs(Along(places_[next_hole], axis) - home_line);
    const int now = std::abs(Along(places_[hole], axis) - home_line);
    child.estimate += now - was;
    if (was == 0 || now == 0) {
      child.estimate += Detours(child, axis, home_line) - Detours(parent, axis, home_line);
    }
  }

 private:
  // A row in the high nibble and a column in the low one. An axis is the shift that selects one.
  using Place = uint8_t;
  static constexpr int kRows = 4;
  static constexpr int kColumns = 0;
  static constexpr Place kNowhere = 0xFF;

  static int Along(Place place, int axis) { return place >> axis & 15; }

  // Two moves for each tile that must leave its home line to let the others there pass: all but
  // the longest increasing subsequence.
  int Detours(const State& state, int axis, int line) const {
    const int length = axis == kRows ? puzzle_.columns : puzzle_.rows;
    const int step = axis == kRows ? 1 : puzzle_.columns;
    const uint8_t* cell = &state.homes[axis == kRows ? line * puzzle_.columns : line];
    uint32_t pile_tops = 0;  // Patience sorting: a tile covers the least top above it, if any.
    int leavers = 0;
    for (int i = 0; i < length; ++i, cell += step) {
      const uint32_t tile = static_cast<uint32_t>(Along(*cell, axis) == line)
                            << Along(*cell, kRows - axis);
      const uint32_t above = pile_tops & -tile;
      leavers += static_cast<int>(above != 0);
      pile_tops ^= (above & -above) | tile;
    }
    return 2 * leavers;
  }

  Puzzle puzzle_;
  std::array<Place, kMaxCells> places_{};
  std::array<Place, kMaxCells> home_of_tile_{};
};

}  // namespace tilebase
