#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "client/bulk_run.h"
#include "client/cli/flags.h"
#include "client/cli/goal_notes.h"
#include "client/cli/output_file.h"
#include "client/cli/progress.h"
#include "client/input/line_input.h"
#include "client/input/record_sink.h"
#include "client/output/writer.h"

namespace tilebase {

// Carries records from a reader, through the daemon, to a writer and standard output. The reader's
// thread fills blocks; the bulk run's threads write them out, one at a time.
class Pipeline final : public RecordSink {
 public:
  // `total_bytes` is the size of all inputs, or 0 if it is unknown. `file` is that of `-o`.
  Pipeline(const Client& client, const Flags& flags, std::unique_ptr<Writer> writer,
           uint64_t total_bytes, OutputFile* file = nullptr);

  // All that shapes the answers and their output.
  static std::string SettingsText(const Flags& flags);

  // Has answers sent on whenever `input` pauses, and measures progress by it, until the next call.
  void Follow(LineInput* input);

  void Complain(const std::string& message) override;

  void Advise(const std::string& message) override { advice_.push_back(message); }

  bool ended() const override { return run_.ended() || !skip_status_.ok(); }

  // Waits for the last answer, and returns the exit status.
  int Finish(bool inputs_were_read);

 private:
  size_t BlockSize() const override {
    return to_skip_ > 0 ? std::min<uint64_t>(to_skip_, 4096) : run_.batch_size();
  }
  bool Take(std::shared_ptr<const RecordBlock> block) override;
  bool Deliver(const RecordBlock& block, AnswerReader& answers, double progress);
  bool Skip(const RecordBlock& block);
  void WriteOut(bool is_last = false);
  void BeginSchema(const std::shared_ptr<const Schema>& next);
  AnswerView Annotate(const StoredRecord& record, AnswerView answer);
  // Applies what an earlier run proved of a board that this run left unproved.
  void RaiseLowerBound(int lower_bound, AnswerView& answer);
  // Reports a record whose own goal outranks `--goal`. False if that ends the run.
  bool CheckGoalFlag(const StoredRecord& record, const AnswerView& answer);
  std::string PlaceOf(const StoredRecord& record) const;

  const Flags& flags_;
  const std::unique_ptr<Writer> writer_;

  OutputFile* const file_;
  const bool escapes_controls_;  // CSV or JSON goes to a terminal.

  // The reader's.
  uint64_t to_skip_;  // Records that the file has already.
  absl::Status skip_status_;
  const uint64_t total_bytes_;
  uint64_t earlier_bytes_ = 0;
  LineInput* input_ = nullptr;
  bool inputs_followed_ = false;
  std::vector<std::string> complaints_;
  std::vector<std::string> advice_;

  // The writer's.
  std::shared_ptr<const Schema> written_schema_;
  uint64_t cases_ = 0;  // Of that input.
  uint64_t proofs_kept_ = 0;
  size_t written_in_block_ = 0;
  TextBuffer out_;
  std::string worded_;
  std::string detail_;
  std::string raised_detail_;
  TextBuffer proved_moves_;
  GoalNotes goal_notes_;
  bool checks_goal_flag_;
  bool has_reported_own_goal_ = false;
  absl::Status output_status_;
  Progress progress_;

  BulkRun run_;  // Last, so that its threads end before the rest goes.
};

}  // namespace tilebase
