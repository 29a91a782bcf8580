#include "core/engine/strata.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/engine/near_goal.h"
#include "core/engine/population.h"

namespace tilebase {
namespace {

constexpr uint64_t kMostBoardsInAll = 1'000'000'000;
constexpr int kMostStrata = 1000;

}  // namespace

absl::StatusOr<std::vector<Stratum>> Stratify(Engine& engine, const Board& goal,
                                              const Selection& selection) {
  const auto& [least, most, farthest, each, count, solvable] = selection;
  if (!count && !solvable && !goal.puzzle.has_fixed_pieces())
    return absl::OutOfRangeError("under this goal, unsolvable boards are not counted");
  if (!least && !most && !farthest && !each && (count || goal.puzzle.has_fixed_pieces())) {
    const uint64_t boards = count ? *count : Population(goal, solvable).size();
    if (!count && boards > kMostBoardsInAll)
      return absl::OutOfRangeError("there are too many boards of this size to draw them all");
    return std::vector<Stratum>{{std::nullopt, boards}};
  }
  DistanceRange range = {least.value_or(0), std::max(least.value_or(0), most.value_or(0))};
  if (count && !farthest && !each) return std::vector<Stratum>{{range, *count}};

  ASSIGN_OR_RETURN(const Goal prepared, engine.Prepare(goal, /*boards=*/0));
  const NearGoal near = prepared.searches() ? ListNearGoal(goal, kInfinite) : NearGoal();
  const std::vector<uint64_t>& histogram =
      prepared.searches() ? near.histogram : prepared.table()->histogram;
  const int last_counted = static_cast<int>(histogram.size()) - 1;
  const bool is_whole = !prepared.searches() || near.is_whole;
  const bool needs_end = farthest || (!least && !most);
  if (!is_whole && (needs_end || (!count && range.most > last_counted))) {
    if (histogram.empty())
      return absl::OutOfRangeError("too many boards meet this goal to count them");
    const std::string table = prepared.BetterTable();
    const bool helps = !table.empty() && TableNamed(table)->complete();
    return absl::OutOfRangeError(
        absl::StrCat("without a complete table, boards are counted only up to distance ",
                     last_counted, helps ? "; a table would help: " + table : ""));
  }
  if (needs_end) range = {least.value_or(farthest ? last_counted : 0), last_counted};
  // Drawing it will say that there is no such board.
  if (is_whole && range.least > last_counted)
    return std::vector<Stratum>{{DistanceRange{range.least, range.least}, 1}};
  if (is_whole) range.most = std::min(range.most, last_counted);
  if (!each) {
    return std::vector<Stratum>{{range, count ? *count
                                              : std::reduce(histogram.begin() + range.least,
                                                            histogram.begin() + range.most + 1)}};
  }
  if (range.most - range.least >= kMostStrata)
    return absl::OutOfRangeError(absl::StrCat("a draw has at most ", kMostStrata, " distances"));
  std::vector<Stratum> strata;
  for (int step = 0; step <= range.most - range.least; ++step) {
    const int distance = range.least + step;
    const uint64_t exist = distance <= last_counted ? histogram[distance] : kMostBoardsInAll;
    strata.push_back({DistanceRange{distance, distance}, std::min(exist, count.value_or(exist))});
  }
  return strata;
}

}  // namespace tilebase
