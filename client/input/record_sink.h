#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <utility>

#include "client/input/record_block.h"

namespace tilebase {

// Takes what a reader finds, and hands it on a block at a time.
class RecordSink {
 public:
  virtual ~RecordSink() = default;

  // Comes once, before an input's first record.
  void Begin(const Schema& schema) {
    Flush();
    block_ = std::make_shared<RecordBlock>(std::make_shared<Schema>(schema), keeps_fields_);
    block_size_ = BlockSize();
  }

  // The record's texts need last only for the call. False ends the reading.
  [[gnu::always_inline]] bool Add(const Record& record) {
    RecordBlock& block = *block_;
    block.Add(record);
    return (block.batch().size() < block_size_ && !block.is_heavy()) || Flush();
  }

  // It goes out as an empty board, as a faulty record does.
  bool AddProved(Record record, EarlierProof proof) {
    block_->ProveNext(std::move(proof));
    record.board = record.moves = {};
    return Add(record);
  }

  // With the lower bound that an earlier run proved.
  bool AddBounded(const Record& record, int lower_bound) {
    block_->BoundNext(lower_bound);
    return Add(record);
  }

  // Hands on the records so far. False ends the reading.
  [[gnu::noinline]] bool Flush() {
    if (block_ == nullptr || block_->batch().size() == 0) return !ended();
    const bool wants_more = Take(std::exchange(block_, block_->Successor()));
    block_size_ = BlockSize();
    return wants_more;
  }

  // A fault of the input as a whole, such as a count line that disagrees with it.
  virtual void Complain(const std::string& message) = 0;
  // Something that may be meant otherwise, though it is no fault.
  virtual void Advise(const std::string& /*message*/) {}
  virtual bool ended() const { return false; }

 protected:
  explicit RecordSink(bool keeps_fields) : keeps_fields_(keeps_fields) {}

  // Of the latest input, or null.
  std::shared_ptr<const Schema> schema() const {
    return block_ != nullptr ? block_->schema() : nullptr;
  }

 private:
  // How many records the next block should have.
  virtual size_t BlockSize() const = 0;
  virtual bool Take(std::shared_ptr<const RecordBlock> block) = 0;

  const bool keeps_fields_;
  std::shared_ptr<RecordBlock> block_;
  size_t block_size_ = 0;
};

}  // namespace tilebase
