#include "client/cli/pipeline.h"

#include <unistd.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/cli/console.h"
#include "client/judge/special_judge.h"
#include "client/output/remedies.h"
#include "core/base/text.h"
#include "core/program/exit_status.h"
#include "core/puzzle/board_text.h"
#include "proto/notation.h"

namespace tilebase {
namespace {

template <class Request>
Request RequestFor(const Flags& flags) {
  Request request;
  SetPuzzleFlags(flags, request);
  if (flags.effort) request.set_effort(*flags.effort);
  request.set_stats(flags.stats);
  if (flags.size) request.set_size(PuzzleName(*flags.size));
  request.set_notation(ToApi(flags.notation));
  return request;
}

// Whether contestants' answers are graded by comparing them with the judge's one right text.
bool ComparesText(const Flags& flags) {
  return flags.command == Command::kCheck && flags.judge != nullptr &&
         !flags.judge->accepts_any_moves();
}

BulkSettings SettingsFor(const Flags& flags, const Writer* writer = nullptr) {
  if (flags.command == Command::kHint) {
    auto request = RequestFor<v1::BatchHintRequest>(flags);
    request.set_best(flags.best);
    return request;
  }
  if (flags.command == Command::kCheck && !ComparesText(flags)) {
    auto request = RequestFor<v1::BatchCheckRequest>(flags);
    request.set_steps(flags.steps);
    request.set_credit(writer != nullptr && writer->wants_credit() && flags.judge == nullptr);
    request.set_verdict_only(flags.verdict_only ||
                             (writer != nullptr && !writer->wants_fields() && !flags.steps));
    return request;
  }
  auto request = RequestFor<v1::BatchSolveRequest>(flags);
  if (flags.max_moves) request.set_max_moves(*flags.max_moves);
  request.set_count(flags.count);
  request.set_all(flags.all);
  return request;
}

BulkOptions OptionsFor(const Flags& flags, const Progress& progress) {
  BulkOptions options{.deliver_in_parts = true, .has_known_moves = flags.judge == nullptr};
  options.on_bounds = [&progress](const v1::Bounds& bounds) { progress.ShowBounds(bounds); };
  options.batches_in_flight +=
      3 * static_cast<int>(std::min<ptrdiff_t>(3, std::ranges::count(flags.server, ',')));
  // The embedded service shares this process's memory, so waiting would free none.
  if (flags.server.empty()) options.outage_patience = {};
  options.AllowFor(absl::ToChronoMilliseconds(flags.time_limit), flags.effort.value_or(0));
  return options;
}

}  // namespace

Pipeline::Pipeline(const Client& client, const Flags& flags, std::unique_ptr<Writer> writer,
                   uint64_t total_bytes, OutputFile* file)
    : RecordSink(writer->wants_fields()),
      flags_(flags),
      writer_(std::move(writer)),
      file_(file),
      escapes_controls_(writer_->wants_fields() && isatty(STDOUT_FILENO) != 0),
      to_skip_(file != nullptr ? file->earlier_records() : 0),
      total_bytes_(total_bytes),
      goal_notes_(flags),
      checks_goal_flag_(!flags.goal.empty() && flags.judge == nullptr),
      progress_(file != nullptr ? file->earlier_counts() : Progress::Counts()),
      run_(client, SettingsFor(flags, writer_.get()), OptionsFor(flags, progress_)) {}

std::string Pipeline::SettingsText(const Flags& flags) {
  const auto serialize = [](const auto& request) { return request.SerializeAsString(); };
  return absl::StrCat(std::visit(serialize, SettingsFor(flags)), "/",
                      static_cast<int>(flags.command),
                      flags.output ? static_cast<int>(*flags.output) : -1, flags.steps,
                      flags.guards_formulas, flags.files.size() > 1);
}

void Pipeline::Follow(LineInput* input) {
  Flush();
  if (input_ != nullptr) earlier_bytes_ += input_->bytes_read();
  input_ = input;
  inputs_followed_ |= input != nullptr;
  if (input != nullptr) input->OnIdle([this] { return Flush(); });
}

void Pipeline::Complain(const std::string& message) { complaints_.push_back(message); }

bool Pipeline::Take(std::shared_ptr<const RecordBlock> block) {
  if (to_skip_ > 0 || !skip_status_.ok()) return Skip(*block);
  const double progress = total_bytes_ == 0 || input_ == nullptr
                              ? 0
                              : static_cast<double>(earlier_bytes_ + input_->bytes_taken()) /
                                    static_cast<double>(total_bytes_);
  return run_.Submit({block, &block->batch()}, [=, this](AnswerReader& answers) {
    return Deliver(*block, answers, progress);
  });
}

// Nothing has been sent yet, so this thread may act as the writer's.
bool Pipeline::Skip(const RecordBlock& block) {
  if (!skip_status_.ok()) return false;
  BeginSchema(block.schema());
  out_.clear();
  for (size_t i = 0; i < block.batch().size(); ++i) file_->Add(block[i], writer_->wants_fields());
  cases_ += block.batch().size();
  to_skip_ -= block.batch().size();
  if (to_skip_ == 0) skip_status_ = file_->CheckSameInput();
  return skip_status_.ok();
}

void Pipeline::BeginSchema(const std::shared_ptr<const Schema>& next) {
  if (next == written_schema_) return;
  written_schema_ = next;
  cases_ = 0;
  writer_->Begin(*next, out_);
}

void Pipeline::WriteOut(bool is_last) {
  if (output_status_.ok()) {
    output_status_ = file_ != nullptr    ? file_->Write(out_.view(), progress_.counts(), is_last)
                     : escapes_controls_ ? tilebase::WriteOut(EscapeTerminalControls(out_.view()))
                                         : tilebase::WriteOut(out_.view());
  }
  out_.clear();
}

bool Pipeline::Deliver(const RecordBlock& block, AnswerReader& answers, double progress) {
  constexpr size_t kWriteEvery = size_t{256} << 10;
  BeginSchema(block.schema());
  const auto refuse = [&](const std::string& place) {
    WriteOut();
    output_status_.Update(absl::DataLossError(place + ": " + writer_->refusal()));
    return false;
  };
  if (!writer_->refusal().empty()) {
    out_.clear();
    return refuse(written_schema_->name);
  }
  const bool is_special_judge = !flags_.answers.empty();
  Writer& writer = *writer_;
  size_t place = written_in_block_;
  AnswerView annotated;
  for (const AnswerView* answer = nullptr; (answer = answers.Next()) != nullptr; ++place) {
    const StoredRecord record = block[place];
    ++cases_;
    goal_notes_.NoteAnswer(record, *answer);
    if (checks_goal_flag_ && !record.goal().empty() && !CheckGoalFlag(record, *answer))
      return false;
    if (!answer->detail.empty() || is_special_judge)
      answer = &(annotated = Annotate(record, *answer));
    const size_t written = out_.size();
    writer.Write(record, *answer, out_);
    if (!writer.refusal().empty()) {
      out_.Truncate(written);
      return refuse(PlaceOf(record));
    }
    progress_.Add(*answer);
    if (file_ != nullptr) file_->Add(record, writer.wants_fields());
    if (out_.size() >= kWriteEvery) WriteOut();
  }
  written_in_block_ = place % block.batch().size();
  WriteOut();
  // Someone who is typing boards needs no bar.
  if (progress > 0 || isatty(STDIN_FILENO) == 0) progress_.Show(progress);
  return output_status_.ok();
}

// Adds what only the CLI knows: an earlier proof, its flags, where a board with no answer came
// from, and a judge's grade.
AnswerView Pipeline::Annotate(const StoredRecord& record, AnswerView answer) {
  if (const EarlierProof* proof = record.proof()) {
    ++proofs_kept_;
    return {.outcome = v1::OUTCOME_SOLVED,
            .distance = proof->distance,
            .moves = proof->moves.view(),
            .source = &proof->source,
            .nodes = proof->nodes,
            .microseconds = proof->microseconds};
  }
  if (answer.is_unproved()) RaiseLowerBound(record.lower_bound(), answer);
  if (!answer.remedies.empty()) {
    worded_ = answer.detail;
    for (const v1::Remedy remedy : answer.remedies) WordRemedy(remedy, {}, worded_);
    answer.detail = worded_;
  }
  if (answer.outcome != v1::OUTCOME_INVALID && answer.outcome != v1::OUTCOME_TIMEOUT) {
    return flags_.answers.empty()
               ? answer
               : GradeByText(*flags_.judge, record.moves(), answer, cases_, detail_);
  }
  detail_ = absl::StrCat(PlaceOf(record), ": ",
                         ToAbsl(record.fault().empty() ? answer.detail : record.fault()));
  if (answer.outcome == v1::OUTCOME_INVALID) answer.detail = detail_;
  if (answer.outcome == v1::OUTCOME_TIMEOUT && ComparesText(flags_))
    answer.verdict = v1::VERDICT_UNPROVED;
  if (flags_.judge != nullptr && flags_.command == Command::kSolve) {
    Say(detail_ + (answer.outcome == v1::OUTCOME_TIMEOUT ? " (out of time)" : ""));
  }
  return answer;
}

void Pipeline::RaiseLowerBound(int lower_bound, AnswerView& answer) {
  if (lower_bound <= answer.distance || answer.found == nullptr ||
      lower_bound > answer.found->upper_bound()) {
    return;
  }
  const AnswerView settled = {
      .source = answer.source, .nodes = answer.nodes, .microseconds = answer.microseconds};
  if (lower_bound > flags_.max_moves.value_or(lower_bound)) {
    answer = settled;
    answer.outcome = v1::OUTCOME_OVER_LIMIT;
    answer.distance = *flags_.max_moves + 1;
  } else if (lower_bound == answer.found->upper_bound() && !flags_.count && !flags_.all) {
    proved_moves_.clear();
    proved_moves_ += answer.found->found_moves();
    answer = settled;
    answer.outcome = v1::OUTCOME_SOLVED;
    answer.distance = lower_bound;
    answer.moves = proved_moves_.view();
  } else {
    answer.detail = raised_detail_ = absl::StrReplaceAll(
        ToAbsl(answer.detail),
        {{absl::StrCat(" ", answer.distance, " moves"), absl::StrCat(" ", lower_bound, " moves")}});
    answer.distance = lower_bound;
  }
}

std::string Pipeline::PlaceOf(const StoredRecord& record) const {
  const std::string& name = written_schema_->name;
  return absl::StrCat(name.empty() ? "argument " : Printable(name) + ":", record.line());
}

bool Pipeline::CheckGoalFlag(const StoredRecord& record, const AnswerView& answer) {
  const bool is_conflict = written_schema_->has_earlier_goal;
  if (has_reported_own_goal_ && !is_conflict) return true;
  if (!goal_notes_.OverridesGoalFlag(record, answer)) return true;
  has_reported_own_goal_ = true;
  const std::string goals =
      absl::StrCat(PlaceOf(record), ": the record's goal ", Quote(record.goal()),
                   " differs from --goal ", Quote(flags_.goal));
  if (!is_conflict) {
    Say(goals + ", which applies only to records with no goal");
    return true;
  }
  WriteOut();
  output_status_.Update(absl::InvalidArgumentError(
      goals + "; an earlier run wrote it, so remove that field, or give the original input"));
  return false;
}

int Pipeline::Finish(bool inputs_were_read) {
  Follow(nullptr);
  absl::Status status = run_.Finish();
  status.Update(output_status_);
  status.Update(to_skip_ > 0 ? file_->CheckSameInput() : skip_status_);
  // A table with no rows still gets its header.
  if (status.ok() && written_schema_ == nullptr && schema() != nullptr) BeginSchema(schema());
  if (status.ok() && (inputs_were_read || !out_.empty())) {
    WriteOut(/*is_last=*/inputs_were_read);
    status = output_status_;
  }
  if (status.ok() && !writer_->refusal().empty()) status = absl::DataLossError(writer_->refusal());
  if (inputs_followed_) goal_notes_.ReportAssumedGoal();
  if (const std::string remark = writer_->Remark(); !remark.empty()) Say(remark);
  if (proofs_kept_ > 0)
    Say(absl::StrCat("kept the input's own shortest solutions, ", proofs_kept_, " in all"));
  if (!status.ok()) return ExitStatusFor(status);
  std::ranges::for_each(advice_, Say);
  std::ranges::for_each(complaints_, Say);
  if (cases_ == 0 && complaints_.empty() && inputs_followed_ && inputs_were_read)
    Say("the input has no boards");
  progress_.Summarize(/*graded=*/flags_.command == Command::kCheck && flags_.arguments.empty());
  return progress_.all_well(flags_.shortest) && complaints_.empty() ? kExitOk : kExitSomeFailed;
}

}  // namespace tilebase
