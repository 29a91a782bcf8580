#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <vector>

#include "core/base/cpu.h"
#include "core/base/page_array.h"
#include "core/puzzle/hole_graph.h"
#include "core/search/branching.h"
#include "core/search/budget.h"
#include "core/search/transpositions.h"

namespace tilebase {

// A lower bound on the moves to a goal, updated move by move. It has the parity of the true
// distance, unless it has `kLacksParity`. It takes `stages()` steps. In each, `Prepare` works on a
// child's state, and `Estimate` gives a bound; a child that one stage rules out never reaches the
// next. A heuristic whose tables outgrow the cache may have a `Batch`: `Prepare` adds lookups to
// it, and `LookUp` makes them all together. `Identity` tells all boards apart, and with
// `kPrunesRepeats` a board that comes up again is pruned.
template <class H>
concept Heuristic =
    requires(const H& heuristic, const Board& board, typename H::State& state, int n) {
      typename H::Moves;                          // From branching.h.
      { H::kWidth } -> std::convertible_to<int>;  // How many nodes to expand together.
      { heuristic.Start(board, state) } -> std::same_as<int>;
      { heuristic.stages() } -> std::same_as<int>;
      { heuristic.Estimate(/*stage=*/n, state) } -> std::same_as<int>;
      { heuristic.IsGoal(state) } -> std::same_as<bool>;
      { H::Identity(state) } -> std::equality_comparable;
    };

template <Heuristic H>
using IdentityOf = std::remove_cvref_t<decltype(H::Identity(typename H::State()))>;

// One bounded depth-first pass of IDA*. It expands a handful of nodes of one depth together, so
// that their cache misses overlap and pruning needs no branch. Nodes of each depth still come up in
// alphabetical order.
template <Heuristic H>
class Descent {
 public:
  struct Node {
    typename H::State state;
    uint32_t parent;
    Arrival arrival;
  };

  Descent(const H& heuristic, Puzzle puzzle, Keep keep, Budget& budget)
      : heuristic_(heuristic),
        moves_(puzzle, keep),
        pass_(keep == Keep::kAll ? 0 : NewTranspositionPass()),
        budget_(budget) {}

  // Calls `visit(node, path)` for each node `depth` moves below `root` that may lie on a solution
  // of `bound` moves, until that returns false. Asks `abandon()` every so often. Returns false if
  // it was abandoned or ran out of budget.
  template <class Visit, class Abandon>
  bool Run(const Node& root, int bound, int depth, Visit visit, Abandon abandon) const {
    thread_local Stack stack;
    stack.Reserve(depth);
    if constexpr (kPrunesRepeats) stack.transpositions.Join(pass_);
    return WithBestInstructions([&, &stack = stack] {
      constexpr uint32_t kNodesBetweenPolls = 2048;
      stack.nodes[0] = root;
      stack.live[0] = 0;
      stack.levels[0] = {0, 1, 1};
      uint32_t expanded = 0;
      for (int at = 0; at >= 0;) {
        Level& level = stack.levels[at];
        if (level.next == level.end) {
          --at;
        } else if (at == depth) {
          const uint32_t node = stack.live[level.next++];
          if (!visit(stack.nodes[node], PathTo(stack, node, depth))) break;
        } else {
          const uint32_t count = std::min<uint32_t>(H::kWidth, level.end - level.next);
          ++at;
          stack.levels[at] = Expand(stack, level, count, bound - at);
          level.next += count;
          if ((expanded += count) < kNodesBetweenPolls) continue;
          budget_.nodes += std::exchange(expanded, 0);
          if (budget_.Exhausted() || abandon()) return false;
        }
      }
      budget_.nodes += expanded;
      return true;
    });
  }

 private:
  static constexpr bool kPrunesRepeats = requires { H::kPrunesRepeats; };

  // The children of one handful of nodes. `live[next]` up to `live[end]` are those still to expand.
  struct Level {
    uint32_t next;
    uint32_t end;
    uint32_t free;  // Where the level below starts, in both `nodes` and `live`.
  };

  struct Stack {
    void Reserve(size_t depth) {
      if (levels.size() > depth) return;
      depth += depth / 2;
      // A search touches few of these, and the rest then take no memory.
      nodes = PageArray<Node>((depth + 1) * H::kWidth * H::Moves::kMost + 1);
      live.resize(nodes.size());
      levels.resize(depth + 1);  // Last: after a failed allocation, the next call must try again.
    }

    std::vector<Level> levels;
    PageArray<Node> nodes;
    std::vector<uint32_t> live;
    Transpositions<IdentityOf<H>> transpositions;
  };

  Level Expand(Stack& stack, const Level level, uint32_t count, int moves_left) const {
    Node* const nodes = stack.nodes.data();
    uint32_t* const live = stack.live.data();
    // Each candidate is written, and then kept or overwritten by what is added to the cursor.
    uint32_t end = level.free;
    for (uint32_t i = level.next; i < level.next + count; ++i) {
      const uint32_t parent = live[i];
      moves_.ForEach(nodes[parent].state, nodes[parent].arrival,
                     [&](Arrival arrival, bool is_legal) {
                       nodes[end].parent = parent;
                       nodes[end].arrival = arrival;
                       live[end] = end;
                       end += is_legal;
                     });
    }
    const uint32_t free = end;
    const auto keep_if = [&](auto test) {
      uint32_t kept = level.free;
      for (uint32_t i = level.free; i < end; ++i) {
        const uint32_t child = live[i];
        live[kept] = child;
        kept += test(nodes[child]);
      }
      end = kept;
    };
    for (int stage = 0; stage < heuristic_.stages(); ++stage) {
      const auto prepare = [&](auto&... batch) {
        for (uint32_t i = level.free; i < end; ++i) {
          Node& child = nodes[live[i]];
          const Node& parent = nodes[child.parent];
          heuristic_.Prepare(stage, parent.state, parent.arrival.hole, child.arrival.hole,
                             child.state, batch...);
        }
      };
      if constexpr (requires { typename H::Batch; }) {
        typename H::Batch batch(moves_left);
        prepare(batch);
        heuristic_.LookUp(batch);
      } else {
        prepare();
      }
      keep_if([&](Node& child) { return heuristic_.Estimate(stage, child.state) <= moves_left; });
    }
    if constexpr (kPrunesRepeats) {
      if (pass_ != 0) {
        keep_if([&](const Node& child) {
          return stack.transpositions.IsNew(H::Identity(child.state), moves_left);
        });
      }
    }
    return {level.free, end, free};
  }

  Path PathTo(const Stack& stack, uint32_t node, int depth) const {
    Path path(depth, 0);
    for (; depth > 0; node = stack.nodes[node].parent) {
      const Node& child = stack.nodes[node];
      path[--depth] = moves_.MoveOf(stack.nodes[child.parent].arrival, child.arrival);
    }
    return path;
  }

  const H& heuristic_;
  typename H::Moves moves_;
  uint64_t pass_;  // 0 if transpositions are kept.
  Budget& budget_;
};

}  // namespace tilebase
