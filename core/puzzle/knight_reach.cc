#include "core/puzzle/knight_reach.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <string>
#include <vector>

#include "core/base/bits.h"
#include "core/puzzle/hole_graph.h"

namespace tilebase {
namespace {

using Squares = uint64_t;  // A bit for each.

constexpr Squares Only(int square) { return Squares{1} << square; }
constexpr Squares First(Squares squares) { return squares & -squares; }

template <class Visit>
void ForEachSquare(Squares squares, Visit visit) {
  ForEachBit({&squares, 1}, [&](size_t square) { visit(static_cast<int>(square)); });
}

class Graph {
 public:
  explicit Graph(const Board& board) {
    const Squares present = ~SquaresWith(board, kMissing);
    HoleGraph::Of(board.puzzle).ForEachJump(present, present, [&](Move, int from, int to) {
      beside_[from] |= Only(to);
    });
  }

  Squares Beside(Squares squares) const {
    Squares beside = 0;
    ForEachSquare(squares, [&](int square) { beside |= beside_[square]; });
    return beside;
  }

  // All that `from` leads to by jumps that stay `within`.
  Squares Flood(Squares from, Squares within) const {
    for (Squares fresh = from; fresh != 0; from |= fresh) fresh = Beside(fresh) & within & ~from;
    return from;
  }

  bool IsRing(Squares connected) const {
    bool is_ring = true;
    ForEachSquare(connected,
                  [&](int square) { is_ring &= std::popcount(beside_[square] & connected) == 2; });
    return is_ring;
  }

 private:
  std::array<Squares, 64> beside_{};
};

// A connected part of the board, with at least one hole.
class Island {
 public:
  Island(const Graph& graph, Squares squares, int holes)
      : graph_(graph), squares_(squares), holes_(holes) {
    ForEachSquare(squares, [&](int square) {
      first_branch_[square] = static_cast<int>(branches_.size());
      for (Squares rest = squares & ~Only(square); rest != 0; rest &= ~branches_.back())
        branches_.push_back(graph.Flood(First(rest), rest));
      end_branch_[square] = static_cast<int>(branches_.size());
    });
    leaders_.resize(branches_.size() * (holes + 1));
    std::iota(leaders_.begin(), leaders_.end(), 0);
    ForEachSquare(squares, [&](int square) {
      for (int branch = first_branch_[square]; branch < end_branch_[square]; ++branch) {
        const int most = std::min(holes, std::popcount(branches_[branch]));
        for (int there = std::max(1, holes - RoomBeside(branch)); there <= most; ++there)
          JoinStands(square, branch, there);
      }
    });
  }

  // How many knights of each colour each part holds, which no jump changes.
  std::vector<std::pair<int, uint8_t>> Parts(const Board& board) {
    const Squares holes = SquaresWith(board, kHole) & squares_;
    std::vector<std::pair<int, uint8_t>> parts;
    ForEachSquare(squares_ & ~holes, [&](int square) {
      const int branch = BranchTowards(square, holes);
      parts.emplace_back(Leader(branch, std::popcount(branches_[branch] & holes)),
                         board.cells[square]);
    });
    std::ranges::sort(parts);
    return parts;
  }

  // With two holes, a knight can step off any ring that has a way out.
  std::vector<Squares> ClosedRings() const {
    if (holes_ > 1) return graph_.IsRing(squares_) ? std::vector{squares_} : std::vector<Squares>();
    std::vector<Squares> blocks;
    ForEachSquare(squares_, [&](int square) {
      for (int branch = first_branch_[square]; branch < end_branch_[square]; ++branch) {
        const Squares edge = Only(square) | First(graph_.Beside(Only(square)) & branches_[branch]);
        if (std::ranges::any_of(blocks, [&](Squares block) { return (edge & ~block) == 0; }))
          continue;
        Squares& block = blocks.emplace_back(squares_);  // What no one square cuts off from it.
        ForEachSquare(squares_,
                      [&](int cut) { block &= Only(cut) | branches_[BranchTowards(cut, edge)]; });
      }
    });
    std::erase_if(blocks, [&](Squares block) { return !graph_.IsRing(block); });
    return blocks;
  }

