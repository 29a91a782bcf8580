#include "core/engine/generate.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "core/base/seeded.h"
#include "core/base/status_macros.h"
#include "core/engine/near_goal.h"
#include "core/engine/population.h"
#include "core/engine/scramble.h"
#include "core/puzzle/loose_goal.h"

namespace tilebase {
namespace {

std::string Describe(DistanceRange range) {
  return range.least == range.most ? absl::StrCat("at distance ", range.least)
                                   : absl::StrCat("at distance ", range.least, " to ", range.most);
}

// The page's places among `size` boards.
absl::StatusOr<std::vector<uint64_t>> DrawPlaces(const Draw& draw, uint64_t size,
                                                 const std::string& which) {
  if (draw.total > size) {
    return absl::OutOfRangeError(
        size == 0 ? absl::StrCat("there is no board ", which)
                  : absl::StrCat(draw.total, " boards were asked for, but only ", size,
                                 size == 1 ? " exists " : " exist ", which));
  }
  const SeededOrder order(draw.key, size);
  std::vector<uint64_t> places(std::min(draw.page, draw.total - draw.offset));
  for (size_t i = 0; i < places.size(); ++i) places[i] = order[draw.offset + i];
  return places;
}

absl::Status DrawFromList(std::span<const Board> boards, const Draw& draw, const std::string& which,
                          BoardVisitor visit) {
  ASSIGN_OR_RETURN(const std::vector<uint64_t> places, DrawPlaces(draw, boards.size(), which));
  for (const uint64_t place : places) visit(boards[place]);
  return absl::OkStatus();
}

absl::Status DrawFromTable(const Goal& goal, DistanceRange range, const Draw& draw,
                           Scheduler* scheduler, BoardVisitor visit) {
  constexpr size_t kStretch = 64;
  constexpr size_t kEntriesBetweenTurns = kStretch << 14;
  const Table& table = *goal.table();
  const int longest = static_cast<int>(table.histogram.size()) - 1;
  if (range.least > longest) {
    return absl::OutOfRangeError(
        absl::StrCat("there is no board ", Describe(range), ": the farthest is at ", longest));
  }
  const auto least = static_cast<uint8_t>(range.least);
  const auto span = static_cast<uint8_t>(std::min(range.most, longest) - least);
  const auto in_range = [=](uint8_t distance) {
    return static_cast<uint8_t>(distance - least) <= span;
  };

  // How many boards in range come before each stretch of entries.
  const std::span<const uint8_t> distances = table.bytes();
  std::vector<uint32_t> before = {0};
  before.reserve(distances.size() / kStretch + 2);
  for (size_t first = 0; first < distances.size(); first += kStretch) {
    if (scheduler != nullptr && first % kEntriesBetweenTurns == 0) scheduler->GiveWay();
    uint8_t count = 0;
    for (const uint8_t distance :
         distances.subspan(first, std::min(kStretch, distances.size() - first))) {
      count += static_cast<uint8_t>(in_range(distance));
    }
    before.push_back(before.back() + count);
  }
  ASSIGN_OR_RETURN(const std::vector<uint64_t> places,
                   DrawPlaces(draw, before.back(), Describe(range)));
  for (const uint64_t place : places) {
    const size_t stretch = std::ranges::upper_bound(before, place) - before.begin() - 1;
    size_t entry = stretch * kStretch;
    for (uint64_t seen = before[stretch];
         (seen += static_cast<int>(in_range(distances[entry]))) <= place;)
      ++entry;
    visit(goal.solver().BoardAt(entry));
  }
  return absl::OkStatus();
}

// Wanders outwards, keeping any step that loses little ground, until a board is proved far enough.
// Following its solution then comes to a board in range. Nothing if the budget runs out first: any
// other board would depend on the machine's speed.
std::optional<Board> FindInRange(const Solver& solver, DistanceRange range, SeededRandom random,
                                 Budget& budget) {
  constexpr int kFarthestTried = 2000;
  const int least = std::min(range.least, kFarthestTried);
  const int target =
      least + static_cast<int>(random.Below(std::min(range.most, kFarthestTried) - least + 1));
  Board board = ShuffleOpenCells(SomeBoardAt(solver.goal()), solver.goal(), random);
  TextBuffer path;
  for (int distance = 0, setbacks = 0; !budget.Exhausted();) {
    const int stride = std::clamp(target - distance, 1, 20) + static_cast<int>(random.Below(4));
    Board next = Wander(board, stride, random);
    const Bounds bounds = solver.Shortest(next, kInfinite, budget, &path);
    if (!bounds.proved()) break;
    // The top of a wide range may not exist, so any board in range will do once climbing is hard.
    if (bounds.lower >= target || (setbacks > 8 && bounds.lower >= range.least)) {
      for (const Move move : path.view().substr(0, std::max(0, bounds.lower - target))) {
        HoleGraph::Of(next.puzzle).Play(next, move);
      }
      return next;
    }
    if (bounds.lower <= distance) ++setbacks;
    if (bounds.lower >= distance ||
        random.Below(uint64_t{1} << std::min(2 * (distance - bounds.lower), 40)) == 0) {
      board = next;
      distance = bounds.lower;
    }
  }
  return std::nullopt;
}

absl::Status DrawBySearch(const Goal& goal, DistanceRange range, const Draw& draw, Budget& budget,
                          BoardVisitor visit) {
  const auto refuse = [&](const std::string& facts) {
    const std::string table = goal.BetterTable();
    return absl::OutOfRangeError(table.empty() ? facts : facts + "; a table may help: " + table);
  };
  if (draw.total > draw.page || draw.offset > 0) {
    return refuse(absl::StrCat("without a complete table, at most ", draw.page,
                               " boards are drawn at a distance, in one page"));
  }
  absl::flat_hash_set<Board> found;
  budget.StartClock();
  for (uint64_t attempt = 0; found.size() < draw.total; ++attempt) {
    const std::optional<Board> board =
        FindInRange(goal.solver(), range, {draw.key, attempt}, budget);
    if (!board) {
      return refuse(absl::StrCat("found ", found.size(), " of ", draw.total, " boards ",
                                 Describe(range),
                                 " within the time limit; raise it, or lower the distance"));
    }
    if (!found.insert(*board).second) continue;
    visit(*board);
    budget.StartClock();
  }
  return absl::OkStatus();
}

absl::Status DrawWithoutTable(const Goal& goal, DistanceRange range, const Draw& draw,
                              Budget& budget, BoardVisitor visit) {
  const NearGoal near = ListNearGoal(goal.board(), range.most);
  if (!near.is_whole) return DrawBySearch(goal, range, draw, budget, visit);
  const uint64_t too_near = std::reduce(
      near.histogram.begin(),
      near.histogram.begin() + std::min<ptrdiff_t>(range.least, std::ssize(near.histogram)));
  return DrawFromList(std::span(near.boards).subspan(too_near), draw, Describe(range), visit);
}

// For puzzles whose boards have no numbers, and are too many to list.
absl::Status DrawByChance(const Board& goal, bool solvable, const Draw& draw, Budget& budget,
                          BoardVisitor visit) {
  if (draw.total > draw.page || draw.offset > 0)
    return absl::OutOfRangeError(
        absl::StrCat("under this goal, at most ", draw.page, " boards are drawn, in one page"));
  absl::flat_hash_set<Board> found;
  const Board home = SomeBoardAt(goal);
  if (!solvable && EveryBoardReaches(home, goal))
    return absl::OutOfRangeError("there is no board that cannot be solved");
  for (uint64_t attempt = 0, misses = 0; found.size() < draw.total; ++attempt) {
    constexpr uint64_t kMissesForEachFound = 20;
    constexpr uint64_t kMoreMisses = 5000;
    if (misses > kMissesForEachFound * found.size() + kMoreMisses || budget.Exhausted()) {
      return absl::OutOfRangeError(absl::StrCat("found ", found.size(), " of ", draw.total,
                                                " boards that ", solvable ? "can" : "cannot",
                                                " be solved"));
    }
    // Very few shuffles of some knight boards are solvable.
    SeededRandom random(draw.key, attempt);
    Board board = Shuffle(home, random);
    const bool fits = IsSolvable(board, goal) == solvable;
    const bool is_stirred = !fits && solvable && goal.puzzle.jumps();
    if (is_stirred) board = Stir(home, random);
    const bool is_new = (fits || is_stirred) && found.insert(board).second;
    if (is_new) visit(board);
    misses = is_new ? 0 : misses + 1;
  }
  return absl::OkStatus();
}

// No 15-puzzle needs more than 80 moves to a goal whose blank is in a corner (Korf and Schultze,
// 2005), and any other goal is a move or two from such a one.
int FarthestPossible(const Board& goal) {
  if (goal.puzzle != kFifteenPuzzle) return kInfinite;
  const auto to_edge = [](int line) { return std::min(line, 3 - line); };
  return 80 + to_edge(goal.hole / 4) + to_edge(goal.hole % 4);
}

}  // namespace

absl::Status GenerateAny(const Board& goal, bool solvable, const Draw& draw, Runner run,
                         BoardVisitor visit) {
  const char* const which = solvable ? "that can be solved" : "that cannot be solved";
  if (!goal.puzzle.has_fixed_pieces()) {
    absl::Status status;
    RETURN_IF_ERROR(run([&](Budget& budget) {
      const NearGoal near = solvable ? ListNearGoal(goal, kInfinite) : NearGoal();
      status = near.is_whole ? DrawFromList(near.boards, draw, which, visit)
                             : DrawByChance(goal, solvable, draw, budget, visit);
    }));
    return status;
  }
  const Population population(goal, solvable);
  ASSIGN_OR_RETURN(const std::vector<uint64_t> places, DrawPlaces(draw, population.size(), which));
  for (const uint64_t place : places) visit(population.At(place, draw.key));
  return absl::OkStatus();
}

absl::Status GenerateAtDistance(Engine& engine, const Board& goal, DistanceRange range,
                                const Draw& draw, Runner run, BoardVisitor visit) {
  if (range.least > FarthestPossible(goal)) {
    return absl::OutOfRangeError(absl::StrCat("there is no board ", Describe(range),
                                              ": none is farther than ", FarthestPossible(goal)));
  }
  // No board is asked for: a table's entries are read, or else boards are searched.
  ASSIGN_OR_RETURN(const Goal prepared, engine.Prepare(goal, /*boards=*/0));
  if (!prepared.searches() && prepared.table()->spec.small()) {
    return DrawFromTable(prepared, range, draw, nullptr, visit);
  }
  absl::Status status;
  RETURN_IF_ERROR(run([&](Budget& budget) {
    status = prepared.searches() ? DrawWithoutTable(prepared, range, draw, budget, visit)
                                 : DrawFromTable(prepared, range, draw, budget.scheduler, visit);
  }));
  return status;
}

}  // namespace tilebase
