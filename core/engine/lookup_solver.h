#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "core/base/cpu.h"
#include "core/engine/served_table.h"
#include "core/engine/solver.h"
#include "core/search/distance_bit.h"

namespace tilebase {

// Answers from a complete table, by always stepping to a neighbour that is one move closer.
template <class Index>
class LookupSolver : public Solver {
 public:
  LookupSolver(const Board& goal, const std::shared_ptr<const ServedTable>& served)
      : Solver(goal, served),
        distances_(served->table().bytes().data()),
        distance_bits_(served->distance_bits()),
        index_(served->layout<Index>()),
        frame_(Index::FrameFor(goal,
                               SymmetriesMatchingHoles(goal, served->table().spec.goal).front())) {
    for (int cell = 0; cell < goal.puzzle.cells(); ++cell) {
      Exits& exits = exits_[frame_.symmetry[cell]];
      HoleGraph::Of(goal.puzzle).ForEachMove(cell, [&](Move move, int neighbour) {
        exits.moves[exits.count] = move;
        exits.cells[exits.count++] = frame_.symmetry[neighbour];
      });
    }
  }

  Bounds Shortest(const Board& board, int max_moves, Budget& /*budget*/,
                  TextBuffer* path) const override {
    return WithBestInstructions([&] {
      Walk walk;
      const Bounds bounds = Start(board, max_moves, path, walk);
      if (walk.left > 0) WalkHome({&walk, 1});
      return bounds;
    });
  }

  void ShortestOfEach(std::span<const Problem> problems, int max_moves, Budget& /*budget*/,
                      Result* results) const override {
    WithBestInstructions([&] {
      constexpr size_t kSideBySide = 16;
      std::array<Walk, kSideBySide> walks;
      size_t count = 0;
      for (size_t i = 0; i < problems.size(); ++i) {
        results[i].bounds = Start(problems[i].board, max_moves, &results[i].best, walks[count]);
        count += static_cast<size_t>(walks[count].left > 0);
        if (count == kSideBySide || i + 1 == problems.size()) {
          WalkHome(std::span(walks).first(std::exchange(count, 0)));
        }
      }
    });
  }

  // Goes a move at a time, with the ways to each board that is that far along.
  std::optional<uint64_t> CountShortest(const Board& board, int distance,
                                        Budget& budget) const override {
    using Ways = std::pair<PackedBoard, uint64_t>;
    std::vector<Ways> layer = {{Index::Pack(board, frame_), 1}};
    std::vector<Ways> next;
    for (int left = distance; left > 0; --left) {
      constexpr size_t kWideLayer = 256;
      if (layer.size() > kWideLayer && budget.Exhausted()) return std::nullopt;
      next.clear();
      for (const auto& [at, ways] : layer) {
        ForEachCloser(at, left, [&, ways = ways](Move, PackedBoard closer) {
          next.emplace_back(closer, ways);
          return true;
        });
      }
      std::ranges::sort(next);
      layer.clear();
      for (const auto& [at, ways] : next) {
        if (layer.empty() || layer.back().first != at) layer.emplace_back(at, 0);
        layer.back().second += ways;
      }
    }
    return layer[0].second;
  }

  bool ForEachShortest(const Board& board, int distance, Budget& budget,
                       PathVisitor visit) const override {
    Path path(distance, 0);
    bool in_time = true;
    unsigned visited = 0;
    const auto visit_in_time = [&](const Path& solution) {
      if (++visited % 256 == 0) in_time = !budget.Exhausted();
      return in_time && visit(solution);
    };
    Finish(Index::Pack(board, frame_), distance, path, visit_in_time);
    return in_time;
  }

  Board BoardAt(size_t entry) const override {
    const int hole = static_cast<int>(entry / index_.groups());
    return Index::Unpack(index_.InGroup(index_.Group(entry % index_.groups()), hole), frame_);
  }

 private:
  // One bit cannot tell a move that leaves the distance as it is.
  static constexpr bool kReadsBits = !std::same_as<Index, RowSlideIndex>;

