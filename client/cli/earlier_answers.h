#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/cli/flags.h"
#include "client/input/json_object.h"
#include "client/input/record_sink.h"
#include "client/output/fields.h"

namespace tilebase {

// Takes the answers of an earlier `solve` out of its output, and passes the records on as they were
// before it. Moves that still solve the board become known moves. A proof or a lower bound goes
// with its record only if the record shows that it holds for this run's goal and metric.
class EarlierAnswers : public RecordSink {
 public:
  // If `names`, an input's fields in order, are plainly those that `solve` writes: their prefix.
  // They are then removed from `names`.
  static std::optional<std::string> TakePrefix(Format format, std::vector<std::string>& names);

  // Whether `names` has a `goal` that any command added to its answers.
  static bool HasEarlierGoal(std::span<const std::string> names);

  // All arguments outlive it. The reader gives no role to the field `goal` under `prefix`.
  EarlierAnswers(std::string prefix, const Flags& flags, KeyTest is_taken, RecordSink& sink)
      : RecordSink(/*keeps_fields=*/true),
        prefix_(std::move(prefix)),
        flags_(flags),
        is_taken_(is_taken),
        sink_(sink) {}

  void Complain(const std::string& message) override { sink_.Complain(message); }
  void Finish();

 private:
  using Values = std::array<std::string, kFieldCount>;

  size_t BlockSize() const override { return 1024; }
  bool Take(std::shared_ptr<const RecordBlock> block) override;
  void BeginOnce();
  // Both set `own_fields_`, and take the goal of `record` from a `goal` among those.
  Values SplitRow(const StoredRecord& stored, Record& record);
  Values SplitObject(const StoredRecord& stored, Record& record);
  void UseOwnGoal(std::string_view name, std::string_view value, Record& record);
  bool Pass(const Values& values, Record record);

  const std::string prefix_;
  const Flags& flags_;
  const KeyTest is_taken_;
  RecordSink& sink_;
  bool has_begun_ = false;
  std::vector<std::optional<Field>> columns_;
  std::vector<std::string_view> own_fields_;
  std::string own_object_;
  std::string own_goal_;
};

}  // namespace tilebase
