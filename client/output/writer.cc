#include "client/output/writer.h"

#include "absl/strings/str_format.h"
#include "core/base/text.h"
#include "core/puzzle/problem_text.h"
#include "core/puzzle/replay.h"

namespace tilebase {
namespace {

class JudgeWriter : public Writer {
 public:
  explicit JudgeWriter(const Judge& judge) : judge_(judge) {}

  void Begin(const Schema& /*schema*/, TextBuffer& /*out*/) override { cases_ = 0; }

  void Write(const StoredRecord& /*record*/, const AnswerView& answer, TextBuffer& out) override {
    ++cases_;
    if (answer.outcome == v1::OUTCOME_INVALID || answer.outcome == v1::OUTCOME_TIMEOUT) return;
    if (std::exchange(has_written_, true) && judge_.spaced) out += '\n';
    AppendJudgeAnswer(judge_, answer, cases_, out);
  }

 private:
  const Judge& judge_;
  uint64_t cases_ = 0;
  bool has_written_ = false;
};

}  // namespace

std::unique_ptr<Writer> MakeWriter(Format format, const OutputOptions& options,
                                   std::optional<char> delimiter) {
  if (format == Format::kCsv) return MakeCsvWriter(options, delimiter);
  return format == Format::kJsonl ? MakeJsonlWriter(options) : MakeTextWriter(options);
}

std::unique_ptr<Writer> MakeJudgeWriter(const Judge& judge) {
  return std::make_unique<JudgeWriter>(judge);
}

std::optional<Board> BoardOf(const OutputOptions& options, const StoredRecord& record,
                             const AnswerView& answer) {
  Board board;
  const bool is_valid =
      answer.source != nullptr &&
      ParseProblem({record.board(), answer.source->goal(), options.size, options.metric}, board)
          .ok();
  return is_valid ? std::optional(board) : std::nullopt;
}

std::vector<Board> StepsOf(const OutputOptions& options, const StoredRecord& record,
                           const AnswerView& answer) {
  const std::optional<Board> board = BoardOf(options, record, answer);
  if (!board) return {};
  Path path;
  ReplayMoves(*board, answer.credit != nullptr ? answer.credit->read_moves : answer.best_moves(),
              options.notation, &path);
  return BoardsAlong(*board, path);
}

std::string Printable(std::string_view text) {
  std::string printable;
  for (const char& c : text) {
    absl::ascii_iscntrl(c) ? printable.append(absl::CHexEscape({&c, 1})) : printable.append(1, c);
  }
  return EscapeTerminalControls(printable);
}

std::string EscapeTerminalControls(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, CharacterLength(text));
    const auto last_byte = static_cast<uint8_t>(character.back());
    const bool is_c0 =
        last_byte < ' ' && last_byte != '\t' && last_byte != '\n' && !text.starts_with("\r\n");
    // A C1 control is a byte from 0x80 to 0x9F, alone or after 0xC2.
    const bool is_c1 =
        last_byte >= 0x80 && last_byte < 0xA0 && (character.size() == 1 || character[0] == '\xC2');
    if (is_c0 || is_c1) {
      absl::StrAppendFormat(&escaped, "\\u%04x", last_byte);
    } else {
      escaped += character;
    }
    text.remove_prefix(character.size());
  }
  return escaped;
}

}  // namespace tilebase
