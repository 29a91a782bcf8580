#include "client/cli/earlier_answers.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "absl/strings/numbers.h"
#include "core/base/text.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/problem_text.h"
#include "core/puzzle/replay.h"

namespace tilebase {
namespace {

// Which of `names` are the answer's: `outcome`, `distance` and `moves` together, and then any that
// `solve` writes, in its order. The user's own may stand before, between and after those.
std::vector<std::optional<Field>> AnswerFields(std::span<const std::string> names,
                                               const std::string& prefix) {
  const std::vector<Field> order =
      FieldsOf({.count = true, .all = true, .steps = true, .stats = true});
  const auto is_named = [&](const std::string& name, Field field) {
    return name == prefix + std::string(NameOf(field));
  };
  std::vector<std::optional<Field>> fields(names.size());
  auto next = order.begin();
  const auto first =
      std::search(names.begin(), names.end(), order.begin(), order.begin() + 3, is_named);
  for (auto name = first; name != names.end(); ++name) {
    const auto field = std::find_if(next, order.end(), std::bind_front(is_named, *name));
    if (field == order.end() || (*field == Field::kSeconds && field != next)) continue;
    fields[name - names.begin()] = *field;
    next = field + 1;
  }
  return fields;
}

// A table of that size is always there, and a lookup costs less than trust.
constexpr int kMostCellsLookedUpAgain = 10;

// A record states neither its metric nor whether its goal was edited, so its bounds hold only where
// its moves show both. They solve `board` in `length` moves, as many as the record says.
bool ShowsGoalAndMetric(Board board, const Board& goal, std::string_view moves, Notation notation,
                        int length) {
  // The moves met the earlier goal too. If they end at the only board that meets this one, it is
  // no nearer than that was. A goal with open cells may be.
  if (goal.puzzle.loose() && std::ranges::contains(goal.used(), kAnything)) return false;
  // A bound on row slides also bounds single slides, but not the reverse. Only a record of row
  // slides counts fewer moves than it has single slides.
  if (!board.puzzle.slides_rows()) return true;
  board.puzzle = board.puzzle.In(Metric::kSingle);
  const Replay single = ReplayMoves(board, moves, notation);
  return !single.fault.empty() || single.length > length;
}

}  // namespace

bool EarlierAnswers::HasEarlierGoal(std::span<const std::string> names) {
  const std::string_view outcome = NameOf(Field::kOutcome);
  for (auto name = names.begin(); name != names.end(); ++name) {
    if (!name->ends_with(outcome)) continue;
    const std::string prefix = name->substr(0, name->size() - outcome.size());
    if (std::ranges::contains(name, names.end(), prefix + std::string(NameOf(Field::kGoal))))
      return true;
  }
  return false;
}

std::optional<std::string> EarlierAnswers::TakePrefix(Format format,
                                                      std::vector<std::string>& names) {
  const std::string_view outcome = NameOf(Field::kOutcome);
  for (auto name = names.rbegin(); name != names.rend(); ++name) {
    if (!name->ends_with(outcome)) continue;
    std::string prefix = name->substr(0, name->size() - outcome.size());
    const auto has = [&](Field field) {
      return std::ranges::count(names, prefix + std::string(NameOf(field))) > 0;
    };
    const std::vector<std::optional<Field>> fields = AnswerFields(names, prefix);
    const auto is_answers = [&](Field field) { return std::ranges::count(fields, field) > 0; };
    // A player's log may have an outcome, a distance and moves too, and those prove nothing.
    const bool is_marked = format == Format::kCsv ? has(Field::kLowerBound) && has(Field::kDetail)
                                                  : !prefix.empty() || is_answers(Field::kGoal) ||
                                                        has(Field::kLowerBound);
    const bool is_hint = std::ranges::contains(name.base(), names.end(),
                                               prefix + std::string(NameOf(Field::kOptions)));
    if (!is_answers(Field::kOutcome) || !is_marked || is_hint) continue;
    // JSON leaves out what does not apply, so later records bring further names.
    const auto first =
        names.begin() + (std::ranges::find(fields, Field::kOutcome) - fields.begin());
    const FieldNames ours({.count = true, .all = true, .steps = true, .stats = true});
    names.erase(std::remove_if(first, names.end(),
                               [&](const std::string& later) {
                                 return format == Format::kCsv
                                            ? fields[&later - names.data()].has_value()
                                            : ours.Takes(prefix, later);
                               }),
                names.end());
    return prefix;
  }
  return std::nullopt;
}

void EarlierAnswers::BeginOnce() {
  if (schema() == nullptr || std::exchange(has_begun_, true)) return;
  Schema own = *schema();
  columns_ = AnswerFields(own.columns, prefix_);
  own.columns.clear();
  for (size_t i = 0; i < columns_.size(); ++i) {
    if (!columns_[i]) own.columns.push_back(schema()->columns[i]);
  }
  sink_.Begin(own);
}

void EarlierAnswers::Finish() {
  Flush();
  BeginOnce();
}

bool EarlierAnswers::Take(std::shared_ptr<const RecordBlock> block) {
  BeginOnce();
  for (size_t i = 0; i < block->batch().size(); ++i) {
    const StoredRecord stored = (*block)[i];
    Record record = {stored.line(), stored.board(), stored.goal(), stored.moves(), stored.fault()};
    const Values values = block->schema()->format == Format::kCsv ? SplitRow(stored, record)
                                                                  : SplitObject(stored, record);
    record.fields = own_fields_;
    if (!Pass(values, record)) return false;
  }
  return sink_.Flush();
}

EarlierAnswers::Values EarlierAnswers::SplitRow(const StoredRecord& stored, Record& record) {
  Values values;
  own_fields_.clear();
  for (size_t i = 0; i < stored.field_count(); ++i) {
    if (i < columns_.size() && columns_[i]) {
      values[static_cast<int>(*columns_[i])] = stored.field(i);
    } else {
      own_fields_.push_back(stored.field(i));
      if (i < columns_.size()) UseOwnGoal(schema()->columns[i], stored.field(i), record);
    }
  }
  return values;
}

EarlierAnswers::Values EarlierAnswers::SplitObject(const StoredRecord& stored, Record& record) {
  own_fields_ = {stored.field(0), stored.field(1)};
  if (!stored.json().is_object) return {};
  const std::vector<JsonMember> members = MembersOf(stored.field(1));
  std::vector<std::string> keys(members.size());
  std::ranges::transform(members, keys.begin(), &JsonMember::key);
  const std::vector<std::optional<Field>> fields = AnswerFields(keys, prefix_);
  Values values;
  record.json.is_object = true;
  own_object_ = "{";
  for (size_t i = 0; i < members.size(); ++i) {
    if (fields[i]) {
      values[static_cast<int>(*fields[i])] = members[i].value;
      continue;
    }
    own_object_.append(own_object_.size() > 1 ? "," : "").append(members[i].text);
    UseOwnGoal(keys[i], members[i].value, record);
    record.json.has_goal_key |= EqualsIgnoringCase(keys[i], NameOf(Field::kGoal));
    record.json.clashes |= is_taken_(keys[i]);
  }
  own_fields_[1] = own_object_ += '}';
  return values;
}

// With no prefix, the user's `goal` has the name of the answer's, so the reader skipped it too.
void EarlierAnswers::UseOwnGoal(std::string_view name, std::string_view value, Record& record) {
  if (prefix_.empty() && flags_.goal_column.empty() && name == NameOf(Field::kGoal) &&
      value != "null") {
    record.goal = own_goal_ = value;
  }
}

bool EarlierAnswers::Pass(const Values& values, Record record) {
  const auto value = [&](Field field) -> const std::string& {
    return values[static_cast<int>(field)];
  };
  const auto number = [&](Field field) {
    double parsed = 0;
    return absl::SimpleAtod(value(field), &parsed) && parsed >= 0 && parsed < 1e18 ? parsed : 0;
  };
  if (Trim(record.goal).empty() && flags_.goal.empty()) record.goal = value(Field::kGoal);
  Board board;
  const absl::StatusOr<Board> goal =
      ParseProblem({record.board, Trim(record.goal).empty() ? flags_.goal : record.goal,
                    flags_.size, flags_.metric},
                   board);
  if (!goal.ok() || board.puzzle.cells() <= kMostCellsLookedUpAgain) return sink_.Add(record);
  const bool solved = value(Field::kOutcome) == NameOf(v1::OUTCOME_SOLVED);
  const std::string& moves = value(solved ? Field::kMoves : Field::kFoundMoves);
  const std::optional<Path> path = SolutionIn(board, *goal, moves, flags_.notation);
  if (!path) return sink_.Add(record);
  const int length = static_cast<int>(path->size());
  const bool holds = length == number(solved ? Field::kDistance : Field::kUpperBound) &&
                     ShowsGoalAndMetric(board, *goal, moves, flags_.notation, length);
  if (!solved || !holds || length > flags_.max_moves.value_or(length) || flags_.count ||
      flags_.all) {
    if (Trim(record.moves).empty()) record.moves = moves;
    const double lower_bound = solved ? length : number(Field::kLowerBound);
    return holds && lower_bound <= length ? sink_.AddBounded(record, static_cast<int>(lower_bound))
                                          : sink_.Add(record);
  }
  EarlierProof proof = {
      .board = std::string(record.board),
      .distance = length,
      .nodes = static_cast<int64_t>(number(Field::kNodes)),
      .microseconds = std::llround(std::min(number(Field::kSeconds), 1e12) * 1e6)};
  proof.moves += FormatMoves(board, *path, flags_.notation);
  proof.source.set_goal(FormatBoard(*goal));
  return sink_.AddProved(record, std::move(proof));
}

}  // namespace tilebase
