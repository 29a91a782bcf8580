#include "daemon/service/reply_writer.h"

#include <algorithm>
#include <array>
#include <bit>

#include "core/puzzle/board_text.h"
#include "daemon/service/limits.h"
#include "proto/answer_head.h"

namespace tilebase {
namespace {

void WriteSource(const Goal& goal, v1::Source& source) {
  AppendBoard(goal.board(), *source.mutable_goal());
  source.set_method(goal.searches() ? v1::METHOD_SEARCH : v1::METHOD_LOOKUP);
  if (const Table* table = goal.table()) {
    source.set_table(table->spec.name);
    source.set_table_version(static_cast<int64_t>(table->version));
  }
}

bool HasSolutions(const Result& result) { return result.count > 0 || !result.solutions.empty(); }

void WriteSolutions(const Question& question, const Board& board, const Result& result,
                    v1::Solutions& solutions) {
  solutions.set_count(static_cast<int64_t>(result.count));
  solutions.set_truncated(result.more_solutions);
  size_t bytes = 0;
  for (const Path& path : result.solutions) {
    if (bytes > kMaxSolutionListBytes) return solutions.set_truncated(true);
    bytes += (*solutions.add_moves() = FormatMoves(board, path, question.notation)).size();
  }
}

template <class Message>
void WriteFoundMoves(const Question& question, const Board& board, const Result& result,
                     Message& message) {
  message.set_upper_bound(result.bounds.upper);
  message.set_found_moves(FormatMoves(board, result.best.view(), question.notation));
}

// Never a plain 0 for what is not known.
int SignedDistance(Bounds bounds) {
  return bounds.unsolvable() ? -1 : bounds.proved() ? bounds.lower : -1 - bounds.lower;
}

static_assert(static_cast<int>(Failure::kAgainstRules) == v1::FAILURE_AGAINST_RULES);

void WriteCredit(const Credit& credit, v1::Credit& written) {
  written.set_failure(static_cast<v1::Failure>(credit.failure));
  written.set_read_moves(credit.read_moves);
  written.set_legal_moves(credit.legal_moves);
  written.set_reached(FormatBoard(credit.reached));
  written.set_reached_distance(SignedDistance(credit.reached_bounds));
  for (const Bounds step : credit.steps) written.add_step_distances(SignedDistance(step));
}

// Returns about how many bytes it adds. `credit` is null for an invalid board.
size_t AddCredit(const Question& question, const Credit* credit, v1::CreditColumns& columns) {
  std::string& read_moves = *columns.mutable_read_moves();
  std::string& reached = *columns.mutable_reached();
  const size_t before = read_moves.size() + reached.size();
  const size_t steps = credit != nullptr ? credit->steps.size() : 0;
  columns.add_failures(
      static_cast<v1::Failure>(credit != nullptr ? credit->failure : Failure::kNone));
  columns.add_legal_moves(credit != nullptr ? credit->legal_moves : 0);
  columns.add_reached_distances(credit != nullptr ? SignedDistance(credit->reached_bounds) : -1);
  if (question.steps) columns.add_step_counts(static_cast<int>(steps));
  if (credit != nullptr) {
    read_moves += credit->read_moves;
    AppendBoard(credit->reached, reached);
    for (const Bounds step : credit->steps) columns.add_step_distances(SignedDistance(step));
  }
  read_moves += '\n';
  reached += '\n';
  constexpr size_t kNumberBytes = 8;
  return read_moves.size() + reached.size() - before + 2 * steps + kNumberBytes;
}

// The engine's remedies are bits in the API's order.
static_assert(kReadAsBlankMotion == 1 << (v1::REMEDY_BLANK_NOTATION - 1));
template <class Visit>
void ForEachRemedy(Remedies remedies, Visit visit) {
  for (; remedies != 0; remedies &= remedies - 1) {
    visit(static_cast<v1::Remedy>(std::countr_zero(remedies) + 1));
  }
}

// These two take no branch on the outcome, which differs at random from board to board.

// How far past the move limit a bound got depends on the method, and replicas must agree.
int DistanceOrBound(const Question& question, const Result& result) {
  const unsigned bound = std::min<unsigned>(result.bounds.lower, question.max_moves + 1U);
  return static_cast<int>(bound) & -static_cast<int>(!result.bounds.unsolvable());
}

std::string_view BestMoves(const Result& result) {
  const std::string_view best = result.best.view();
  return {best.data(), best.size() & -static_cast<size_t>(result.outcome == Outcome::kSolved)};
}

}  // namespace

void SingleWriter::Add(std::span<const Problem> problems, const Result* results) {
  const auto& [board, goal, moves] = problems[0];
  const Result& result = results[0];
  reply_.set_outcome(ToApi(result.outcome));
  if (!result.detail.empty()) reply_.set_detail(result.detail);
  ForEachRemedy(result.remedies, [&](v1::Remedy remedy) { reply_.add_remedies(remedy); });
  if (goal == nullptr) return;
  WriteSource(*goal, *reply_.mutable_source());
  if (result.outcome == Outcome::kSolved) {
    reply_.set_distance(result.bounds.lower);
    reply_.set_moves(FormatMoves(board, result.best.view(), question_.notation));
  } else {
    reply_.set_lower_bound(DistanceOrBound(question_, result));
  }
  if (result.has_found_moves()) WriteFoundMoves(question_, board, result, reply_);
  if (HasSolutions(result)) WriteSolutions(question_, board, result, *reply_.mutable_solutions());
  for (const Option& option : result.options) {
    v1::Option& written = *reply_.add_options();
    written.set_move(FormatMoves(board, {&option.move, 1}, question_.notation));
    written.set_distance(option.distance);
    written.set_unproved(!option.proved);
  }
  reply_.set_verdict(ToApi(result.grade.verdict));
  reply_.set_excess(result.grade.excess);
  reply_.set_remaining(result.grade.remaining);
  reply_.set_first_bad_move(result.grade.first_bad_move);
  if (result.credit != nullptr) WriteCredit(*result.credit, *reply_.mutable_credit());
}

bool SingleWriter::AddUnfinished(const Problem& problem, const Result* so_far) {
  if (so_far != nullptr) Add({&problem, 1}, so_far);
  return so_far != nullptr;
}

BatchWriter::BatchWriter(const Question& question, size_t boards,
                         const Stream<v1::AnswerPart>* stream)
    : question_(question), stream_(stream), boards_left_(boards), rest_(*part_.mutable_rest()) {
  part_.mutable_heads()->Reserve(static_cast<int>(boards));
  constexpr size_t kUsualLine = 24;
  moves_.Room(boards * kUsualLine);
}

bool BatchWriter::full() const {
  return ended_ || moves_.size() + details_.size() + 2 * option_moves_.size() + other_bytes_ >=
                       kFullReplyBytes;
}

void BatchWriter::Add(std::span<const Problem> problems, const Result* results) {
  const int first = part_.heads_size();
  uint32_t* const heads =
      part_.mutable_heads()->AddNAlreadyReserved(static_cast<int>(problems.size()));
  boards_left_ -= problems.size();
  // Solving one goal's boards with nothing to remark fills no other column.
  size_t remarks =
      details_.size() + static_cast<size_t>(question_.operation != Operation::kSolve ||
                                            question_.counts_or_lists() || question_.stats);
  WithBestInstructions([&, question = question_] {
    TextBuffer moves = std::move(moves_);  // As a local, it stays in registers.
    const Goal* const goal = problems[0].goal;
    uint32_t* head = heads;
    size_t more = 0;
    for (const Result* result = results; const Problem& problem : problems) {
      const std::string_view best = BestMoves(*result);
      char* const start = moves.Room(best.size() * kLongestMoveText);
      char* const end = best.data() == nullptr
                            ? start
                            : WriteMoves(problem.board, best, question.notation, start);
      *end = '\n';
      moves.EndAt(end + 1);
      *head++ =
          AnswerHead::Of(ToApi(result->outcome), DistanceOrBound(question, *result), end - start)
              .word;
      more |= result++->detail.size() | static_cast<size_t>(problem.goal != goal);
    }
    moves_ = std::move(moves);
    remarks |= more;
  });
  for (size_t i = 0; i < (remarks == 0 ? 1 : problems.size()); ++i) {
    AddRest(problems[i], results[i], first + static_cast<int>(i));
  }
}

void BatchWriter::AddRest(const Problem& problem, const Result& result, int board) {
  if (problem.goal != nullptr && problem.goal->id() != last_goal_) {
    last_goal_ = problem.goal->id();
    v1::Source& source = *rest_.add_sources();
    WriteSource(*problem.goal, source);
    source.set_first_board(board);
    constexpr size_t kOtherFieldBytes = 24;
    other_bytes_ += source.goal().size() + source.table().size() + kOtherFieldBytes;
  }
  if (!result.detail.empty() || !details_.empty()) {
    if (details_.empty()) details_ += std::string(board, '\n');
    (details_ += result.detail) += '\n';
  }
  ForEachRemedy(result.remedies, [&](v1::Remedy remedy) {
    v1::BoardRemedy& written = *rest_.add_remedies();
    written.set_board(board);
    written.set_remedy(remedy);
    other_bytes_ += written.ByteSizeLong() + 2;
  });
  if (result.has_found_moves()) {
    v1::FoundMoves& found = *rest_.add_found();
    found.set_board(board);
    WriteFoundMoves(question_, problem.board, result, found);
    other_bytes_ += found.ByteSizeLong() + 4;
  }
  if (HasSolutions(result)) {
    v1::Solutions& solutions = *rest_.add_solutions();
    solutions.set_board(board);
    WriteSolutions(question_, problem.board, result, solutions);
    other_bytes_ += solutions.ByteSizeLong() + 4;
  }
  if (question_.stats) {
    rest_.add_board_nodes(static_cast<int64_t>(result.nodes));
    rest_.add_microseconds(result.microseconds);
  }
  if (question_.operation == Operation::kCheck) {
    const Grade& grade = result.grade;
    rest_.add_verdicts(ToApi(grade.verdict));
    rest_.add_verdict_numbers(grade.excess + grade.remaining + grade.first_bad_move);
  }
  if (question_.credit)
    other_bytes_ += AddCredit(question_, result.credit.get(), *rest_.mutable_credits());
  if (question_.operation != Operation::kHint) return;
  rest_.add_option_counts(static_cast<int>(result.options.size()));
  for (const Option& option : result.options) {
    const std::array<Move, TextBuffer::kPadding> padded = {option.move};
    char* const start = option_moves_.Room(kLongestMoveText);
    option_moves_.EndAt(WriteMoves(problem.board, {padded.data(), 1}, question_.notation, start));
    option_moves_ += '\n';
    rest_.add_option_distances(option.proved ? option.distance : -1 - option.distance);
  }
}

bool BatchWriter::AddUnfinished(const Problem& /*problem*/, const Result* /*so_far*/) {
  ended_ = stream_ != nullptr;
  if (ended_) return false;
  AddRest({}, {}, part_.heads_size());
  part_.add_heads(AnswerHead::Of(v1::OUTCOME_PENDING, 0, 0).word);
  moves_ += '\n';
  --boards_left_;
  return false;
}

void BatchWriter::AddNodes(uint64_t nodes) {
  rest_.set_nodes(rest_.nodes() + static_cast<int64_t>(nodes));
}

void BatchWriter::Send(bool last) {
  if (stream_ == nullptr || part_.heads().empty()) return;
  part_.mutable_moves()->assign(moves_.view());
  rest_.mutable_details()->assign(details_.view());
  rest_.mutable_option_moves()->assign(option_moves_.view());
  (*stream_)(part_, last);
  other_bytes_ += moves_.size() + details_.size() + 2 * option_moves_.size();
  for (TextBuffer* column : {&moves_, &details_, &option_moves_}) column->clear();
  part_.clear_heads();
  rest_.Clear();
  last_goal_ = 0;
}

void BatchWriter::Report(Bounds so_far) {
  if (stream_ == nullptr) return;
  v1::AnswerPart part;
  part.mutable_next_board()->set_lower_bound(so_far.lower);
  if (so_far.upper != kInfinite) part.mutable_next_board()->set_upper_bound(so_far.upper);
  (*stream_)(part, /*last=*/false);
}

void BatchWriter::MoveTo(v1::AnswerBatch& reply) {
  while (boards_left_ > 0) AddUnfinished({}, nullptr);
  reply.Swap(&rest_);
  const int boards = part_.heads_size();
  reply.mutable_outcomes()->Reserve(boards);
  reply.mutable_distances()->Reserve(boards);
  for (int i = 0; i < boards; ++i) {
    const AnswerHead head{part_.heads(i)};
    reply.add_outcomes(head.outcome());
    // An unsolvable, invalid or pending board has a bound of 0, and so gets -1.
    reply.add_distances(head.outcome() == v1::OUTCOME_SOLVED ? head.distance()
                                                             : -1 - head.distance());
  }
  if (question_.operation != Operation::kCheck) reply.mutable_moves()->assign(moves_.view());
  reply.mutable_details()->assign(details_.view());
  reply.mutable_option_moves()->assign(option_moves_.view());
}

}  // namespace tilebase
