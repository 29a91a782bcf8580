#include "client/answer_reader.h"

#include <algorithm>

#include "core/base/text.h"

namespace tilebase {

absl::Status MakeReadable(v1::AnswerPart& part, size_t boards) {
  const v1::AnswerBatch& rest = part.rest();
  const auto fits = [&](const auto& column) { return column.size() == part.heads_size(); };
  uint64_t moves = part.heads_size();
  for (const uint32_t head : part.heads()) moves += AnswerHead{head}.moves_size();
  const auto sum = [](const auto& counts) {
    int64_t items = 0;
    for (const int count : counts) items += static_cast<uint32_t>(count);
    return items;
  };
  const v1::CreditColumns& credits = rest.credits();
  if (!part.heads().empty() && static_cast<size_t>(part.heads_size()) <= boards &&
      moves == part.moves().size() &&
      (rest.option_counts().empty() || fits(rest.option_counts())) &&
      sum(rest.option_counts()) == rest.option_distances_size() &&
      (credits.failures().empty() || (fits(credits.failures()) && fits(credits.legal_moves()) &&
                                      fits(credits.reached_distances()))) &&
      (credits.step_counts().empty() || fits(credits.step_counts())) &&
      sum(credits.step_counts()) == credits.step_distances_size() &&
      (rest.board_nodes().empty() || (fits(rest.board_nodes()) && fits(rest.microseconds()))) &&
      (rest.verdicts().empty() || (fits(rest.verdicts()) && fits(rest.verdict_numbers())))) {
    part.mutable_moves()->append(TextBuffer::kPadding, '\n');
    return absl::OkStatus();
  }
  return absl::InternalError("the daemon's reply does not fit the batch");
}

bool AnswerReader::ReadOtherColumns() {
  if (part_ == nullptr || next_head_ == part_->heads().data() + part_->heads_size()) {
    if (parts_.empty()) return false;
    part_ = parts_.data();
    parts_ = parts_.subspan(1);
    next_head_ = part_->heads().data();
    next_moves_ = part_->moves().data();
    const v1::AnswerBatch& columns = part_->rest();
    cursor_ = {columns.details(), columns.option_moves(), columns.credits().read_moves(),
               columns.credits().reached()};
  }
  const v1::AnswerBatch& rest = part_->rest();
  const int board = static_cast<int>(next_head_ - part_->heads().data());
  answer_.detail = TakeLine(cursor_.details);

  const auto next_source_at = [&] {
    return cursor_.sources < rest.sources_size() ? rest.sources(cursor_.sources).first_board()
                                                 : part_->heads_size();
  };
  if (next_source_at() <= board) ++cursor_.sources;
  const bool has_source =
      cursor_.sources > 0 && AnswerHead{*next_head_}.outcome() != v1::OUTCOME_INVALID;
  answer_.source = has_source ? &rest.sources(cursor_.sources - 1) : nullptr;

  const auto take_if_its_own = [&](const auto& column, int& next) {
    return next < column.size() && column[next].board() == board ? &column[next++] : nullptr;
  };
  answer_.solutions = take_if_its_own(rest.solutions(), cursor_.solutions);
  answer_.found = take_if_its_own(rest.found(), cursor_.found);

  remedies_.clear();
  while (const v1::BoardRemedy* next = take_if_its_own(rest.remedies(), cursor_.remedies))
    remedies_.push_back(next->remedy());
  answer_.remedies = remedies_;

  if (!rest.option_counts().empty()) {
    options_.clear();
    for (int left = rest.option_counts(board); left > 0; --left) {
      const int distance = rest.option_distances(cursor_.option++);
      options_.push_back(
          {TakeLine(cursor_.option_moves), distance < 0 ? -1 - distance : distance, distance >= 0});
    }
    answer_.options = options_;
  }
  if (!rest.verdicts().empty()) {
    answer_.verdict = rest.verdicts(board);
    answer_.verdict_number = rest.verdict_numbers(board);
  }
  if (const v1::CreditColumns& credits = rest.credits(); !credits.failures().empty()) {
    const int steps = credits.step_counts().empty() ? 0 : credits.step_counts(board);
    credit_ = {credits.failures(board),
               TakeLine(cursor_.read_moves),
               credits.legal_moves(board),
               TakeLine(cursor_.reached),
               credits.reached_distances(board),
               std::span(credits.step_distances().data(), credits.step_distances_size())
                   .subspan(std::exchange(cursor_.steps, cursor_.steps + steps), steps)};
    answer_.credit = has_source ? &credit_ : nullptr;
  }
  if (!rest.board_nodes().empty()) {
    answer_.nodes = rest.board_nodes(board);
    answer_.microseconds = rest.microseconds(board);
  }

  const bool only_sources = rest.board_nodes().empty() && rest.details().empty() &&
                            rest.solutions().empty() && rest.found().empty() &&
                            rest.option_counts().empty() && rest.verdicts().empty();
  next_event_ =
      part_->heads().data() +
      (only_sources ? std::clamp(next_source_at(), board + 1, part_->heads_size()) : board + 1);
  return true;
}

}  // namespace tilebase
