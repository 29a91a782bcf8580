#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/bits.h"
#include "core/puzzle/hole_graph.h"

namespace tilebase {

// In a board that a PlacementIndex reads, a tile that it does not follow.
inline constexpr uint8_t kUnfollowed = kMaxCells;

// Numbers the ways to place a board's pieces, of which some are alike and some are not followed.
// Unlike a PatternIndex it knows the hole's very cell, so that every move counts. Pieces are
// numbered from 1. A placement is a slab, which is the cell of the tiles' hole, or 0 for knights;
// the set of other cells that the pieces take; and the dictionary rank of the pieces in reading
// order.
class PlacementIndex {
 public:
  // Within a slab.
  struct Placement {
    uint32_t set;
    uint32_t order;
  };

  // What one move does: `count` of the index's steps, `stride` apart. A slide along a row has none.
  struct Route {
    int16_t first;
    int8_t stride;
    uint8_t count;
  };
  struct Exit {
    uint32_t block;  // The slab at the other end.
    Route there;
    Route back;
  };

  // A piece moves, which changes the set, and the order by one of the index's shifts.
  struct Step {
    uint32_t set : 20;
    uint32_t shift : 12;  // 0 keeps the order.
  };

  // The memory of an index and its table, for boards with the pieces of `sample`. Infinite past the
  // index's limits.
  static double BytesFor(const Board& sample);
  static size_t TableWordsFor(const Board& sample);

  explicit PlacementIndex(const Board& sample);

  size_t slabs() const { return exits_.size(); }
  size_t sets() const { return sets_; }
  // A set's orders are padded to whole words.
  size_t words_per_set() const { return words_per_set_; }

  int SlabOf(const Board& board) const { return board.puzzle.jumps() ? 0 : board.hole; }
  Placement PlacementOf(const Board& board) const;
  // Within its slab.
  size_t BitOf(Placement at) const { return at.set * words_per_set_ * 64 + at.order; }

  std::span<const Exit> exits(size_t slab) const { return exits_[slab]; }
  Route RouteOfSlide(int hole, int next_hole) const { return routes_[hole * cells_ + next_hole]; }
  Route RouteOfJump(Move move) const { return routes_[static_cast<uint8_t>(move)]; }

  Step StepFrom(int step, uint32_t set) const { return steps_[step * sets_ + set]; }
  const uint16_t* Shifted(Step step) const { return &shifts_[size_t{step.shift} * orders_]; }

  Placement Follow(Route route, Placement at) const {
    for (int i = 0, number = route.first; i < route.count; ++i, number += route.stride) {
      const Step step = StepFrom(number, at.set);
      at = {step.set, Shifted(step)[at.order]};
    }
    return at;
  }

 private:
  using Row = std::vector<uint8_t>;

  uint32_t RankSet(const Row& places) const;
  uint32_t RankOrder(const Row& pieces) const;
  // Adds the step that takes whatever is on each place to `destination[place]`.
  void AddStep(const Row& destination, bool is_jump);
  uint32_t ShiftFor(int from, int to);
  void AddSlides(Puzzle puzzle);
  void AddJumps(const Board& sample);

  int cells_;
  Row pieces_;  // Those that are followed, in ascending order.
  size_t sets_;
  uint32_t orders_;
  size_t words_per_set_;
  std::vector<std::array<uint32_t, kMaxCells>> sets_below_;  // By piece and place: a binomial.
  std::vector<Step> steps_;
  std::vector<uint16_t> shifts_;
  std::vector<uint16_t>
      shift_numbers_;  // By the piece's number in reading order, before and after.
  std::vector<Route> routes_;
  std::vector<std::vector<Exit>> exits_;
};

}  // namespace tilebase
