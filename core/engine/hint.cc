#include "core/engine/hint.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/engine/bounding.h"

namespace tilebase {

// A move leaves at most one move more, so each option costs only a search for fewer than that.
void ListOptions(const Question& question, const Problem& problem, bool best_is_first,
                 Budget& budget, Result& result) {
  auto& options = result.options;
  options.erase(options.begin(), options.end());
  if (result.bounds.unsolvable()) return;
  const Board& board = problem.board;
  const int distance = result.bounds.lower;
  const bool solved = result.bounds.proved();
  const bool has_best = solved ? distance > 0 : result.has_found_moves();
  if (has_best) options.push_back({result.best.view()[0], solved, distance - 1});
  if (question.best) return;
  const HoleGraph& graph = HoleGraph::Of(board.puzzle);
  const int most = distance - static_cast<int>(board.puzzle.has_parity());
  bool may_be_closer = solved && !best_is_first;
  graph.ForEachMoveOn(board, [&](Move move) {
    if (has_best && move == options[0].move) {
      may_be_closer = solved;
      return;
    }
    // The first solution proves that no earlier move starts a shortest one.
    Bounds left = {solved && !may_be_closer ? distance : distance - 1};
    if (solved && left.lower <= most) {
      Board after = board;
      graph.Play(after, move);
      const Bounds found = Prove(question, *problem.goal, after, most, budget, nullptr);
      left = {std::max(left.lower, found.lower), found.upper};
    }
    const bool farther = solved && left.lower > most;
    options.push_back(
        {move, farther || left.proved(), farther ? distance + 1 : std::max(left.lower, 0)});
    if (!farther && left.proved()) {
      const auto is_worse = [&](const Option& other) {
        return !other.proved || other.distance > left.lower;
      };
      std::rotate(std::find_if(options.begin(), options.end() - 1, is_worse), options.end() - 1,
                  options.end());
    } else if (solved && !farther && (!question.effort || budget.Exhausted())) {
      result.outcome = Outcome::kTimeout;
      result.detail = absl::StrCat("takes exactly ", distance,
                                   " moves, but time ran out before every option was proved");
    }
  });
}

}  // namespace tilebase
