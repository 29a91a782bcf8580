#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "core/base/text_buffer.h"
#include "proto/answer_head.h"
#include "tilebase/v1/solver.pb.h"

namespace tilebase {

struct OptionView {
  std::string_view move;
  int distance;  // A lower bound unless `proved`.
  bool proved;
};

// v1::Credit describes the fields.
struct CreditView {
  v1::Failure failure;
  std::string_view read_moves;
  int legal_moves;
  std::string_view reached;
  int reached_distance;
  std::span<const int32_t> step_distances;
};

// One board's answer within a batch; v1::Answer describes the fields. It is valid until the next.
struct AnswerView {
  v1::Outcome outcome = v1::OUTCOME_UNSPECIFIED;
  int distance = 0;        // The lower bound, if over the limit, out of time or bounded.
  std::string_view moves;  // A TextBuffer's padding follows it.
  std::string_view detail;
  std::span<const v1::Remedy> remedies;
  const v1::Source* source = nullptr;        // Null if the board is invalid.
  const v1::Solutions* solutions = nullptr;  // Null unless they were counted or listed.
  const v1::FoundMoves* found = nullptr;     // Null unless unproved moves were found.
  std::span<const OptionView> options;
  v1::Verdict verdict = v1::VERDICT_UNSPECIFIED;
  int verdict_number = 0;              // The excess, the distance remaining, or the first bad move.
  const CreditView* credit = nullptr;  // Null unless it was asked for, of a valid board.
  int64_t nodes = 0;                   // These two come with `stats`.
  int64_t microseconds = 0;

  // Those that were proved, or else found.
  std::string_view best_moves() const { return found != nullptr ? found->found_moves() : moves; }
  bool is_unproved() const {
    return outcome == v1::OUTCOME_TIMEOUT || outcome == v1::OUTCOME_BOUNDED;
  }
};

// Checks that the columns of `part` agree, and hold at most `boards` boards, and pads its moves.
absl::Status MakeReadable(v1::AnswerPart& part, size_t boards);

// Reads answers in order.
class AnswerReader {
 public:
  // `parts` have passed MakeReadable, and outlive the reader.
  explicit AnswerReader(std::span<const v1::AnswerPart> parts) : parts_(parts) {}

  // Null after the last.
  const AnswerView* Next() {
    if (next_head_ == next_event_ && !ReadOtherColumns()) return nullptr;
    const AnswerHead head{*next_head_++};
    answer_.outcome = head.outcome();
    answer_.distance = head.distance();
    answer_.moves = {next_moves_, head.moves_size()};
    next_moves_ += head.moves_size() + 1;
    return &answer_;
  }

 private:
  // How far the rarer columns of a part have been read.
  struct Cursor {
    std::string_view details;
    std::string_view option_moves;
    std::string_view read_moves;
    std::string_view reached;
    int steps = 0;
    int sources = 0;
    int solutions = 0;
    int found = 0;
    int remedies = 0;
    int option = 0;
  };

  bool ReadOtherColumns();

  std::span<const v1::AnswerPart> parts_;  // Those not yet begun.
  const v1::AnswerPart* part_ = nullptr;
  const uint32_t* next_head_ = nullptr;
  // The next board that has more than a head and moves, or else the part's end.
  const uint32_t* next_event_ = nullptr;
  const char* next_moves_ = nullptr;
  Cursor cursor_;
  std::vector<OptionView> options_;
  std::vector<v1::Remedy> remedies_;
  CreditView credit_{};
  AnswerView answer_;
};

}  // namespace tilebase
