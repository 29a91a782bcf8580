#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/output/writer.h"
#include "proto/names.h"

// The fields that an answer adds to a record in CSV and JSON Lines.

namespace tilebase {

enum class Field {
  kFile,
  kVerdict,
  kOutcome,
  kDistance,
  kMoves,
  kCount,
  kSolutions,
  kSteps,
  kOptions,
  kExcess,
  kRemaining,
  kFirstBadMove,
  kLowerBound,
  kGoal,
  kDetail,
  kFailure,
  kReadMoves,
  kLegalMoves,
  kReached,
  kReachedDistance,
  kStepDistances,
  kLostGround,
  kUpperBound,
  kFoundMoves,
  kNodes,
  kSeconds,
};
inline constexpr int kFieldCount = static_cast<int>(Field::kSeconds) + 1;

std::vector<Field> FieldsOf(const OutputOptions& options);
std::string_view NameOf(Field field);

// Of `fields`, those up to the last that this answer may have.
template <class Item, class Projection = std::identity>
std::span<const Item> UpToLastPresent(const std::vector<Item>& fields, const AnswerView& answer,
                                      Projection field_of = {}) {
  const bool ends_absent =
      answer.found == nullptr && std::invoke(field_of, fields.back()) == Field::kFoundMoves;
  static_assert(static_cast<int>(Field::kUpperBound) + 1 == static_cast<int>(Field::kFoundMoves));
  return std::span(fields).first(fields.size() - (ends_absent ? 2 : 0));
}

// The other fields hold only letters, digits, spaces, `-`, `/`, `:`, `?` and `*`, and need no
// escaping.
constexpr bool IsUsersText(Field field) { return field == Field::kFile || field == Field::kDetail; }

// Which of the user's names the answer's fields could take. The user's `goal` is not among them: it
// is the goal that was used, so the answer adds none.
class FieldNames {
 public:
  explicit FieldNames(const OutputOptions& options);

  // Whether `name` is a field's under `prefix`, in any letter case.
  bool Takes(std::string_view prefix, std::string_view name) const;
  // The same, under any prefix.
  bool CouldTake(std::string_view name) const;
  // The first of nothing, `tilebase_`, `tilebase2_` and so on that takes none of `names`.
  std::string FreePrefix(const std::set<std::string, std::less<>>& names) const;

 private:
  std::vector<std::string_view> names_;
  uint32_t initials_ = 0;  // Rules most of the user's names out at once.
};

struct Value {
  enum Kind { kAbsent, kNumber, kDecimal, kText, kList, kNumbers, kOptions };

  Kind kind = kAbsent;
  int64_t number = 0;     // Of a list: how many items it has.
  std::string_view text;  // Of a list: its items, with commas between. `?` is an unknown number.
};

inline Value NumberIf(bool present, int64_t number) {
  return {present ? Value::kNumber : Value::kAbsent, number};
}
inline Value TextIf(bool present, std::string_view text) {
  return {present ? Value::kText : Value::kAbsent, 0, text};
}

std::string SecondsOf(const AnswerView& answer);

// `scratch` holds the text of a list.
Value SolutionsOf(const AnswerView& answer, std::string& scratch);
Value StepsOf(const OutputOptions& options, const StoredRecord& record, const AnswerView& answer,
              std::string& scratch);

Value StepDistancesOf(const AnswerView& answer, std::string& scratch);
Value LostGroundOf(const AnswerView& answer, std::string& scratch);

// Whether move `step` of a graded answer, from 0, is proved to lead no closer to the goal.
bool LosesGround(const AnswerView& answer, size_t step);
// The distance after it, or `?`; with `!` if it does.
std::string MarkedDistanceOf(const AnswerView& answer, size_t step);

// Options are read from the answer.
[[gnu::always_inline]] inline Value ValueOf(Field field, const OutputOptions& options,
                                            const Schema& schema, const StoredRecord& record,
                                            const AnswerView& answer, std::string& scratch) {
  const bool solved = answer.outcome == v1::OUTCOME_SOLVED;
  const CreditView* const credit = answer.credit;
  switch (field) {
    case Field::kFile:
      return TextIf(true, schema.name);
    case Field::kVerdict:
      return TextIf(true, NameOf(answer.verdict));
    case Field::kOutcome:
      return TextIf(true, NameOf(answer.outcome));
    case Field::kDistance:
      return NumberIf(solved, answer.distance);
    case Field::kMoves:
      return TextIf(solved, answer.moves);
    case Field::kCount:
      return NumberIf(solved || answer.outcome == v1::OUTCOME_UNSOLVABLE,
                      answer.solutions != nullptr ? answer.solutions->count() : 0);
    case Field::kSolutions:
      return SolutionsOf(answer, scratch);
    case Field::kSteps:
      return StepsOf(options, record, answer, scratch);
    case Field::kOptions:
      return {answer.outcome == v1::OUTCOME_INVALID ? Value::kAbsent : Value::kOptions};
    case Field::kExcess:
      return NumberIf(
          solved && (answer.verdict == v1::VERDICT_LONGER || answer.verdict == v1::VERDICT_OPTIMAL),
          answer.verdict_number);
    case Field::kRemaining:
      return NumberIf(answer.verdict == v1::VERDICT_UNFINISHED && answer.verdict_number > 0,
                      answer.verdict_number);
    case Field::kFirstBadMove:
      return NumberIf(answer.verdict == v1::VERDICT_ILLEGAL, answer.verdict_number);
    case Field::kLowerBound:
      return NumberIf(answer.is_unproved() || answer.outcome == v1::OUTCOME_OVER_LIMIT,
                      answer.distance);
    case Field::kGoal:
      return answer.source != nullptr ? TextIf(true, answer.source->goal()) : Value();
    case Field::kDetail:
      return TextIf(!answer.detail.empty(), answer.detail);
    case Field::kFailure:
      return credit != nullptr && credit->failure != v1::FAILURE_UNSPECIFIED
                 ? TextIf(true, NameOf(credit->failure))
                 : Value();
    case Field::kReadMoves:
      return credit != nullptr ? TextIf(true, credit->read_moves) : Value();
    case Field::kLegalMoves:
      return credit != nullptr ? NumberIf(true, credit->legal_moves) : Value();
    case Field::kReached:
      return credit != nullptr ? TextIf(true, credit->reached) : Value();
    case Field::kReachedDistance:
      return credit != nullptr ? NumberIf(credit->reached_distance >= 0, credit->reached_distance)
                               : Value();
    case Field::kStepDistances:
      return StepDistancesOf(answer, scratch);
    case Field::kLostGround:
      return LostGroundOf(answer, scratch);
    case Field::kUpperBound:
      return answer.found != nullptr ? NumberIf(true, answer.found->upper_bound()) : Value();
    case Field::kFoundMoves:
      return answer.found != nullptr ? TextIf(true, answer.found->found_moves()) : Value();
    case Field::kNodes:
      return NumberIf(true, answer.nodes);
    case Field::kSeconds:
      return {Value::kDecimal, 0, scratch = SecondsOf(answer)};
  }
  return {};
}

// For a text that is not the user's.
inline void AppendPlainText(Field field, const Value& value, TextBuffer& out) {
  field == Field::kMoves ? out.AppendPadded(value.text) : static_cast<void>(out += value.text);
}

// As in `d=18 l=20`, with `>=` before a lower bound.
void AppendOptions(const AnswerView& answer, TextBuffer& out);

}  // namespace tilebase
