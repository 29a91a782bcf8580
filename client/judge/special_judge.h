#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "client/input/line_input.h"
#include "client/input/record_sink.h"
#include "client/judge/judges.h"

namespace tilebase {

// Gives each of a judge's cases the contestant's answer as its moves, and passes it on.
class AnswerMatcher : public RecordSink {
 public:
  AnswerMatcher(const Judge& judge, LineInput& answers, RecordSink& sink)
      : RecordSink(/*keeps_fields=*/true), judge_(judge), answers_(answers), sink_(sink) {}

  void Complain(const std::string& message) override { sink_.Complain(message); }

  // Complains of answers that are left over.
  void Finish();

 private:
  size_t BlockSize() const override { return SIZE_MAX; }
  bool Take(std::shared_ptr<const RecordBlock> block) override;
  std::string NextAnswer();

  const Judge& judge_;
  LineInput& answers_;
  RecordSink& sink_;
  uint64_t cases_ = 0;
};

// Grades `given` as the judge would. `answer` is the check of those moves, if the judge accepts
// any, and otherwise the case's solution. The result's detail is kept in `detail`.
AnswerView GradeByText(const Judge& judge, std::string_view given, AnswerView answer,
                       uint64_t case_number, std::string& detail);

}  // namespace tilebase