  // The moves from one of the table's cells. They are named and ordered as the caller sees the
  // board, because turning a board changes which solution is alphabetically first.
  struct Exits {
    uint8_t count;
    std::array<uint8_t, kKnightDirections> cells;
    std::array<Move, kKnightDirections> moves;
  };

  // One board on its way to the goal.
  struct Walk {
    PackedBoard at;
    int left;
    Move* next_move;
    std::array<uint32_t, kKnightDirections> neighbours;  // Their entries.
  };

  // Looks the distance up, and sets `walk` out to fill `path`. Its `left` is 0 if it need not go.
  Bounds Start(const Board& board, int max_moves, TextBuffer* path, Walk& walk) const {
    walk = {Index::Pack(board, frame_)};
    if (!index_.IsSolvable(walk.at)) return Bounds::Exactly(kInfinite);
    const int distance = distances_[index_.Entry(walk.at)];
    if (path != nullptr && distance <= max_moves) {
      path->clear();
      walk.left = distance;
      walk.next_move = path->Room(distance);
      path->EndAt(walk.next_move + distance);
    }
    return Bounds::Exactly(distance);
  }

  // The walks take turns, so that each one's reads arrive while the others step.
  void WalkHome(std::span<Walk> walks) const {
    for (size_t walking = walks.size(); walking > 0;) {
      for (Walk& walk : walks.first(walking)) FetchNeighbours(walk);
      for (size_t i = walking; i-- > 0;) {
        Walk& walk = walks[i];
        const int exit = std::countr_zero(CloserExits(walk));
        *walk.next_move++ = exits_[walk.at.hole].moves[exit];
        walk.at = index_.MoveHole(walk.at, exits_[walk.at.hole].cells[exit]);
        if (--walk.left == 0) walk = walks[--walking];
      }
    }
  }

  void FetchNeighbours(Walk& walk) const {
    const Exits& exits = exits_[walk.at.hole];
    for (int exit = 0; exit < exits.count; ++exit) {
      walk.neighbours[exit] = index_.Entry(index_.MoveHole(walk.at, exits.cells[exit]));
      kReadsBits ? __builtin_prefetch(&distance_bits_[walk.neighbours[exit] / 64])
                 : __builtin_prefetch(&distances_[walk.neighbours[exit]]);
    }
  }

  // A bit for each exit that leads closer, once the neighbours are fetched. It reads every slot,
  // used or not, which costs less than a loop of unforeseeable length.
  unsigned CloserExits(const Walk& walk) const {
    unsigned bits = 0;
#pragma GCC unroll 8
    for (int exit = 0; exit < kKnightDirections; ++exit) {
      const uint32_t entry = walk.neighbours[exit];
      bits |= static_cast<unsigned>(kReadsBits ? TestBit(distance_bits_, entry)
                                               : distances_[entry] < walk.left)
              << exit;
    }
    if (kReadsBits) bits ^= static_cast<unsigned>(DistanceBit(walk.left - 1)) - 1;
    return bits & LowBits(exits_[walk.at.hole].count);
  }

  // Calls `visit(move, board)` for each move that leads closer from `left` moves away, until that
  // returns false.
  template <class Visit>
  bool ForEachCloser(PackedBoard at, int left, Visit visit) const {
    Walk walk{at, left};
    FetchNeighbours(walk);
    const Exits& exits = exits_[at.hole];
    for (unsigned closer = CloserExits(walk); closer != 0; closer &= closer - 1) {
      const int exit = std::countr_zero(closer);
      if (!visit(exits.moves[exit], index_.MoveHole(at, exits.cells[exit]))) return false;
    }
    return true;
  }

  // Fills the last `left` moves of `path` in every shortest way, until `visit` has had enough.
  bool Finish(PackedBoard at, int left, Path& path, PathVisitor visit) const {
    if (left == 0) return visit(path);
    return ForEachCloser(at, left, [&](Move move, PackedBoard closer) {
      path[path.size() - left] = move;
      return Finish(closer, left - 1, path, visit);
    });
  }

  const uint8_t* distances_;
  const uint64_t* distance_bits_;
  const Index& index_;
  typename Index::Frame frame_;
  std::array<Exits, kKnightCells> exits_{};
};

}  // namespace tilebase
