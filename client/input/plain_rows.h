#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "client/input/line_input.h"
#include "core/puzzle/puzzle.h"

namespace tilebase {

// A line of plain text that is not empty, a comment or a rule, and what it could be part of.
struct Row {
  static constexpr int kNoNumber = -1;

  // Sets all below `dashes_above` from the text.
  void Classify();

  int width() const { return static_cast<int>(numbers.size()); }
  int largest() const { return numbers.empty() ? kNoNumber : std::ranges::max(numbers); }
  bool is_one_cell() const { return words == 1 && text.size() <= 2; }

  std::string text;  // Without its comment, and trimmed.
  uint64_t line = 0;
  bool after_gap = false;   // An empty line came before it.
  size_t dashes_above = 0;  // Of a line just before it that had nothing else.
  int words = 0;
  // Its cells as a row of a grid. Empty if it marks rows itself.
  absl::InlinedVector<int, kMaxSide> numbers;
  // Its squares as a row of knights, give or take one; else 0.
  int knight_squares = 0;
  // The length of the words at its start that name a board and are none of it, as in `Goal:`.
  size_t label = 0;
};

// The rows of an input, with lookahead.
class RowQueue {
 public:
  // If `space_is_hole`, rows after the first are of knights, and are rewritten with `*`.
  RowQueue(LineInput& input, bool space_is_hole) : input_(input), space_is_hole_(space_is_hole) {}

  bool empty() const { return rows_.empty(); }
  const Row& front() const { return rows_.front(); }

  // The row `ahead` places from the front, or null. It stays valid until it is popped.
  const Row* Peek(size_t ahead, Wait wait = Wait::kForever);
  // Queues a line that the caller has just taken from the input.
  void Push(std::string_view line);
  // Drops the first `length` characters of the front row, and the row if that leaves nothing.
  void Shorten(size_t length);
  void Pop(size_t count);

  // `count` rows from `first` on, which have been peeked at, with `separator` between them.
  std::string Join(size_t first, size_t count, char separator) const;

 private:
  LineInput& input_;
  bool space_is_hole_;
  size_t dashes_ = 0;
  bool at_count_line_ = true;
  bool after_gap_ = false;
  std::deque<Row> rows_;
};

// Whether `text` has the marks of a board or a goal under other rules, and reads as one.
bool IsLooseBoard(std::string_view text);

// The puzzle of `text`, if that is a valid board by itself.
std::optional<Puzzle> WholeBoard(std::string_view text, std::optional<Puzzle> size = std::nullopt);

}  // namespace tilebase
