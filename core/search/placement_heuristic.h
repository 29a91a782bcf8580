#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/base/require.h"
#include "core/puzzle/symmetry.h"
#include "core/search/branching.h"
#include "core/search/placement_table.h"
#include "core/search/ways_home.h"

namespace tilebase {

// A placement table, and how a board of tiles looks to it.
struct PlacementView {
  static constexpr size_t kMost = 6;

  Board Apply(const Board& board) const {
    Board seen{board.puzzle, turn[board.hole]};
    for (int cell = 0; cell < board.puzzle.cells(); ++cell)
      seen.cells[turn[cell]] = piece_of_tile[board.cells[cell]];
    return seen;
  }

  PlacementTable table;
  Symmetry turn;
  std::array<uint8_t, kPieceValues> piece_of_tile;
};

// A Heuristic for row slides and for loose goals, where one move may serve several patterns or
// none, so that their distances do not add up. It is the greatest of a few placement tables, a
// stage each, and last of the tiles' ways home.
template <int kCells, class MovesOfPuzzle>
class PlacementHeuristic {
 public:
  using Moves = MovesOfPuzzle;
  static constexpr int kWidth = kCells <= 16 ? 32 : 8;
  static constexpr bool kLacksParity = true;
  static constexpr bool kPrunesRepeats = true;

  struct Placed {
    uint32_t set;
    uint16_t order;
    uint16_t distance;
  };
  struct State {
    std::array<uint8_t, kCells> tiles;  // Those that the goal does not name are alike.
    WaysHome::Sum ways;
    uint32_t entry;  // For the stage in hand to read.
    std::array<Placed, PlacementView::kMost> views;
  };

  // For boards with the tiles of `sample`.
  PlacementHeuristic(const Board& sample, const Board& goal, std::vector<PlacementView> views)
      : goal_(goal),
        ways_(sample, goal),
        views_(std::move(views)),
        last_stage_(static_cast<int>(views_.size())) {
    Require(goal.puzzle.cells() <= kCells && views_.size() <= PlacementView::kMost,
            "a State has too few cells or views");
  }

  int Start(const Board& board, State& state) const {
    state = {};
    for (int cell = 0; cell < board.puzzle.cells(); ++cell) {
      state.tiles[cell] = ways_.Labelled(board.cells[cell]);
      state.ways += ways_.Of(state.tiles[cell], cell);
    }
    int estimate = ways_.LeastMoves(state.ways);
    for (size_t i = 0; i < views_.size(); ++i) {
      const Board seen = views_[i].Apply(board);
      const PlacementIndex::Placement at = views_[i].table.index().PlacementOf(seen);
      const int distance = views_[i].table.DistanceOf(seen.hole, at);
      state.views[i] = {at.set, static_cast<uint16_t>(at.order), static_cast<uint16_t>(distance)};
      estimate = std::max(estimate, distance);
    }
    return estimate;
  }

  int stages() const { return last_stage_ + 1; }
  bool IsGoal(const State& state) const { return MeetsGoal(state.tiles.data(), goal_); }
  static const std::array<uint8_t, kCells>& Identity(const State& state) { return state.tiles; }

  void Prepare(int stage, const State& parent, int hole, int next_hole, State& child) const {
    if (stage == last_stage_) return SlideTiles(parent, hole, next_hole, child);
    const PlacementView& view = views_[stage];
    const PlacementIndex& index = view.table.index();
    const Placed was = parent.views[stage];
    const int slab = view.turn[next_hole];
    const PlacementIndex::Placement at =
        index.Follow(index.RouteOfSlide(view.turn[hole], slab), {was.set, was.order});
    child.views[stage] = {at.set, static_cast<uint16_t>(at.order), was.distance};
    view.table.Fetch(child.entry = view.table.EntryOf(slab, at));
  }

  int Estimate(int stage, State& child) const {
    if (stage == last_stage_) return ways_.LeastMoves(child.ways);
    uint16_t& distance = child.views[stage].distance;
    return distance = views_[stage].table.DistanceBeside(distance, child.entry);
  }

 private:
  void SlideTiles(const State& parent, int hole, int next_hole, State& child) const {
    const int columns = goal_.puzzle.columns;
    const int step =
        (std::abs(next_hole - hole) < columns ? 1 : columns) * (next_hole < hole ? -1 : 1);
    child.tiles = parent.tiles;
    WaysHome::Sum ways = parent.ways;
    for (int cell = hole; cell != next_hole; cell += step) {
      const uint8_t tile = child.tiles[cell] = parent.tiles[cell + step];
      ways += ways_.Of(tile, cell) - ways_.Of(tile, cell + step);
    }
    child.tiles[next_hole] = kHole;
    child.ways = ways;
  }

  Board goal_;
  WaysHome ways_;
  std::vector<PlacementView> views_;
  int last_stage_;
};

using FewRowSlides = PlacementHeuristic<16, RowSlides<10>>;
using ManyRowSlides = PlacementHeuristic<kMaxCells, RowSlides<2 * (kMaxSide - 1)>>;
using LooseSlides = PlacementHeuristic<kMaxCells, HoleSteps<kTileDirections>>;

}  // namespace tilebase
