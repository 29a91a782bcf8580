#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/answer_reader.h"
#include "client/input/record_block.h"
#include "client/judge/judges.h"
#include "core/puzzle/move_text.h"

namespace tilebase {

enum class Command { kSolve, kHint, kCheck, kGenerate, kDraw, kInfo };

// What was asked, as far as that shapes the output.
struct OutputOptions {
  Command command = Command::kSolve;
  bool count = false;
  bool all = false;
  bool steps = false;
  bool stats = false;
  bool credit = false;
  bool marks_files = false;
  bool guards_formulas = true;
  Notation notation = Notation::kBlank;
  std::optional<Puzzle> size;
  Metric metric = Metric::kSingle;
  std::string prefix;  // Before the names of the answer's fields.
};

// Turns records and their answers into output.
class Writer {
 public:
  virtual ~Writer() = default;

  // Whether it uses `Record::fields`.
  virtual bool wants_fields() const { return false; }
  // Whether it shows how far graded moves got.
  virtual bool wants_credit() const { return wants_fields(); }
  // Comes before the records of each input. `schema` stays valid until the next.
  virtual void Begin(const Schema& schema, TextBuffer& /*out*/) { schema_ = &schema; }
  // Appends one whole record to `out`.
  virtual void Write(const StoredRecord& record, const AnswerView& answer, TextBuffer& out) = 0;

  // What to tell the user at the end, if anything.
  virtual std::string Remark() const { return ""; }

  // Why the last input or record cannot be written as it is, if it cannot. That ends the run.
  const std::string& refusal() const { return refusal_; }

 protected:
  void Refuse(std::string cause) { refusal_ = std::move(cause); }
  const Schema& schema() const { return *schema_; }

 private:
  const Schema* schema_ = nullptr;
  std::string refusal_;
};

// One line a board, for a pipe.
std::unique_ptr<Writer> MakeTextWriter(const OutputOptions& options);
// Boards drawn, for a person.
std::unique_ptr<Writer> MakeTerminalWriter(const OutputOptions& options, bool colour);
// As text, CSV or JSON Lines. CSV has the input's delimiter, unless `delimiter` is given.
std::unique_ptr<Writer> MakeWriter(Format format, const OutputOptions& options,
                                   std::optional<char> delimiter);
std::unique_ptr<Writer> MakeCsvWriter(const OutputOptions& options, std::optional<char> delimiter);
std::unique_ptr<Writer> MakeJsonlWriter(const OutputOptions& options);
// Leaves out invalid boards and timeouts, for which a judge has no wording.
std::unique_ptr<Writer> MakeJudgeWriter(const Judge& judge);

// The board that was answered, unless it is invalid.
std::optional<Board> BoardOf(const OutputOptions& options, const StoredRecord& record,
                             const AnswerView& answer);

// The boards after each move of an answer: proved, found, or graded and legal.
std::vector<Board> StepsOf(const OutputOptions& options, const StoredRecord& record,
                           const AnswerView& answer);

// `text` with its control characters made visible, so that it stays on its line and in its field.
std::string Printable(std::string_view text);

// `text` with an escape for each control character that a terminal would act on. Tabs and line
// endings stay, and JSON stays valid.
std::string EscapeTerminalControls(std::string_view text);

}  // namespace tilebase
