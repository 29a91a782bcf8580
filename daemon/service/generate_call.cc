#include "daemon/service/generate_call.h"

#include <mutex>
#include <random>

#include "core/base/seeded.h"
#include "core/engine/strata.h"
#include "core/puzzle/loose_goal.h"
#include "daemon/service/requests.h"
#include "daemon/service/seed.h"

namespace tilebase {
namespace {

absl::StatusOr<Selection> SelectionOf(const v1::GenerateRequest& request) {
  const auto check = [](bool holds, const std::string& rule) {
    return holds ? absl::OkStatus() : absl::InvalidArgumentError(rule);
  };
  RETURN_IF_ERROR(check(request.count() >= 0 && request.offset() >= 0,
                        "count must be positive, and offset from 0 to count"));
  RETURN_IF_ERROR(check(!request.farthest() || !request.has_max_distance(),
                        "give max_distance or farthest, not both"));
  RETURN_IF_ERROR(check(request.seed().size() <= kMaxSeedBytes,
                        absl::StrCat("a seed has at most ", kMaxSeedBytes, " bytes")));
  RETURN_IF_ERROR(
      check(request.min_distance() >= 0 &&
                (!request.has_max_distance() || request.max_distance() >= request.min_distance()),
            "distances must run upwards from 0 or more"));
  Selection selection = {
      .farthest = request.farthest(), .each = request.each(), .solvable = !request.unsolvable()};
  if (request.has_min_distance()) selection.least = request.min_distance();
  if (request.has_max_distance()) selection.most = request.max_distance();
  if (!request.all()) selection.count = std::max<int64_t>(request.count(), 1);
  RETURN_IF_ERROR(check(selection.solvable || !(selection.least || selection.most ||
                                                selection.farthest || selection.each),
                        "an unsolvable board has no distance"));
  return selection;
}

}  // namespace

absl::Status Generate(Backend& backend, const Limits& limits, const Caller& caller,
                      const v1::GenerateRequest& request, v1::GenerateResponse& page,
                      const Stream<v1::GenerateResponse>* stream) {
  ASSIGN_OR_RETURN(const Selection selection, SelectionOf(request));
  Settings settings;
  ASSIGN_OR_RETURN(settings.time_limit, TimeLimitOf(request, limits));
  ASSIGN_OR_RETURN(const Puzzle puzzle, ParsePuzzle(request.puzzle()));
  ASSIGN_OR_RETURN(const Metric metric, MetricOf(request));
  ASSIGN_OR_RETURN(const Board goal, ParseGoalOfDraw(request.goal(), puzzle, metric));
  page.set_goal(FormatBoard(goal));
  page.set_seed(request.seed().empty() ? absl::StrCat(std::random_device()()) : request.seed());
  ASSIGN_OR_RETURN(const std::vector<Stratum> strata, Stratify(backend.engine, goal, selection));
  for (const Stratum& stratum : strata) {
    page.set_total(page.total() + static_cast<int64_t>(stratum.count));
    if (stratum.count < selection.count) page.set_scarce_distances(page.scarce_distances() + 1);
  }
  if (request.offset() > page.total())
    return absl::InvalidArgumentError("count must be positive, and offset from 0 to count");

  std::mutex mutex;  // A worker may add boards while this thread sends them.
  std::string found;
  const auto add = [&](const Board& board) {
    const std::lock_guard lock(mutex);
    AppendBoard(board, found);
    found.push_back('\n');
  };
  const auto take_found = [&] {
    const std::lock_guard lock(mutex);
    page.set_boards(std::exchange(found, {}));
  };
  const auto send = [&](bool last) {
    take_found();
    if (stream != nullptr && !page.boards().empty()) (*stream)(page, last);
  };
  Call call(backend, caller, settings);
  const auto run = [&](absl::FunctionRef<void(Budget&)> work) {
    return call.RunOnPool(work, [&] {
      if (stream != nullptr) send(/*last=*/false);
    });
  };
  const uint64_t full_page =
      std::min(kMaxBatchBoards, kFullReplyBytes / (FormatBoard(SomeBoardAt(goal)).size() + 1));
  uint64_t room = full_page;
  uint64_t offset = request.offset();
  absl::Status status;
  for (const auto& [range, count] : strata) {
    if (offset >= count && count > 0) {
      offset -= count;
      continue;
    }
    // A search draws all of its boards in one page.
    if (!status.ok() || (room < full_page && room < count)) break;
    // Searches with one key would make each distance's boards the neighbours of the last one's.
    const uint64_t key =
        KeyOfSeed(page.seed()) + (selection.each ? SeededRandom::Mix(range->least) : 0);
    const Draw draw{key, count, offset, room};
    status = range ? GenerateAtDistance(backend.engine, goal, *range, draw, run, add)
                   : GenerateAny(goal, selection.solvable, draw, run, add);
    room -= std::min(room, count - std::exchange(offset, 0));
  }
  call.WriteToCaller([&] { send(/*last=*/status.ok()); });
  return status;
}

}  // namespace tilebase
