#include "client/output/fields.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/base/text.h"
#include "core/puzzle/board_text.h"

namespace tilebase {
namespace {

// A bit for the first letter, the same in either case.
uint32_t InitialOf(std::string_view name) { return 1U << (name[0] & 31); }

}  // namespace

std::vector<Field> FieldsOf(const OutputOptions& options) {
  if (options.command == Command::kGenerate)
    return {Field::kDistance, Field::kLowerBound, Field::kUpperBound};
  const bool solve = options.command == Command::kSolve;
  const bool check = options.command == Command::kCheck;
  std::vector<Field> fields;
  for (const auto& [field, wanted] : std::initializer_list<std::pair<Field, bool>>{
           {Field::kFile, options.marks_files},
           {Field::kVerdict, check},
           {Field::kOutcome, true},
           {Field::kDistance, true},
           {Field::kMoves, !check},
           {Field::kCount, options.count},
           {Field::kSolutions, options.all},
           {Field::kSteps, options.steps && !check},
           {Field::kOptions, !solve && !check},
           {Field::kExcess, check},
           {Field::kRemaining, check},
           {Field::kFirstBadMove, check},
           {Field::kLowerBound, true},
           {Field::kGoal, true},
           {Field::kDetail, true},
           {Field::kFailure, options.credit},
           {Field::kReadMoves, options.credit},
           {Field::kLegalMoves, options.credit},
           {Field::kReached, options.credit},
           {Field::kReachedDistance, options.credit},
           {Field::kStepDistances, options.steps && check},
           {Field::kLostGround, options.steps && check},
           {Field::kUpperBound, true},
           {Field::kFoundMoves, true},
           {Field::kNodes, options.stats},
           {Field::kSeconds, options.stats}}) {
    if (wanted) fields.push_back(field);
  }
  return fields;
}

std::string_view NameOf(Field field) {
  constexpr std::array<std::string_view, kFieldCount> kNames = {
      "file",           "verdict",        "outcome",     "distance",    "moves",
      "count",          "solutions",      "steps",       "options",     "excess",
      "remaining",      "first_bad_move", "lower_bound", "goal",        "detail",
      "failure",        "read_moves",     "legal_moves", "reached",     "reached_distance",
      "step_distances", "lost_ground",    "upper_bound", "found_moves", "nodes",
      "seconds"};
  return kNames[static_cast<int>(field)];
}

FieldNames::FieldNames(const OutputOptions& options) {
  for (const Field field : FieldsOf(options)) {
    names_.push_back(NameOf(field));
    initials_ |= InitialOf(names_.back());
  }
}

bool FieldNames::Takes(std::string_view prefix, std::string_view name) const {
  if (name.size() <= prefix.size() || (initials_ & InitialOf(name.substr(prefix.size()))) == 0)
    return false;
  if (!EqualsIgnoringCase(name.substr(0, prefix.size()), prefix)) return false;
  if (EqualsIgnoringCase(name, NameOf(Field::kGoal))) return false;
  return std::ranges::any_of(names_, [&](std::string_view ours) {
    return EqualsIgnoringCase(name.substr(prefix.size()), ours);
  });
}

bool FieldNames::CouldTake(std::string_view name) const {
  constexpr std::string_view kStem = "tilebase";
  return Takes("", name) || EqualsIgnoringCase(name.substr(0, kStem.size()), kStem);
}

std::string FieldNames::FreePrefix(const std::set<std::string, std::less<>>& names) const {
  std::string prefix;
  for (int round = 1;
       std::ranges::any_of(names, [&](const std::string& name) { return Takes(prefix, name); });
       ++round) {
    prefix = round == 1 ? "tilebase_" : absl::StrCat("tilebase", round, "_");
  }
  return prefix;
}

std::string SecondsOf(const AnswerView& answer) {
  return absl::StrFormat("%.6f", static_cast<double>(answer.microseconds) / 1e6);
}

Value SolutionsOf(const AnswerView& answer, std::string& scratch) {
  if (answer.solutions == nullptr) return {};
  scratch = absl::StrJoin(answer.solutions->moves(), ",");
  return {Value::kList, answer.solutions->moves_size(), scratch};
}

Value StepsOf(const OutputOptions& options, const StoredRecord& record, const AnswerView& answer,
              std::string& scratch) {
  if (answer.outcome != v1::OUTCOME_SOLVED && answer.found == nullptr) return {};
  scratch = absl::StrJoin(StepsOf(options, record, answer), ",",
                          [](std::string* out, const Board& step) { AppendBoard(step, *out); });
  return {Value::kList, answer.found != nullptr ? answer.found->upper_bound() : answer.distance,
          scratch};
}

bool LosesGround(const AnswerView& answer, size_t step) {
  const std::span<const int32_t> distances = answer.credit->step_distances;
  const int start = answer.outcome == v1::OUTCOME_SOLVED ? answer.distance : -1;
  const int before = step == 0 ? start : distances[step - 1];
  return before >= 0 && distances[step] >= before;
}

std::string MarkedDistanceOf(const AnswerView& answer, size_t step) {
  const int distance = answer.credit->step_distances[step];
  return distance < 0 ? "?" : absl::StrCat(distance, LosesGround(answer, step) ? "!" : "");
}

Value StepDistancesOf(const AnswerView& answer, std::string& scratch) {
  if (answer.credit == nullptr) return {};
  scratch = absl::StrJoin(answer.credit->step_distances, ",", [](std::string* out, int distance) {
    out->append(distance < 0 ? "?" : absl::StrCat(distance));
  });
  return {Value::kNumbers, 0, scratch};
}

Value LostGroundOf(const AnswerView& answer, std::string& scratch) {
  if (answer.credit == nullptr) return {};
  scratch.clear();
  for (size_t step = 0; step < answer.credit->step_distances.size(); ++step) {
    if (LosesGround(answer, step)) absl::StrAppend(&scratch, scratch.empty() ? "" : ",", step + 1);
  }
  return {Value::kNumbers, 0, scratch};
}

void AppendOptions(const AnswerView& answer, TextBuffer& out) {
  for (const OptionView& option : answer.options) {
    if (&option != answer.options.data()) out += ' ';
    out += option.move;
    if (!option.proved) out += '>';
    out += '=';
    out.AppendNumber(option.distance);
  }
}

}  // namespace tilebase
