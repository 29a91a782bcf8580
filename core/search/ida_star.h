#pragma once

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "core/puzzle/hole_graph.h"
#include "core/search/bounds.h"
#include "core/search/budget.h"
#include "core/search/descent.h"
#include "core/search/move_filter.h"

namespace tilebase {

// Takes one solution, and returns whether it wants more.
using PathVisitor = absl::FunctionRef<bool(const Path&)>;

inline constexpr uint64_t kTooManyToCount = INT64_MAX;

// IDA* from one solvable board. Where all solutions have one parity, as when every move changes
// the colour of the hole's square, the bound rises by two.
template <Heuristic H>
class IdaStar {
 public:
  IdaStar(const H& heuristic, const Board& board, Budget& budget)
      : heuristic_(heuristic),
        puzzle_(board.puzzle),
        budget_(budget),
        root_{.arrival = {MoveFilter::kStart, board.hole}},
        estimate_(heuristic.Start(board, root_.state)) {}

  // Finds the alphabetically first shortest solution. Gives only a lower bound if that passes
  // `max_moves`, or the budget runs out.
  Bounds Shortest(int max_moves, Path& path) {
    // Shorter passes are over before a second thread could help.
    constexpr uint64_t kNodesWorthSharing = 20'000;
    constexpr int kRise = requires { H::kLacksParity; }
    ? 1 : 2;
    uint64_t last_pass = 0;
    for (int bound = estimate_;; bound += kRise) {
      if (bound > max_moves) return {bound};
      if (budget_.before_pass && !budget_.before_pass(bound, last_pass)) return {bound};
      const uint64_t before = budget_.nodes;
      const bool may_share = budget_.scheduler != nullptr && budget_.takes_help;
      const Pass pass = may_share && last_pass >= kNodesWorthSharing
                            ? SharedPass(bound, path)
                            : FindFirst(NewPass(Keep::kFirst), root_, bound, path, Never);
      if (pass == Pass::kFound) return Bounds::Exactly(bound);
      if (pass == Pass::kCutShort) return {bound};
      last_pass = budget_.nodes - before;
    }
  }

  // Visits the solutions of `distance` moves, which is the shortest, in alphabetical order.
  // Returns false if the budget ran out first.
  bool ForEachShortest(int distance, PathVisitor visit) {
    const auto visit_goals = [&](const Node& node, const Path& path) {
      return !heuristic_.IsGoal(node.state) || visit(path);
    };
    return NewPass(Keep::kAll).Run(root_, distance, distance, visit_goals, Never);
  }

  // How many there are, or kTooManyToCount; unless the budget runs out first.
  std::optional<uint64_t> CountShortest(int distance) {
    return CountWays(NewPass(Keep::kAll), {{root_, 1}}, distance);
  }

 private:
  using Node = typename Descent<H>::Node;
  enum class Pass { kFound, kNothing, kCutShort };

  static bool Never() { return false; }
  static void AddWays(uint64_t ways, uint64_t& sum) { sum = std::min(sum + ways, kTooManyToCount); }

  Descent<H> NewPass(Keep keep) const { return {heuristic_, puzzle_, keep, budget_}; }

  Pass FindFirst(const Descent<H>& descent, const Node& root, int bound, Path& path,
                 absl::FunctionRef<bool()> abandon) const {
    bool found = false;
    const auto stop_at_goal = [&](const Node& node, const Path& moves) {
      found = heuristic_.IsGoal(node.state);
      if (found) path = moves;
      return !found;
    };
    if (!descent.Run(root, bound, bound, stop_at_goal, abandon)) return Pass::kCutShort;
    return found ? Pass::kFound : Pass::kNothing;
  }

  // `layer` holds boards of one depth, with the ways to reach each. Paths that meet go on as one. A
  // layer that outgrows its memory is carried on in parts, which costs only some of that merging.
  std::optional<uint64_t> CountWays(const Descent<H>& descent,
                                    const std::vector<std::pair<Node, uint64_t>>& layer,
                                    int moves_left) const {
    constexpr int kMovesBetweenMerges = std::max(16 / H::Moves::kMost, 1);
    constexpr size_t kMostNodes = (size_t{2} << 20) / sizeof(Node);
    const int stride = std::min(moves_left, kMovesBetweenMerges);
    std::vector<std::pair<Node, uint64_t>> next;
    absl::flat_hash_map<IdentityOf<H>, uint32_t> places;
    uint64_t total = 0;
    for (const auto& [parent, ways] : layer) {
      const auto merge = [&, ways = ways](const Node& node, const Path& /*moves*/) {
        if (stride == moves_left) {
          if (heuristic_.IsGoal(node.state)) AddWays(ways, total);
          return true;
        }
        const auto [place, is_new] = places.try_emplace(H::Identity(node.state), next.size());
        if (is_new) next.emplace_back(node, 0);
        AddWays(ways, next[place->second].second);
        return true;
      };
      if (budget_.Exhausted() || !descent.Run(parent, moves_left, stride, merge, Never)) return {};
      if (next.size() < kMostNodes && &parent != &layer.back().first) continue;
      places.clear();
      const std::optional<uint64_t> more =
          next.empty() ? 0 : CountWays(descent, next, moves_left - stride);
      if (!more) return {};
      AddWays(*more, total);
      next.clear();
    }
    return total;
  }

  // Cuts the tree into subtrees, which threads take in alphabetical order. The earliest subtree
  // that does not come up empty decides the pass, so the answer is that of a single thread.
  Pass SharedPass(int bound, Path& path) const {
    const Descent<H> descent = NewPass(Keep::kFirst);
    constexpr size_t kEnoughSubtrees = 1000;
    std::vector<std::pair<Node, Path>> subtrees = {{root_, {}}};
    int depth = 0;
    for (; depth < bound && subtrees.size() < kEnoughSubtrees; ++depth) {
      for (const auto& [parent, prefix] : std::exchange(subtrees, {})) {
        const auto keep = [&, &prefix = prefix](const Node& node, const Path& move) {
          subtrees.emplace_back(node, prefix + move);
          return true;
        };
        descent.Run(parent, bound - depth, 1, keep, Never);
      }
    }

    std::atomic<size_t> next = 0;
    std::atomic<size_t> decider = subtrees.size();
    std::mutex mutex;
    Pass result = Pass::kNothing;
    budget_.scheduler->Share([&] {
      const size_t mine = next++;
      if (mine >= decider) return false;
      Path rest;
      const Pass pass = budget_.Exhausted()
                            ? Pass::kCutShort
                            : FindFirst(descent, subtrees[mine].first, bound - depth, rest,
                                        [&] { return decider < mine; });
      if (pass == Pass::kNothing) return true;
      const std::lock_guard lock(mutex);
      if (mine < decider) {
        decider = mine;
        result = pass;
        path = subtrees[mine].second + rest;
      }
      return false;
    });
    return result;
  }

  const H& heuristic_;
  Puzzle puzzle_;
  Budget& budget_;
  Node root_;
  int estimate_;
};

}  // namespace tilebase
