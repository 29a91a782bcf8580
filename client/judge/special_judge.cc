#include "client/judge/special_judge.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"

namespace tilebase {
namespace {

// An answer on one line, with single spaces.
std::string Flatten(std::string text) {
  std::ranges::replace_if(text, absl::ascii_isspace, ' ');
  absl::RemoveExtraAsciiWhitespace(&text);
  return text;
}

}  // namespace

// Answers go by their place, because an empty line is the right answer for the goal itself.
std::string AnswerMatcher::NextAnswer() {
  std::string answer(answers_.Next().value_or(""));
  if (judge_.spaced && cases_ > 0 && Trim(answer).empty()) answer = answers_.Next().value_or("");
  for (auto more = std::ranges::count(judge_.solved, '\n'); more > 0; --more) {
    answer.append(1, ' ').append(answers_.Next().value_or(""));
  }
  ++cases_;
  return Flatten(std::move(answer));
}

bool AnswerMatcher::Take(std::shared_ptr<const RecordBlock> block) {
  if (cases_ == 0) sink_.Begin({.name = block->schema()->name, .columns = {"board", "answer"}});
  for (size_t i = 0; i < block->batch().size(); ++i) {
    const StoredRecord record = (*block)[i];
    const std::string answer = NextAnswer();
    const std::array<std::string_view, 2> fields = {record.field(record.field_count() - 1), answer};
    if (!sink_.Add({record.line(), record.board(), record.goal(), answer, record.fault(), fields}))
      return false;
  }
  return sink_.Flush();
}

void AnswerMatcher::Finish() {
  while (const std::optional<std::string_view> line = answers_.Next()) {
    if (Trim(*line).empty()) continue;
    return Complain(absl::StrCat(answers_.name(), ":", answers_.line_number(),
                                 ": there are more answers than boards"));
  }
}

AnswerView GradeByText(const Judge& judge, std::string_view given, AnswerView answer,
                       uint64_t case_number, std::string& detail) {
  if (judge.accepts_any_moves()) {
    // The general grammar is more lenient than a judge.
    const char* const letters = judge.solved == "%M" ? "UDLR" : "udlr";
    const size_t most = judge.longest_answer.value_or(given.size());
    const size_t bad = std::min(given.find_first_not_of(letters), most);
    const bool fails_earlier =
        answer.verdict == v1::VERDICT_ILLEGAL && answer.verdict_number <= static_cast<int>(bad);
    if (bad >= given.size() || given == judge.unsolved || fails_earlier) return answer;
    answer.verdict = v1::VERDICT_ILLEGAL;
    answer.verdict_number = static_cast<int>(bad) + 1;
    answer.detail = detail = absl::StrCat(
        "move ", bad + 1, ": this judge takes ",
        bad == most
            ? absl::StrCat("at most ", most, " moves")
            : absl::StrCat("only the letters ", letters, ", or '", ToAbsl(judge.unsolved), "'"));
    return answer;
  }
  TextBuffer wording;
  AppendJudgeAnswer(judge, answer, case_number, wording);
  const std::string right = Flatten(std::string(wording.view()));
  if (given == right) {
    answer.verdict =
        answer.outcome == v1::OUTCOME_SOLVED ? v1::VERDICT_OPTIMAL : v1::VERDICT_RIGHT_CLAIM;
  } else {
    answer.verdict = given.empty() ? v1::VERDICT_EMPTY : v1::VERDICT_WRONG_CLAIM;
    answer.detail = detail = absl::StrCat("the answer is '", right, "', not ", Quote(given));
  }
  return answer;
}

}  // namespace tilebase
