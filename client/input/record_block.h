#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client/batch.h"
#include "client/input/record.h"

namespace tilebase {

// What an earlier run proved of a record, which is therefore not asked again.
struct EarlierProof {
  std::string board;
  int distance;
  TextBuffer moves;
  v1::Source source;
  int64_t nodes;
  int64_t microseconds;
};

// The records of one batch, kept while it is answered. All come from one input.
class RecordBlock {
 public:
  // One of its records, with the parts that a Record has. Only those asked for are looked up.
  class Stored {
   public:
    Stored(const RecordBlock& block, size_t place) : block_(block), place_(place) {}

    uint64_t line() const {
      const auto after =
          std::ranges::upper_bound(block_.line_offsets_, std::pair(place_, UINT64_MAX));
      return place_ + std::prev(after)->second;
    }
    const EarlierProof* proof() const {
      const auto proof = block_.proofs_.find(place_);
      return proof == block_.proofs_.end() ? nullptr : &proof->second;
    }
    // What an earlier run proved of the distance, or 0.
    int lower_bound() const {
      const auto bound = block_.lower_bounds_.find(place_);
      return bound == block_.lower_bounds_.end() ? 0 : bound->second;
    }
    std::string_view board() const {
      return proof() != nullptr ? proof()->board : block_.batch_.board(place_);
    }
    std::string_view goal() const { return block_.batch_.goal(place_); }
    std::string_view moves() const { return block_.batch_.moves(place_); }
    std::string_view fault() const { return block_.faults_[place_]; }

    // These are there only if the block keeps fields. A TextBuffer's padding follows each.
    size_t field_count() const { return block_.extras_[place_].field_count; }
    std::string_view field(size_t i) const {
      return block_.fields_[block_.extras_[place_].first_field + i];
    }
    JsonTraits json() const { return block_.extras_[place_].json; }

   private:
    const RecordBlock& block_;
    size_t place_;
  };

  RecordBlock(std::shared_ptr<const Schema> schema, bool keeps_fields)
      : schema_(std::move(schema)), keeps_fields_(keeps_fields) {}

  // An empty block for the records that follow, with room for as many.
  std::shared_ptr<RecordBlock> Successor() const {
    auto next = std::make_shared<RecordBlock>(schema_, keeps_fields_);
    next->batch_.ReserveLike(batch_);
    next->fields_.ReserveLike(fields_);
    next->extras_.reserve(extras_.size());
    return next;
  }

  // A faulty record goes out as an empty board, which keeps the answers in step.
  [[gnu::always_inline]] void Add(const Record& record) {
    const size_t place = batch_.size();
    if (record.line - place != line_offset_) {
      line_offset_ = record.line - place;
      line_offsets_.emplace_back(place, line_offset_);
    }
    faults_.AddAt(place, record.fault);
    record.fault.empty() ? batch_.Add(record.board, record.goal, record.moves) : batch_.Add({});
    bytes_ +=
        record.board.size() + record.goal.size() + record.moves.size() + record.fault.size() + 1;
    if (!keeps_fields_) return;
    extras_.push_back({static_cast<uint32_t>(fields_.size()),
                       static_cast<uint32_t>(record.fields.size()), record.json});
    for (const std::string_view field : record.fields) {
      fields_.Add(field);
      bytes_ += field.size() / kFieldBytesPerByte + 1;
    }
  }

  void ProveNext(EarlierProof proof) { proofs_.emplace(batch_.size(), std::move(proof)); }
  void BoundNext(int lower_bound) { lower_bounds_.emplace(batch_.size(), lower_bound); }

  const std::shared_ptr<const Schema>& schema() const { return schema_; }
  const Batch& batch() const { return batch_; }
  Stored operator[](size_t place) const { return {*this, place}; }

  bool is_heavy() const { return bytes_ >= Batch::kEnoughBytes; }

 private:
  // The user's fields are not sent, so they weigh less.
  static constexpr size_t kFieldBytesPerByte = 4;

  struct Extras {
    uint32_t first_field;
    uint32_t field_count;
    JsonTraits json;
  };

  std::shared_ptr<const Schema> schema_;
  bool keeps_fields_;
  Batch batch_;
  size_t bytes_ = 0;
  // A record's line is its place plus an offset, which is listed where it changes.
  uint64_t line_offset_ = 0;
  std::vector<std::pair<size_t, uint64_t>> line_offsets_ = {{0, 0}};
  TextColumn faults_;
  TextColumn fields_;
  std::vector<Extras> extras_;
  std::map<size_t, EarlierProof> proofs_;  // These two are by index.
  std::map<size_t, int> lower_bounds_;
};

using StoredRecord = RecordBlock::Stored;

}  // namespace tilebase
