#include "daemon/service/call.h"

#include <algorithm>
#include <array>

#include "absl/cleanup/cleanup.h"
#include "core/base/status_macros.h"

namespace tilebase {
namespace {

// Enough for their cache misses to overlap, and few enough to stay in the first-level cache.
constexpr size_t kLookupsAtOnce = 64;
constexpr auto kReportEvery = std::chrono::milliseconds(500);

Clock::time_point ShortlyBefore(Clock::time_point deadline) {
  using std::chrono::milliseconds;
  if (deadline == Clock::time_point::max()) return deadline;
  const Clock::duration left = deadline - Clock::now();
  return deadline -
         std::min<Clock::duration>({left / 2, left / 10 + milliseconds(30), milliseconds(500)});
}

}  // namespace

Call::Call(Backend& backend, const Caller& caller, const Settings& settings)
    : backend_(backend),
      caller_(caller),
      settings_(settings),
      stop_at_(ShortlyBefore(caller.deadline)) {}

absl::Status Call::Answer(const CallTexts& texts, ReplyWriter& writer) {
  settings_.question.has_known_moves = texts.has_moves();
  const auto is_cancelled = [this] { return !MayCarryOn(); };
  ProblemReader reader(backend_.engine, texts, is_cancelled);
  constexpr size_t kWindowsBetweenPolls = 16;
  for (size_t windows = 1; true; ++windows) {
    // The lookups before a refused search, or a missing table, are still answered.
    absl::Status status = ReadWindow(reader);
    if (status.ok() && !searches_.empty()) RunSearches(writer);
    WriteReady(writer, /*ended=*/status.ok());
    RETURN_IF_ERROR(status);
    if (reader.left() == 0 || writer.full()) return absl::OkStatus();
    if (!reader.must_wait() && windows % kWindowsBetweenPolls != 0) continue;
    if (Clock::now() >= stop_at_) return absl::OkStatus();
    if (reader.must_wait()) WriteToCaller([&] { writer.Flush(); });
  }
}

// A window is a few lookups. Once it has a search it takes all it can, to keep every worker busy.
absl::Status Call::ReadWindow(ProblemReader& reader) {
  reader.BeginWindow();
  searches_.clear();
  window_size_ = written_ = searches_written_ = 0;
  size_t wanted = std::min(reader.left(), kLookupsAtOnce);
  do {
    if (problems_.size() < window_size_ + wanted) {
      problems_.resize(window_size_ + wanted);
      results_.resize(window_size_ + wanted);
    }
    const size_t first = window_size_;
    ASSIGN_OR_RETURN(const size_t count, reader.Read(std::span(problems_).subspan(first, wanted),
                                                     std::span(results_).subspan(first)));
    window_size_ += count;
    if (!reader.has_searched_goal() && !settings_.question.counts_or_lists()) break;
    for (size_t i = first; i < window_size_; ++i) {
      if (Engine::TakesSearch(settings_.question, problems_[i])) searches_.push_back(i);
    }
    if (searches_.empty()) break;
    progress_ = std::vector<std::atomic<Progress>>(searches_.size());
    RETURN_IF_ERROR(Admit(window_size_ - searches_[0] + reader.left()));
    wanted = reader.left();
  } while (wanted > 0 && !reader.must_wait());
  return absl::OkStatus();
}

void Call::RunSearches(ReplyWriter& writer) {
  // Results that would not fit the reply are not worth their time, or their memory.
  std::atomic<size_t> reply_bytes = 0;
  std::vector<std::atomic<Bounds>> so_far(searches_.size());
  const auto search = [&](size_t i, Budget& budget) {
    if (ticket_->is_stalled()) has_stalled_ = true;
    if (i > 0 && (reply_bytes >= kFullReplyBytes || has_stalled_)) return;
    const Problem& problem = problems_[searches_[i]];
    Result& result = results_[searches_[i]];
    budget.time_limit = settings_.time_limit;
    budget.so_far = &so_far[i];
    budget.memory = &backend_.memory;
    Engine::Answer(settings_.question, {&problem, 1}, budget, {&result, 1});
    nodes_ += budget.nodes;
    reply_bytes += result.best.size() * (result.solutions.size() + 1) *
                   (problem.board.puzzle.jumps() ? kLongestMoveText : 1);
    progress_[i] = budget.interrupted ? Progress::kCutShort : Progress::kDone;
  };
  Clock::time_point last_news = Clock::now();
  const auto carry_on = [&] {
    const size_t before = searches_written_;
    WriteReady(writer, /*ended=*/false);
    WriteToCaller([&] { writer.Flush(); });
    if (searches_written_ > before || searches_written_ == searches_.size()) {
      last_news = Clock::now();
    } else if (Clock::now() - last_news >= kReportEvery) {
      last_news = Clock::now();
      if (const Bounds bounds = so_far[searches_written_]; bounds.lower > 0)
        WriteToCaller([&] { writer.Report(bounds); });
    }
    return !writer.full() && MayCarryOn();
  };
  backend_.pool.Run({settings_.run, settings_.place, searches_.size(), search, carry_on, stop_at_});
}

void Call::WriteReady(ReplyWriter& writer, bool ended) {
  if (nodes_ > 0) {
    const uint64_t nodes = nodes_.exchange(0);
    writer.AddNodes(nodes);
    backend_.observer.OnNodes(nodes);
  }
  for (size_t count = 0; written_ < window_size_ && !writer.full(); written_ += count) {
    const size_t next_search =
        searches_written_ < searches_.size() ? searches_[searches_written_] : window_size_;
    count = std::clamp<size_t>(next_search - written_, 1, kLookupsAtOnce);
    const std::span<const Problem> problems(&problems_[written_], count);
    Result* const results = &results_[written_];
    if (written_ < next_search) {
      Budget unlimited;
      Engine::Answer(settings_.question, problems, unlimited, {results, count});
    } else {
      const Progress progress = progress_[searches_written_];
      if (progress != Progress::kDone && !ended) return;
      ++searches_written_;
      if (progress != Progress::kDone) {
        stopped_ = true;
        const Result* const so_far = progress == Progress::kCutShort ? results : nullptr;
        if (writer.AddUnfinished(problems[0], so_far)) CountOutcomes(written_, 1);
        continue;
      }
    }
    writer.Add(problems, results);
    CountOutcomes(written_, count);
  }
}

void Call::CountOutcomes(size_t first, size_t count) {
  if (!backend_.observer.counts_boards()) return;
  for (size_t i = first; i < first + count; ++i) {
    const Puzzle puzzle = problems_[i].goal != nullptr ? problems_[i].board.puzzle : Puzzle{};
    if (puzzle != counted_puzzle_) ReportOutcomes();
    counted_puzzle_ = puzzle;
    ++outcomes_[static_cast<int>(results_[i].outcome)];
  }
}

void Call::ReportOutcomes() {
  for (size_t outcome = 0; outcome < outcomes_.size(); ++outcome) {
    if (outcomes_[outcome] == 0) continue;
    backend_.observer.OnBoards(counted_puzzle_, static_cast<Outcome>(outcome),
                               std::exchange(outcomes_[outcome], 0));
  }
}

absl::Status Call::RunOnPool(absl::FunctionRef<void(Budget&)> work,
                             absl::FunctionRef<void()> meanwhile) {
  RETURN_IF_ERROR(Admit(1));
  stopped_ = true;
  const auto run = [&](size_t /*item*/, Budget& budget) {
    budget.time_limit = settings_.time_limit;
    work(budget);
    backend_.observer.OnNodes(budget.nodes);
    stopped_ = budget.interrupted;
  };
  const auto carry_on = [&] {
    WriteToCaller(meanwhile);
    return MayCarryOn();
  };
  backend_.pool.Run({.work = run, .carry_on = carry_on, .stop_at = stop_at_});
  return WhyStopped();
}

void Call::WriteToCaller(absl::FunctionRef<void()> write) {
  if (ticket_ == nullptr) return write();
  ticket_->BeginWrite();
  const absl::Cleanup end_write = [this] { ticket_->EndWrite(); };
  write();
}

absl::Status Call::WhyStopped() const {
  if (!stopped_) return absl::OkStatus();
  if (backend_.shutting_down) return absl::UnavailableError("the daemon is shutting down");
  if (Clock::now() < stop_at_) return absl::CancelledError("the caller left");
  return absl::DeadlineExceededError("the deadline came before the work was done");
}

absl::Status Call::Admit(size_t boards) {
  if (ticket_ != nullptr) return absl::OkStatus();
  if (backend_.shutting_down) return absl::UnavailableError("the daemon is shutting down");
  ASSIGN_OR_RETURN(ticket_, backend_.queue.Admit(boards));
  return absl::OkStatus();
}

}  // namespace tilebase
