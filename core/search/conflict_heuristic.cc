#include "core/search/conflict_heuristic.h"

namespace tilebase {

ConflictHeuristic::ConflictHeuristic(const Board& goal) : puzzle_(goal.puzzle) {
  for (int cell = 0; cell < puzzle_.cells(); ++cell) {
    places_[cell] = cell / puzzle_.columns << kRows | cell % puzzle_.columns;
    home_of_tile_[goal.cells[cell]] = places_[cell];
  }
  home_of_tile_[kHole] = kNowhere;
}

int ConflictHeuristic::Start(const Board& board, State& state) const {
  state = {};
  for (int cell = 0; cell < puzzle_.cells(); ++cell) {
    state.homes[cell] = home_of_tile_[board.cells[cell]];
    if (cell == board.hole) continue;
    for (const int axis : {kRows, kColumns}) {
      state.estimate += std::abs(Along(state.homes[cell], axis) - Along(places_[cell], axis));
    }
  }
  for (int row = 0; row < puzzle_.rows; ++row) state.estimate += Detours(state, kRows, row);
  for (int column = 0; column < puzzle_.columns; ++column) {
    state.estimate += Detours(state, kColumns, column);
  }
  return state.estimate;
}

}  // namespace tilebase
