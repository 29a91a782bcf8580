#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "core/search/branching.h"
#include "core/search/placement_table.h"

// Heuristics for knights on any board.

namespace tilebase {

// What both have in common. In `Prepare`, the next hole is the move.
class AnyKnights {
 public:
  using Moves = JumpsToAnyHole;
  static constexpr int kWidth = 1;
  static constexpr bool kPrunesRepeats = true;

  struct Squares {
    uint64_t knights;
    uint64_t holes;
    uint64_t black;
  };

  static int stages() { return 1; }
  static std::array<uint64_t, 2> Identity(const Squares& state) {
    return {state.knights, state.black};
  }
  bool IsGoal(const Squares& state) const { return Identity(state) == Identity(goal_); }

 protected:
  explicit AnyKnights(const Board& goal)
      : graph_(&HoleGraph::Of(goal.puzzle)), goal_(SquaresOf(goal)) {}

  static Squares SquaresOf(const Board& board) {
    const uint64_t black = SquaresWith(board, kBlack);
    return {black | SquaresWith(board, kWhite), SquaresWith(board, kHole), black};
  }

  // Returns the square left and the square reached.
  std::pair<int, int> Jump(int move, Squares& state) const {
    auto [from, to] = graph_->SquaresOf(static_cast<Move>(move));
    if ((state.holes >> from & 1) != 0) std::swap(from, to);
    const uint64_t both = uint64_t{1} << from | uint64_t{1} << to;
    state = {state.knights ^ both, state.holes ^ both,
             state.black ^ ((state.black & both) != 0 ? both : 0)};
    return {from, to};
  }

 private:
  const HoleGraph* graph_;
  Squares goal_;
};

// The exact distance, from a table of all the boards.
class KnightsByTable : public AnyKnights {
 public:
  struct State : Squares {
    PlacementIndex::Placement at;
    int distance;
  };

  KnightsByTable(const Board& goal, PlacementTable table) : AnyKnights(goal), table_(table) {}

  int Start(const Board& board, State& state) const {
    state = {SquaresOf(board), table_.index().PlacementOf(board)};
    return state.distance = table_.DistanceOf(0, state.at);
  }

  void Prepare(int /*stage*/, const State& parent, int /*last*/, int move, State& child) const {
    Jump(move, child = parent);
    child.at =
        table_.index().Follow(table_.index().RouteOfJump(static_cast<Move>(move)), parent.at);
  }

  int Estimate(int /*stage*/, State& child) const {
    return child.distance = table_.DistanceBeside(child.distance, table_.EntryOf(0, child.at));
  }

 private:
  PlacementTable table_;
};

// The jumps that the knights need if none is in another's way: the cheapest matching of knights to
// homes of their colour, by the Hungarian method. A move needs only its own knight matched again.
class KnightsByMatching : public AnyKnights {
 public:
  static constexpr int kSquares = kMaxKnightSide * kMaxKnightSide;

  // Knights and homes are numbered with the white ones first.
  struct State : Squares {
    int distance;
    std::array<uint8_t, kSquares> square_of_knight;
    std::array<uint8_t, kSquares> knight_of_home;
    std::array<int16_t, kSquares> knight_prices;
    std::array<int16_t, kSquares> home_prices;
  };

  explicit KnightsByMatching(const Board& goal);

  int Start(const Board& board, State& state) const;
  void Prepare(int stage, const State& parent, int last, int move, State& child) const;
  static int Estimate(int /*stage*/, const State& state) { return state.distance; }

 private:
  // Gives `knight` a home by the cheapest chain of displacements.
  void Match(int knight, State& state) const;
  int Total(const State& state) const;

  int whites_ = 0;
  int knights_ = 0;
  std::array<std::array<int16_t, kSquares>, kSquares> jumps_{};  // By square and home.
};

}  // namespace tilebase
