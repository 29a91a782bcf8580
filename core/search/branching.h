#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/puzzle/hole_graph.h"
#include "core/search/move_filter.h"

// The moves that a search tries from a node, for each Motion. `ForEach(state, arrival, add)` calls
// `add(next_arrival, is_legal)` for at most `kMost` moves, in alphabetical order.

namespace tilebase {

// Which shortest solutions a pass must not prune.
enum class Keep { kAll, kFirst };

// How a node was reached. A root has only its hole, and MoveFilter::kStart.
struct Arrival {
  MoveFilter::State filter;
  uint8_t hole;
  uint8_t direction;
};

// One hole steps to a neighbour.
template <int kDirections>
class HoleSteps {
 public:
  static constexpr int kMost = kDirections;

  HoleSteps(Puzzle puzzle, Keep keep)
      : graph_(HoleGraph::Of(puzzle)),
        filter_(keep == Keep::kAll ? MoveFilter::KeepingAll(puzzle)
                                   : MoveFilter::KeepingFirst(puzzle)) {}

  template <class State, class Add>
  void ForEach(const State& /*state*/, const Arrival at, Add add) const {
#pragma GCC unroll 8
    for (int direction = 0; direction < kDirections; ++direction) {
      const int hole = graph_.Neighbour(at.hole, direction);
      const MoveFilter::State filter = filter_.Next(at.filter, direction);
      add({filter, static_cast<uint8_t>(hole), static_cast<uint8_t>(direction)},
          (hole != HoleGraph::kOffBoard) & (filter != MoveFilter::kRejected));
    }
  }

  Move MoveOf(Arrival from, Arrival to) const { return graph_.MoveOf(from.hole, to.direction); }

 private:
  const HoleGraph& graph_;
  const MoveFilter& filter_;
};

// A shortest solution slides a row and a column by turns. The filter is the line to slide next, and
// the direction is the move.
template <int kMostMoves>
class RowSlides {
 public:
  static constexpr int kMost = kMostMoves;

  RowSlides(Puzzle puzzle, Keep /*keep*/) : exits_(puzzle.cells()) {
    for (int cell = 0; cell < puzzle.cells(); ++cell) {
      HoleGraph::Of(puzzle).ForEachMove(cell, [&](Move move, int hole) {
        const bool along_row = cell / puzzle.columns == hole / puzzle.columns;
        for (const MoveFilter::State filter : {MoveFilter::kStart, along_row ? kRow : kColumn}) {
          Exits& exits = exits_[cell][filter - MoveFilter::kStart];
          exits.arrivals[exits.count++] = {along_row ? kColumn : kRow, static_cast<uint8_t>(hole),
                                           static_cast<uint8_t>(move)};
        }
      });
    }
  }

  template <class State, class Add>
  void ForEach(const State& /*state*/, const Arrival at, Add add) const {
    const Exits& exits = exits_[at.hole][at.filter - MoveFilter::kStart];
    for (int i = 0; i < exits.count; ++i) add(exits.arrivals[i], true);
  }

  static Move MoveOf(Arrival /*from*/, Arrival to) { return static_cast<Move>(to.direction); }

 private:
  static constexpr MoveFilter::State kRow = MoveFilter::kStart + 1;
  static constexpr MoveFilter::State kColumn = MoveFilter::kStart + 2;

  struct Exits {
    int count;
    std::array<Arrival, kMost> arrivals;
  };

  std::vector<std::array<Exits, 3>> exits_;
};

// Any knight jumps into any hole. A State has `knights` and `holes`, a bit for each square. The
// arrival's hole is the move, and its direction is the square that the knight left.
class JumpsToAnyHole {
 public:
  static constexpr int kMost = 168;  // The pairs of squares a jump apart, on 8x8.

  JumpsToAnyHole(Puzzle puzzle, Keep keep)
      : graph_(HoleGraph::Of(puzzle)), puzzle_(puzzle), keep_(keep) {}

  template <class State, class Add>
  void ForEach(const State& state, const Arrival at, Add add) const {
    const bool is_root = at.filter == MoveFilter::kStart;
    const auto [upper, lower] = graph_.SquaresOf(static_cast<Move>(at.hole));
    const uint64_t touched = is_root ? 0 : uint64_t{1} << upper | uint64_t{1} << lower;
    graph_.ForEachJump(state.knights, state.holes, [&](Move move, int from, int to) {
      const uint64_t shared = touched & (uint64_t{1} << from | uint64_t{1} << to);
      // Two jumps that share no square can go in either order, so only the alphabetical one is
      // kept.
      const bool is_out_of_order =
          keep_ == Keep::kFirst && shared == 0 && NameOf(from) < NameOf(at.direction);
      add({kMoved, static_cast<uint8_t>(move), static_cast<uint8_t>(from)},
          is_root || (shared != touched && !is_out_of_order));
    });
  }

  static Move MoveOf(Arrival /*from*/, Arrival to) { return static_cast<Move>(to.hole); }

 private:
  static constexpr MoveFilter::State kMoved = MoveFilter::kStart + 1;

  std::pair<int, int> NameOf(int square) const { return {square % puzzle_.columns, -square}; }

  const HoleGraph& graph_;
  Puzzle puzzle_;
  Keep keep_;
};

}  // namespace tilebase
