// Feeds one of the readers, named by FUZZED_FORMAT, any bytes as a file. The first byte picks the
// options.

#include <sys/mman.h>

#include <cstdlib>
#include <string>

#include "client/input/input_file.h"
#include "client/judge/judges.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/problem_text.h"
#include "core/puzzle/replay.h"
#include "core/puzzle/solvable.h"

namespace tilebase {
namespace {

void Require(bool holds) {
  if (!holds) std::abort();
}

// Reads each record's texts as the daemon would, and checks what every reader promises.
class CheckingSink : public RecordSink {
 public:
  explicit CheckingSink(std::string_view goal) : RecordSink(/*keeps_fields=*/true), goal_(goal) {}

  void Complain(const std::string& message) override { Require(!message.empty()); }

 private:
  size_t BlockSize() const override { return 3; }

  bool Take(std::shared_ptr<const RecordBlock> block) override {
    for (size_t i = 0; i < block->batch().size(); ++i) {
      const StoredRecord record = (*block)[i];
      Require(record.line() > 0 && record.line() >= std::exchange(last_line_, record.line()) &&
              record.field_count() > 0);
      Board board;
      ProblemTexts texts = {record.board(), record.goal().empty() ? goal_ : record.goal()};
      texts.metric = i % 2 == 0 ? Metric::kSingle : Metric::kMulti;
      const absl::StatusOr<Board> goal = ParseProblem(texts, board);
      const absl::Status& status = goal.status();
      // Anything else would fail the whole reply.
      Require(ValidUtf8(std::string(status.message())) == status.message());
      if (!status.ok()) continue;
      Board again;
      Require(ParseProblem({FormatBoard(board), FormatBoard(*goal), {}, texts.metric}, again)
                      .value_or(Board()) == *goal &&
              again == board);
      const Replay replay = ReplayMoves(board, record.moves(), Notation::kBlank);
      Require(IsSolvable(board, *goal) == IsSolvable(replay.end, *goal) &&
              ValidUtf8(replay.fault) == replay.fault);
    }
    return true;
  }

  std::string_view goal_;
  uint64_t last_line_ = 0;
};

InputOptions OptionsFor(uint8_t choice) {
  InputOptions options{.format = FUZZED_FORMAT};
  const size_t kind = choice % 32;
  if (kind >= 24) options.names.moves = "moves";
  if (kind >= 28) options.names = {.moves = "moves", .shared_board = "867254301"};
  if (kind < Judges().size()) options.plain = Judges()[kind].InputOptions();
  if (kind == 12 || kind == 13)
    options.plain.size = Puzzle::Tiles(1 + choice / 64, 2 + choice / 32);
  if (kind == 14) options.plain.layout = PlainOptions::Layout::kLines;
  if (kind == 15) options.plain.layout = PlainOptions::Layout::kGrids;
  if (kind == 16) options.plain.pairs = true;
  if (kind == 17) options.names = {.board = "a.b", .goal = "target", .is_chosen = true};
  if (kind == 18 || kind == 27) options.plain.goal = "swap";
  if (kind == 19 || kind == 26) options.plain.goal = "1 1 ?/? ? ?";
  return options;
}

}  // namespace
}  // namespace tilebase

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  const tilebase::FileDescriptor bytes(memfd_create("input", 0));
  tilebase::Require(write(bytes.get(), data + 1, size - 1) >= 0);
  const tilebase::InputOptions options = tilebase::OptionsFor(data[0]);
  const auto file =
      tilebase::InputFile::Open("/proc/self/fd/" + std::to_string(bytes.get()), options);
  if (!file.ok()) return 0;
  const auto is_taken = [](std::string_view key) { return key == "distance"; };
  (*file)->FieldNames(is_taken, /*scans_file=*/true);
  tilebase::CheckingSink sink(options.plain.goal);
  (*file)->Read(is_taken, sink).IgnoreError();
  sink.Flush();
  return 0;
}
