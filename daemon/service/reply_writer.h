#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "absl/status/status.h"
#include "core/engine/goal.h"
#include "tilebase/v1/solver.pb.h"

// The engine's results as the API's messages.

namespace tilebase {

// The engine's enumerations have the API's order.
constexpr v1::Outcome ToApi(Outcome outcome) {
  return static_cast<v1::Outcome>(static_cast<int>(outcome) + 1);
}
constexpr v1::Verdict ToApi(Verdict verdict) { return static_cast<v1::Verdict>(verdict); }
static_assert(static_cast<int>(Outcome::kInvalid) + 1 == v1::OUTCOME_INVALID);
static_assert(static_cast<int>(Outcome::kBounded) + 1 == v1::OUTCOME_BOUNDED);
static_assert(static_cast<int>(Verdict::kWrongClaim) == v1::VERDICT_WRONG_CLAIM);

// Sends one message of a stream, and may change its texts. The last may wait for the call's status,
// and go with it.
template <class Message>
using Stream = std::function<void(Message&, bool last)>;

// Takes a call's results in order.
class ReplyWriter {
 public:
  virtual ~ReplyWriter() = default;

  virtual void Add(std::span<const Problem> problems, const Result* results) = 0;
  // For a search that the call's end cut short, or kept from starting (then `so_far` is null).
  // Returns whether `so_far` is the answer.
  virtual bool AddUnfinished(const Problem& problem, const Result* so_far) = 0;
  virtual void AddNodes(uint64_t nodes) = 0;
  // Whether it takes no more.
  virtual bool full() const = 0;
  // Says that the next result may be a while.
  virtual void Flush() {}
  // Says, after that, how far its search has got.
  virtual void Report(Bounds /*so_far*/) {}
};

// For a call of one board.
class SingleWriter final : public ReplyWriter {
 public:
  SingleWriter(const Question& question, v1::Answer& reply) : question_(question), reply_(reply) {}

  void Add(std::span<const Problem> problems, const Result* results) override;
  bool AddUnfinished(const Problem& problem, const Result* so_far) override;
  void AddNodes(uint64_t nodes) override {
    reply_.set_nodes(reply_.nodes() + static_cast<int64_t>(nodes));
  }
  bool full() const override { return reply_.outcome() != v1::OUTCOME_UNSPECIFIED; }

 private:
  const Question& question_;
  v1::Answer& reply_;
};

// For a batch, as columns: sent in parts if there is a `stream`, or else kept for one reply.
class BatchWriter final : public ReplyWriter {
 public:
  BatchWriter(const Question& question, size_t boards, const Stream<v1::AnswerPart>* stream);

  void Add(std::span<const Problem> problems, const Result* results) override;
  bool AddUnfinished(const Problem& problem, const Result* so_far) override;
  void AddNodes(uint64_t nodes) override;
  bool full() const override;
  void Flush() override { Send(/*last=*/false); }
  void Report(Bounds so_far) override;

  // The end of a stream.
  void Send(bool last);
  // The end of one reply. Boards that were not added are pending.
  void MoveTo(v1::AnswerBatch& reply);

 private:
  void AddRest(const Problem& problem, const Result& result, int board);

  const Question& question_;
  const Stream<v1::AnswerPart>* const stream_;
  size_t boards_left_;
  v1::AnswerPart part_;
  v1::AnswerBatch& rest_;
  TextBuffer moves_;
  TextBuffer details_;
  TextBuffer option_moves_;
  size_t other_bytes_ = 0;  // With those of the parts that were sent.
  uint64_t last_goal_ = 0;
  bool ended_ = false;
};

}  // namespace tilebase
