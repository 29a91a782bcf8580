#include "client/output/fields.h"
#include "client/output/writer.h"
#include "proto/names.h"

namespace tilebase {
namespace {

class TextWriter : public Writer {
 public:
  explicit TextWriter(OutputOptions options)
      : options_(std::move(options)),
        is_plain_solve_(options_.command == Command::kSolve && !options_.all && !options_.count &&
                        !options_.steps && !options_.stats && !options_.marks_files) {
    for (int outcome = v1::OUTCOME_SOLVED; outcome <= v1::OUTCOME_OVER_LIMIT; ++outcome) {
      for (int distance = 0; distance < kDistances; ++distance) {
        Start& start = starts_[outcome][distance];
        const std::string text = outcome == v1::OUTCOME_SOLVED
                                     ? std::to_string(distance) + '\t'
                                     : std::string(NameOf(static_cast<v1::Outcome>(outcome)));
        start.size = text.copy(start.text.data(), start.text.size());
      }
    }
  }

  void Begin(const Schema& schema, TextBuffer& out) override {
    Writer::Begin(schema, out);
    if (options_.marks_files) mark_ = Printable(schema.name) + '\t';
  }

  void Write(const StoredRecord& record, const AnswerView& answer, TextBuffer& out) override {
    if (!is_plain_solve_ || answer.outcome > v1::OUTCOME_OVER_LIMIT ||
        answer.distance >= kDistances) {
      return WriteAnyLine(record, answer, out);
    }
    // Two copies of fixed size, with no branch on the outcome.
    const Start& start = starts_[answer.outcome][answer.distance];
    const std::string_view moves = answer.moves;
    char* const line = out.Room(sizeof start + moves.size());
    std::memcpy(line, &start, sizeof start);
    char* const end = TextBuffer::CopyPadded(moves, line + start.size);
    *end = '\n';
    out.EndAt(end + 1);
  }

 private:
  // How a line starts.
  struct Start {
    std::array<char, 15> text;
    uint8_t size;
  };
  static constexpr int kDistances = 64;

  [[gnu::noinline]] void WriteAnyLine(const StoredRecord& record, const AnswerView& answer,
                                      TextBuffer& out) {
    out += mark_;
    if (options_.command == Command::kGenerate) return WriteLabel(record, answer, out);
    if (options_.command == Command::kCheck) {
      out += NameOf(answer.verdict);
    } else if (answer.outcome == v1::OUTCOME_SOLVED) {
      out.AppendNumber(answer.distance);
      out += '\t';
      options_.command == Command::kHint ? AppendOptions(answer, out)
                                         : AppendSolutions(record, answer, out);
    } else {
      out += NameOf(answer.outcome);
    }
    if (!answer.detail.empty()) (out += '\t') += answer.detail;
    if (answer.is_unproved() && !answer.options.empty()) {
      out += '\t';
      AppendOptions(answer, out);
    }
    if (answer.found != nullptr && options_.command != Command::kCheck) {
      out += '\t';
      out.AppendNumber(answer.found->upper_bound());
      (out += '\t') += answer.found->found_moves();
      if (options_.steps) (out += '\t') += StepsOf(options_, record, answer, scratch_).text;
    }
    if (answer.credit != nullptr) {
      if (answer.detail.empty()) out += '\t';
      out += '\t';
      for (size_t step = 0; step < answer.credit->step_distances.size(); ++step)
        (out += step > 0 ? " " : "") += MarkedDistanceOf(answer, step);
    }
    if (options_.stats) {
      out += '\t';
      out.AppendNumber(answer.nodes);
      (out += '\t') += SecondsOf(answer);
    }
    out += '\n';
  }

  static void WriteLabel(const StoredRecord& record, const AnswerView& answer, TextBuffer& out) {
    (out += record.board()) += '\t';
    out.AppendNumber(answer.distance);
    if (answer.is_unproved()) out += "..";
    if (answer.found != nullptr) out.AppendNumber(answer.found->upper_bound());
    out += '\n';
  }

  void AppendSolutions(const StoredRecord& record, const AnswerView& answer, TextBuffer& out) {
    const auto value = [&](Field field) {
      return ValueOf(field, options_, schema(), record, answer, scratch_);
    };
    out += options_.all ? value(Field::kSolutions).text : answer.moves;
    if (options_.count) {
      out += '\t';
      out.AppendNumber(value(Field::kCount).number);
    }
    if (options_.steps) (out += '\t') += value(Field::kSteps).text;
  }

  const OutputOptions options_;
  const bool is_plain_solve_;
  std::array<std::array<Start, kDistances>, v1::OUTCOME_OVER_LIMIT + 1> starts_{};
  std::string mark_;
  std::string scratch_;
};

}  // namespace

std::unique_ptr<Writer> MakeTextWriter(const OutputOptions& options) {
  return std::make_unique<TextWriter>(options);
}

}  // namespace tilebase
