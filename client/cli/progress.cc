#include "client/cli/progress.h"

#include <unistd.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/console.h"
#include "core/base/text.h"
#include "proto/names.h"

namespace tilebase {
namespace {

constexpr auto kLongRun = std::chrono::milliseconds(500);
constexpr auto kRedrawEvery = std::chrono::milliseconds(100);
constexpr int kBarWidth = 30;

template <class Enum>
std::string ListCounts(std::span<const uint64_t> counts) {
  std::vector<std::string> parts;
  // From 1, so that the graded boards that were invalid come last.
  for (size_t i = 1; i <= counts.size(); ++i) {
    const size_t value = i % counts.size();
    if (counts[value] > 0)
      parts.push_back(
          absl::StrFormat("%d %s", counts[value], ToAbsl(NameOf(static_cast<Enum>(value)))));
  }
  return absl::StrJoin(parts, ", ");
}

}  // namespace

Progress::Progress(const Counts& earlier)
    : at_terminal_(isatty(STDERR_FILENO) != 0), counts_(earlier) {}

void Progress::AddGrade(const AnswerView& answer) {
  ++counts_.verdicts[static_cast<size_t>(answer.verdict) % counts_.verdicts.size()];
  const size_t other = counts_.by_distance.size() - 1;
  Counts::Graded& graded = counts_.by_distance[answer.outcome == v1::OUTCOME_SOLVED
                                                   ? std::min<size_t>(answer.distance, other)
                                                   : other];
  const bool is_best =
      answer.verdict == v1::VERDICT_OPTIMAL || answer.verdict == v1::VERDICT_RIGHT_CLAIM;
  ++graded.answers;
  graded.optimal += static_cast<int>(is_best);
  graded.solving += static_cast<int>(is_best || answer.verdict == v1::VERDICT_LONGER ||
                                     answer.verdict == v1::VERDICT_UNPROVED);
}

void Progress::SummarizeByDistance() const {
  const auto& rows = counts_.by_distance;
  if (std::ranges::count_if(rows, [](const auto& row) { return row.answers > 0; }) < 2) return;
  Say("distance  answers  right  optimal");
  for (const auto& row : rows) {
    if (row.answers == 0) continue;
    Say(absl::StrFormat("%8s %8d %6d %8d",
                        &row == &rows.back() ? "other" : absl::StrCat(&row - rows.data()),
                        row.answers, row.solving, row.optimal));
  }
}

uint64_t Progress::boards() const {
  return std::reduce(counts_.outcomes.begin(), counts_.outcomes.end());
}

bool Progress::is_long_at_terminal() const {
  return at_terminal_ && Steady::now() - start_ >= kLongRun;
}

void Progress::Show(double fraction) {
  if (!is_long_at_terminal() || Steady::now() - last_shown_ < kRedrawEvery) return;
  last_shown_ = Steady::now();
  std::string line;
  if (fraction > 0) {
    fraction = std::min(fraction, 1.0);
    for (int i = 0; i < kBarWidth; ++i) line += i < fraction * kBarWidth ? "█" : "░";
    absl::StrAppendFormat(&line, " %3.0f%%  ", 100 * fraction);
  }
  const double seconds = std::chrono::duration<double>(last_shown_ - start_).count();
  ShowProgress(absl::StrFormat("%s%d boards, %.0f a second", line, boards(),
                               static_cast<double>(boards()) / seconds));
}

void Progress::ShowBounds(const v1::Bounds& bounds) const {
  if (!is_long_at_terminal()) return;
  std::string line =
      absl::StrFormat("board %d: at least %d moves", boards() + 1, bounds.lower_bound());
  if (bounds.has_upper_bound()) absl::StrAppendFormat(&line, ", at most %d", bounds.upper_bound());
  ShowProgress(line);
}

void Progress::Summarize(bool graded) const {
  const char* plural = boards() == 1 ? "" : "s";
  if (graded) {
    SummarizeByDistance();
    auto verdicts = counts_.verdicts;
    verdicts[v1::VERDICT_UNSPECIFIED] = boards() - std::reduce(verdicts.begin(), verdicts.end());
    Say(absl::StrFormat("%d answer%s%s%s", boards(), plural, boards() > 0 ? ": " : "",
                        ListCounts<v1::Verdict>(verdicts)));
  } else if (is_long_at_terminal() && boards() > 1) {
    Say(absl::StrFormat("%d boards in %.1f s: %s", boards(),
                        std::chrono::duration<double>(Steady::now() - start_).count(),
                        ListCounts<v1::Outcome>(counts_.outcomes)));
  }
}

bool Progress::all_well(bool shortest) const {
  if (shortest && counts_.verdicts[v1::VERDICT_LONGER] + counts_.verdicts[v1::VERDICT_UNPROVED] > 0)
    return false;
  return counts_.outcomes[v1::OUTCOME_INVALID] + counts_.outcomes[v1::OUTCOME_TIMEOUT] +
             counts_.verdicts[v1::VERDICT_UNFINISHED] + counts_.verdicts[v1::VERDICT_ILLEGAL] +
             counts_.verdicts[v1::VERDICT_EMPTY] + counts_.verdicts[v1::VERDICT_WRONG_CLAIM] ==
         0;
}

}  // namespace tilebase