  // The colours round a ring. A hole from outside would push off the knight where it enters.
  std::string ColoursRound(Squares ring, const Board& board) const {
    const Squares holes = SquaresWith(board, kHole) & squares_;
    const Squares skipped = (holes & ring) != 0 ? holes : graph_.Beside(graph_.Flood(holes, ~ring));
    std::string colours;
    for (Squares at = First(ring); at != 0; at = First(graph_.Beside(at) & (ring &= ~at))) {
      if ((at & skipped) == 0) colours += static_cast<char>(board.cells[std::countr_zero(at)]);
    }
    return colours;
  }

 private:
  int BranchTowards(int square, Squares targets) const {
    int branch = first_branch_[square];
    while ((branches_[branch] & targets) == 0) ++branch;
    return branch;
  }
  // The squares of its square's other branches.
  int RoomBeside(int branch) const {
    return std::popcount(squares_) - 1 - std::popcount(branches_[branch]);
  }

  // A knight's stand is a branch of its square, and the number of holes there, at least one. That
  // is all that matters to where it can go: it can step aside while the other holes change places.
  int Leader(int branch, int holes) {
    int stand = branch * (holes_ + 1) + holes;
    while (leaders_[stand] != stand) stand = leaders_[stand] = leaders_[leaders_[stand]];
    return stand;
  }

  // Joins a stand with those that describe the same knight, as it is or after a jump.
  void JoinStands(int square, int branch, int there) {
    const auto join = [&](int other, int least, int most) {
      for (int holes = std::max(least, 1); holes <= most; ++holes)
        leaders_[Leader(other, holes)] = Leader(branch, there);
    };
    const int elsewhere = holes_ - there;
    for (int other = first_branch_[square]; other < end_branch_[square]; ++other) {
      const int size = std::popcount(branches_[other]);
      if (other != branch)
        join(other, elsewhere - (RoomBeside(branch) - size), std::min(elsewhere, size));
    }
    ForEachSquare(graph_.Beside(Only(square)) & branches_[branch], [&](int next) {
      const int back = BranchTowards(next, Only(square));
      const int shared = std::popcount(branches_[back] & branches_[branch]);
      join(back, holes_ - std::min(there - 1, RoomBeside(back)),
           holes_ - std::max(0, there - 1 - shared));
    });
  }

  const Graph& graph_;
  const Squares squares_;
  const int holes_;
  // For each square in turn, the pieces that the island falls into without it.
  std::vector<Squares> branches_;
  std::array<int, 64> first_branch_{};
  std::array<int, 64> end_branch_{};
  std::vector<int> leaders_;  // Of the stands, as disjoint sets.
};

}  // namespace

bool KnightsCanReach(const Board& board, const Board& goal) {
  const Graph graph(board);
  const Squares holes = SquaresWith(board, kHole);
  const Squares goal_holes = SquaresWith(goal, kHole);
  const Squares differing =
      (holes ^ goal_holes) | (SquaresWith(board, kBlack) ^ SquaresWith(goal, kBlack));
  for (Squares rest = differing, squares = 0; rest != 0; rest &= ~squares) {
    squares = graph.Flood(First(rest), ~Squares{0});
    const int count = std::popcount(holes & squares);
    if (count == 0 || count != std::popcount(goal_holes & squares)) return false;
    Island island(graph, squares, count);
    if (island.Parts(board) != island.Parts(goal)) return false;
    for (const Squares ring : island.ClosedRings()) {
      const std::string colours = island.ColoursRound(ring, board);
      if ((colours + colours).find(island.ColoursRound(ring, goal)) == std::string::npos)
        return false;
    }
  }
  return true;
}

}  // namespace tilebase
