#include "absl/strings/str_cat.h"
#include "client/batch.h"
#include "client/cli/commands.h"
#include "client/cli/console.h"
#include "client/cli/pipeline.h"
#include "client/output/remedies.h"
#include "core/base/text.h"
#include "core/program/exit_status.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/goal.h"
#include "core/tables/catalogue.h"
#include "daemon/service/limits.h"

namespace tilebase {
namespace {

// Boards and goals hold nothing that CSV or JSON would need escaped.
std::string FormatPage(const Flags& flags, const v1::GenerateResponse& page, bool first) {
  if (flags.judge == nullptr && flags.output.value_or(Format::kPlain) == Format::kPlain)
    return page.boards();
  std::string text;
  if (first && flags.output == Format::kCsv) text = "board,goal\n";
  Board board;
  Board goal;
  ParseBoard(page.goal(), std::nullopt, goal).IgnoreError();
  for (std::string_view boards = page.boards(); !boards.empty();) {
    const std::string_view line = TakeLine(boards);
    if (flags.output == Format::kCsv) {
      absl::StrAppend(&text, ToAbsl(line), ",", page.goal(), "\n");
    } else if (flags.output == Format::kJsonl) {
      absl::StrAppend(&text, R"({"board":")", ToAbsl(line), R"(","goal":")", page.goal(), "\"}\n");
    } else if (ParseBoard(line, goal.puzzle, board).ok()) {
      AppendJudgeCase(*flags.judge, board, goal, text);
    }
  }
  return text;
}

// The most moves that the judge's boards of this size may need, if it has such a limit.
std::optional<int> GetMaxDistance(const Judge& judge, Puzzle puzzle) {
  return puzzle == kFifteenPuzzle ? judge.farthest_board : std::nullopt;
}

absl::Status CheckJudgeTakes(const Flags& flags, Puzzle puzzle) {
  const Judge& judge = *flags.judge;
  if (judge.size ? puzzle != *judge.size : !IsSquareJudgesSize(puzzle)) {
    return absl::InvalidArgumentError("that judge's boards are " +
                                      (judge.size ? PuzzleName(*judge.size) : "3x3 or 4x4"));
  }
  const std::optional<int> max_distance = GetMaxDistance(judge, puzzle);
  if (max_distance &&
      (flags.farthest || (flags.distance && flags.distance->second > *max_distance))) {
    return absl::InvalidArgumentError(
        absl::StrCat("that judge's boards need at most ", *max_distance, " moves"));
  }
  return absl::OkStatus();
}

// Nearly all boards lie beyond a judge's limit, so its draws keep within it, or go just past.
std::optional<std::pair<int, int>> DistanceFor(const Flags& flags, Puzzle puzzle) {
  if (flags.judge == nullptr || flags.distance || flags.farthest || flags.any_distance ||
      flags.unsolvable)
    return flags.distance;
  if (flags.judge->max_moves) return std::pair(1, *flags.judge->max_moves + 2);
  if (const auto max_distance = GetMaxDistance(*flags.judge, puzzle))
    return std::pair(1, *max_distance);
  return std::nullopt;
}

// Has each page's boards solved while the next is drawn.
class Labeller {
 public:
  Labeller(const Client& client, const Flags& flags)
      : pipeline_(
            client, flags,
            MakeWriter(flags.output.value_or(Format::kPlain), {.command = Command::kGenerate}, ','),
            /*total_bytes=*/0) {
    pipeline_.Begin({.columns = {"board", "goal"}});
  }

  bool Add(const v1::GenerateResponse& page) {
    for (std::string_view boards = page.boards(); !boards.empty();) {
      const std::array<std::string_view, 2> fields = {TakeLine(boards), page.goal()};
      if (!pipeline_.Add({.board = fields[0], .fields = fields})) return false;
    }
    return pipeline_.Flush();
  }

  int Finish() { return pipeline_.Finish(/*inputs_were_read=*/true); }

 private:
  Pipeline pipeline_;
};

}  // namespace

int GenerateBoards(const Client& client, const Flags& flags) {
  const std::string& puzzle = flags.arguments.front();
  absl::Status status =
      flags.judge == nullptr ? absl::OkStatus() : CheckJudgeTakes(flags, *ParsePuzzle(puzzle));
  if (!status.ok()) return ExitStatusFor(status);

  v1::GenerateRequest request;
  SetPuzzleFlags(flags, request);
  request.set_puzzle(puzzle);
  request.set_count(flags.number.value_or(0));
  request.set_all(!flags.number);
  request.set_each(flags.each);
  request.set_farthest(flags.farthest);
  request.set_seed(ValidUtf8(flags.seed));
  request.set_unsolvable(flags.unsolvable);
  if (const auto distance = DistanceFor(flags, *ParsePuzzle(puzzle))) {
    request.set_min_distance(distance->first);
    if (!flags.farthest) request.set_max_distance(distance->second);
  }
  // A judge's count must be of the boards that follow it. A search may end short, within its one
  // page.
  const bool counts = flags.judge != nullptr && flags.judge->counted;
  bool counts_at_end = false;
  std::string text;
  size_t found = 0;
  std::optional<Labeller> labeller;
  if (flags.label) labeller.emplace(client, flags);
  bool has_begun = false;
  status.Update(client.Generate(request, [&](const v1::GenerateResponse& page) {
    if (!std::exchange(has_begun, true)) {
      if (flags.seed.empty()) Say("--seed " + page.seed() + " draws these again");
      if (page.scarce_distances() > 0) {
        Say(absl::StrCat("fewer than ", *flags.number, " boards exist at ", page.scarce_distances(),
                         " of the distances, so all of those are drawn"));
      }
      counts_at_end = counts && std::cmp_less_equal(page.total(), kMaxBatchBoards);
      if (counts && !counts_at_end) text = absl::StrCat(page.total(), "\n");
    }
    if (labeller) return labeller->Add(page);
    std::string more = FormatPage(flags, page, found == 0);
    text.empty() ? text = std::move(more) : text += more;
    found += CountLines(page.boards());
    if (!counts_at_end) status = WriteOut(std::exchange(text, {}));
    return status.ok();
  }));
  if (counts_at_end && found > 0) status.Update(WriteOut(absl::StrCat(found, "\n", text)));
  const absl::StatusOr<Board> goal =
      ParseGoalOfDraw(flags.goal, *ParsePuzzle(puzzle), flags.metric);
  for (const TableSpec& table : goal.ok() ? TablesServing(*goal) : std::vector<TableSpec>()) {
    std::string message(status.message());
    if (!absl::IsOutOfRange(status) || !message.ends_with(" " + table.name)) continue;
    WordRemedy(v1::REMEDY_BUILD_TABLE, {}, message);
    status = absl::OutOfRangeError(message);
  }
  const int labelling = labeller ? labeller->Finish() : kExitOk;
  if (labelling == kExitSomeFailed) Say("time ran out on some labels; --effort settles for bounds");
  return std::max(labelling, ExitStatusFor(status));
}

}  // namespace tilebase
