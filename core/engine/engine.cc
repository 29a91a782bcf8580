#include "core/engine/engine.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/engine/bounding.h"
#include "core/engine/check.h"
#include "core/engine/deferred_solver.h"
#include "core/engine/eight_solver.h"
#include "core/engine/hint.h"
#include "core/engine/knight_solver.h"
#include "core/engine/lookup_solver.h"
#include "core/engine/numbering_solver.h"
#include "core/engine/placement_solver.h"
#include "core/engine/search_solver.h"
#include "core/puzzle/loose_goal.h"
#include "core/puzzle/replay.h"
#include "core/search/conflict_heuristic.h"
#include "core/search/pattern_heuristic.h"

namespace tilebase {
namespace {

template <Heuristic Patterns>
std::unique_ptr<const Solver> SolverByPatterns(std::shared_ptr<const ServedTable> served,
                                               const Board& goal, PatternViews views) {
  const Table& table = served->table();
  Patterns patterns(table.spec.goal.puzzle, std::move(views), table.words.data());
  return std::make_unique<SearchSolver<Patterns>>(goal, std::move(patterns), std::move(served));
}

std::unique_ptr<const Solver> SolverOn(std::shared_ptr<const ServedTable> served, const Board& goal,
                                       size_t boards) {
  const Table& table = served->table();
  if (table.spec.of_placements()) return SolverByRowSlidePatterns(std::move(served), goal);
  if (goal.puzzle.slides_rows())
    return std::make_unique<LookupSolver<RowSlideIndex>>(goal, std::move(served));
  if (!table.spec.complete()) {
    PatternViews views(goal, table.spec.goal, served->layout<PatternLayout>());
    return FewPatterns::Fits(goal.puzzle, views)
               ? SolverByPatterns<FewPatterns>(std::move(served), goal, std::move(views))
               : SolverByPatterns<ManyPatterns>(std::move(served), goal, std::move(views));
  }
  if (goal.puzzle.coloured())
    return std::make_unique<LookupSolver<KnightIndex>>(goal, std::move(served));
  if (EightSolver::Repays(goal, *served, boards))
    return std::make_unique<EightSolver>(goal, std::move(served));
  return std::make_unique<LookupSolver<TileIndex>>(goal, std::move(served));
}

// The plain goals by which a loose one is best solved, if any.
std::vector<Board> StandInsFor(const Board& goal) {
  if (!goal.puzzle.loose() || goal.puzzle.is_line() || PlacementSolver::CanBeExact(goal)) return {};
  return NumberingSolver::PlainGoalsFor(goal);
}

// With no branch on solvability, which differs at random from board to board.
Outcome OutcomeOf(Bounds bounds, int max_moves) {
  static_assert(Outcome::kSolved == Outcome{0} && Outcome::kUnsolvable == Outcome{1} &&
                Outcome::kOverLimit == Outcome{2});
  if (!bounds.proved() && bounds.lower <= max_moves) return Outcome::kTimeout;
  const int finite_past_limit =
      static_cast<int>(bounds.lower > max_moves) & static_cast<int>(!bounds.unsolvable());
  return static_cast<Outcome>(static_cast<int>(bounds.unsolvable()) + 2 * finite_past_limit);
}

void DescribeUnproved(const Question& question, const Goal& goal, Budget& budget, Result& result) {
  if ((question.effort || question.verdict_only) && !budget.Exhausted())
    result.outcome = Outcome::kBounded;
  absl::StrAppend(&result.detail, result.detail.empty() ? "" : "; the board ", "needs at least ",
                  result.bounds.lower, " moves");
  if (const std::string table = goal.BetterTable(); !table.empty()) {
    absl::StrAppend(&result.detail, "; a table would help: ", table);
    result.remedies |= kBuildTable;
  }
}

void CountAndList(const Question& question, const Problem& problem, Budget& budget,
                  Result& result) {
  result.count = 0;
  result.solutions.clear();
  result.more_solutions = false;
  if (result.outcome != Outcome::kSolved) return;
  const Solver& solver = problem.goal->solver();
  const int distance = result.bounds.lower;
  const auto list = [&](const Path& path) {
    result.more_solutions = result.solutions.size() == kMaxListedSolutions;
    if (!result.more_solutions) result.solutions.push_back(path);
    return !result.more_solutions;
  };
  bool in_time = !question.all || solver.ForEachShortest(problem.board, distance, budget, list);
  result.more_solutions |= !in_time;
  if (in_time && question.count) {
    const std::optional<uint64_t> count =
        question.all && !result.more_solutions
            ? result.solutions.size()
            : solver.CountShortest(problem.board, distance, budget);
    result.count = count.value_or(0);
    in_time = count.has_value();
  }
  if (!in_time) {
    result.outcome = Outcome::kTimeout;
    result.detail = absl::StrCat("takes exactly ", distance,
                                 " moves, but time ran out before all its solutions were found");
  } else if (result.count == kTooManyToCount) {
    result.outcome = Outcome::kTimeout;
    result.count = 0;
    result.detail =
        absl::StrCat("takes exactly ", distance, " moves, in more ways than 63 bits can count");
  } else if (result.more_solutions) {
    result.detail = absl::StrCat("the list stops at the first ", kMaxListedSolutions, " solutions");
  }
}

// Whether the problem has no known moves, or they solve it. If not, the result says why.
bool CheckKnownMoves(const Problem& problem, Notation notation, Result& result) {
  if (Trim(problem.moves).empty()) return true;
  const Replay replay = ReplayMoves(problem.board, problem.moves, notation);
  if (replay.fault.empty() && MeetsGoal(replay.end, problem.goal->board())) return true;
  result = {.detail = replay.fault.empty()
                          ? "the known moves do not end at the goal"
                          : absl::StrCat("known move ", replay.length + 1, ": ", replay.fault)};
  return false;
}

// The problems share a goal. If that takes a search, there is only one.
void AnswerAlike(const Question& question, std::span<const Problem> problems, Budget& budget,
                 std::span<Result> results) {
  const Goal& goal = *problems[0].goal;
  const int max_moves = question.max_moves;
  const auto settle = [&](Result& result) {
    result.outcome = OutcomeOf(result.bounds, max_moves);
    if (!result.bounds.proved() && result.outcome == Outcome::kTimeout)
      DescribeUnproved(question, goal, budget, result);
  };
  const auto forget_detail = [](Result& result) {
    if (result.detail.empty()) return;
    result.detail.clear();
    result.remedies = 0;
  };
  if (question.operation == Operation::kCheck) {
    goal.solver().Expect(problems);
    for (size_t i = 0; i < problems.size(); ++i) {
      forget_detail(results[i]);
      GradeMoves(question, problems[i], budget, results[i]);
      settle(results[i]);
    }
    return;
  }
  bool best_is_first = true;
  if (goal.searches()) {
    if (question.has_known_moves && !CheckKnownMoves(problems[0], question.notation, results[0]))
      return;
    best_is_first = ProveOrFindMoves(question, problems[0], max_moves, budget, results[0]);
  } else {
    goal.solver().ShortestOfEach(problems, max_moves, budget, results.data());
  }
  for (Result& result : results) {
    forget_detail(result);
    settle(result);
  }
  if (question.operation == Operation::kHint) {
    for (size_t i = 0; i < problems.size(); ++i)
      ListOptions(question, problems[i], best_is_first, budget, results[i]);
  } else if (question.counts_or_lists()) {
    for (size_t i = 0; i < problems.size(); ++i)
      CountAndList(question, problems[i], budget, results[i]);
  }
  // A table needs no known moves, but a fault in them is one whichever way the board is answered.
  for (size_t i = 0; question.has_known_moves && !goal.searches() && i < problems.size(); ++i)
    CheckKnownMoves(problems[i], question.notation, results[i]);
}

}  // namespace

absl::StatusOr<std::unique_ptr<const Solver>> Engine::MakeSolver(const Board& goal, size_t boards,
                                                                 bool may_defer,
                                                                 CancellationCheck is_cancelled) {
  std::vector<Goal> stand_ins;
  for (const Board& plain : StandInsFor(goal)) {
    ASSIGN_OR_RETURN(auto solver, MakeSolver(plain, /*boards=*/1, may_defer, is_cancelled));
    if (solver == nullptr) return nullptr;
    stand_ins.emplace_back(std::move(solver));
  }
  if (!stand_ins.empty()) return std::make_unique<NumberingSolver>(goal, std::move(stand_ins));
  ASSIGN_OR_RETURN(TableSource::Choice choice, tables_.ChooseTable(goal, may_defer, is_cancelled));
  if (choice.is_deferred) return nullptr;
  if (choice.table != nullptr) return SolverOn(std::move(choice.table), goal, boards);
  if (goal.puzzle == kKnights) return std::make_unique<KnightSolver>(goal, knight_tables_);
  if (goal.puzzle.has_other_rules())
    return std::make_unique<PlacementSolver>(goal, placement_tables_);
  return std::make_unique<SearchSolver<ConflictHeuristic>>(goal, ConflictHeuristic(goal));
}

absl::StatusOr<Goal> Engine::Prepare(const Board& goal, size_t boards,
                                     CancellationCheck is_cancelled) {
  ASSIGN_OR_RETURN(auto solver, MakeSolver(goal, boards, /*may_defer=*/true, is_cancelled));
  if (solver != nullptr) return Goal(std::move(solver));
  return Goal(std::make_unique<DeferredSolver>(goal, [this, goal](CancellationCheck is_stopped) {
    return MakeSolver(goal, /*boards=*/1, /*may_defer=*/false, is_stopped).value_or(nullptr);
  }));
}

bool Engine::IsReadyFor(const Board& goal) const {
  return tables_.IsReadyFor(goal) &&
         std::ranges::all_of(StandInsFor(goal),
                             [&](const Board& plain) { return tables_.IsReadyFor(plain); });
}

void Engine::Answer(const Question& question, std::span<const Problem> problems, Budget& budget,
                    std::span<Result> results) {
  for (size_t first = 0, end = 1; first < problems.size(); first = end++) {
    const Goal* const goal = problems[first].goal;
    if (goal == nullptr) continue;
    if (MaySearch(question, *goal)) {
      budget.StartClock();
    } else {
      while (end < problems.size() && problems[end].goal == goal) ++end;
    }
    const uint64_t nodes = budget.nodes;
    AnswerAlike(question, problems.subspan(first, end - first), budget,
                results.subspan(first, end - first));
    for (size_t i = first; question.stats && i < end; ++i) {
      const Clock::duration took =
          MaySearch(question, *goal) ? budget.TimeSpent() : Clock::duration();
      results[i].nodes = budget.nodes - nodes;
      results[i].microseconds = std::chrono::duration_cast<std::chrono::microseconds>(took).count();
    }
  }
}

}  // namespace tilebase
