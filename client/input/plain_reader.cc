#include "client/input/plain_reader.h"

#include <algorithm>
#include <array>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/input/field_roles.h"
#include "client/input/grids.h"
#include "client/input/headings.h"
#include "client/input/knight_shift.h"
#include "client/input/line_layout.h"
#include "client/input/loose_grids.h"
#include "core/base/text.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/board_words.h"

namespace tilebase {
namespace {

using Layout = PlainOptions::Layout;
using Count = PlainOptions::Count;

bool HasWord(std::string_view label, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(
      std::vector<std::string>(
          absl::StrSplit(absl::AsciiStrToLower(ToAbsl(label)), absl::ByAnyChar(" _*:=-"))),
      [&](const std::string& word) { return std::ranges::count(words, word) > 0; });
}

bool NamesGoal(const Row* row) {
  const std::string_view label =
      row != nullptr ? std::string_view(row->text).substr(0, row->label) : "";
  // `End of puzzle 1` and `Final test` name none.
  std::string letters = absl::AsciiStrToLower(ToAbsl(label));
  std::erase_if(letters, absl::ascii_isdigit);
  return HasWord(label, {"goal", "target"}) ? !HasWord(label, {"to", "from"})
                                            : NamesTarget(letters);
}

class PlainReader {
 public:
  PlainReader(LineInput& input, const PlainOptions& options, RecordSink& sink)
      : input_(input),
        options_(options),
        sink_(sink),
        rows_(input, options.space_is_hole),
        loose_(LooseGrids::For(options.goal, options.size)) {}

  void Read() {
    if (rows_.Peek(0) != nullptr) ReadCount();
    while (wanted_) {
      if (last_line_ && layout_.is_bare() && !holds_boards() && !labelled_ && !size_)
        ReadWholeLines();
      if (!wanted_ || rows_.Peek(0) == nullptr) break;
      if (!ReadLabel()) ReadBoard();
    }
    if (held_ && options_.pairs) held_->fault = "the board has no goal after it";
    Release();
    if (wanted_ && input_.status().ok()) Close();
  }

 private:
  struct Found {
    uint64_t line;
    std::string board;
    std::string fault = {};
    std::string id = {};
    std::string numbers = {};
  };

  bool is_judge() const { return options_.count != Count::kMaybe; }
  bool holds_boards() const { return options_.pairs || goals_follow_; }
  const Row& front() const { return rows_.front(); }

  // Whether a line is answered with no look at the next. Four cells could begin a 4x4 grid, and the
  // numbers 1 to 9 a 9x9 one.
  bool IsPlainlyWhole(std::string_view text) {
    const std::optional<Puzzle> puzzle = WholeBoard(text, options_.size);
    if (!puzzle || options_.layout == Layout::kGrids || (is_judge() && !options_.size))
      return false;
    const bool is_open = std::ranges::count(text, '[') > std::ranges::count(text, ']') ||
                         std::ranges::count(text, '{') > std::ranges::count(text, '}');
    const bool may_be_row = puzzle->cells() == 4 || (puzzle == kEightPuzzle &&
                                                     text.ends_with(" 9") && text.starts_with('1'));
    if (is_open || (may_be_row && !options_.size && last_line_ != puzzle)) return false;
    last_line_ = puzzle;
    return true;
  }

  // Bulk input stays here, where nothing is looked ahead at or copied.
  void ReadWholeLines() {
    while (wanted_ && rows_.empty()) {
      const std::optional<std::string_view> line = input_.Next();
      if (!line) return;
      const std::string_view text = Trim(*line);
      if (text.find_first_of("#=") != std::string_view::npos || !IsPlainlyWhole(text))
        return rows_.Push(*line);
      Deliver({.line = input_.line_number(), .board = text, .goal = goal_, .fields = {&text, 1}});
      if (text == *line && goal_.empty() && HasCommonLayout(text, options_.size))
        ReadLinesLike(text);
    }
  }

  // Lines that are laid out as a board's are boards, valid or not.
  [[gnu::noinline]] void ReadLinesLike(std::string_view board_line) {
    const uint64_t most = is_judge() && count_ ? *count_ : UINT64_MAX;
    if (!wanted_ || found_ >= most) return;
    RecordSink& sink = sink_;
    uint64_t found = found_;
    bool wanted = true;
    input_.TakeAlike(board_line, [&](std::string_view line, uint64_t number) {
      // Separate copies let the compiler keep the line in registers.
      const std::string_view field(line.data(), line.size());
      wanted =
          sink.Add({.line = number, .board = {line.data(), line.size()}, .fields = {&field, 1}});
      return ++found < most && wanted;
    });
    found_ = found;
    wanted_ = wanted;
  }

  void ReadCount() {
    if (options_.count == Count::kNever) return;
    count_line_ = front().line;
    if (options_.count == Count::kAlways) {
      const std::string_view word = LineLayout{true}.Split(front().text).id;
      if (uint64_t count = 0; word.size() < 9 && absl::SimpleAtoi(ToAbsl(word), &count) &&
                              !WholeBoard(front().text, options_.size)) {
        count_ = count;
        return rows_.Shorten(front().text.find(word) + word.size());
      }
      return Complain(count_line_, "this judge's input starts with the number of boards");
    }
    const bool only_lines = options_.layout == Layout::kLines;
    if (!only_lines && RowsOfOneCell(rows_, 0, 4) == 4) return;
    if (loose_ && (rows_.Peek(1) == nullptr || rows_.Peek(1)->text.size() <= front().text.size()))
      return;
    count_ = CountOnRow(rows_, options_.size, only_lines);
    if (count_ > 9 && !only_lines && LooseGridBeforeItsGoal()) count_.reset();
    if (!count_) return;
    first_size_ = only_lines ? std::nullopt : SizeOnRow(rows_);
    rows_.Pop(1);
    if (!only_lines && rows_.Peek(0) != nullptr && front().is_one_cell() && !SizeOnRow(rows_)) {
      Refuse("two numbers stand above the board, and the second is not its size; remove them");
    }
  }

  bool ReadLabel() {
    if (front().label == 0 || is_judge() || !layout_.is_bare()) return false;
    const std::string label = front().text.substr(0, front().label);
    const bool is_goal = NamesGoal(&front());
    if (loose_ && label.find(':') == std::string::npos && loose_->has_letters()) return false;
    const bool alone = label.size() == front().text.size();
    const std::string first_word = label.substr(0, label.find(' '));
    // In a list of lines, a stray word is a faulty board: to skip it would shift the answers.
    const bool is_expected =
        is_goal || !last_line_ || first_word == last_label_ || label.ends_with(':');
    if (alone && (!is_expected || rows_.Peek(1, Wait::kUnlessTyped) == nullptr)) return false;
    if (HasWord(label, {"positions"})) {
      Refuse("this lists where each tile stands; list the tile on each cell instead");
    } else if (is_goal && !held_ && found_ > 0 && goal_.empty()) {
      Refuse("this goal follows a board that has been answered; give --pairs");
    }
    last_label_ = first_word;
    labelled_ = true;
    next_is_goal_ = is_goal;
    rows_.Shorten(label.size());
    if (is_goal && !alone && front().label > 0) EmitRows(1, ' ');  // A name, such as `spiral`.
    return true;
  }

  void ReadBoard() {
    if (front().knight_squares == 0 || front().after_gap) EndKnightRun();
    const bool only_lines = options_.layout == Layout::kLines || !layout_.is_bare();
    if (only_lines || (!size_ && !first_size_ && IsPlainlyWhole(front().text))) return ReadLine();
    if (const size_t count = RowsOfOpenList(rows_)) return EmitRows(count, ' ');
    if (loose_) return EmitLoose(loose_->Next(rows_));
    const bool may_be_grid = !last_line_ || front().width() < 7;
    const size_t grid =
        may_be_grid && !options_.size && !size_ ? RowsOfTileGrid(rows_, squares_ && found_ > 0) : 0;
    if (grid > 0) return EmitRows(grid, '/');
    if (const std::optional<Puzzle> size = is_judge() ? std::nullopt : SizeOnRow(rows_)) {
      if (count_is_also_size()) count_.reset();
      size_ = size;
      return rows_.Pop(1);
    }
    if (const std::optional<LooseGrids::Grid> loose = LooseGridBeforeItsGoal())
      return EmitLoose(*loose);
    if (!is_judge() && !size_ && found_ == 0 && !held_ &&
        !WholeBoard(front().text, options_.size)) {
      layout_ = LayoutOfRow(rows_, options_.size);
      if (!layout_.is_bare()) return ReadLine();
    }
    if (size_ || options_.size) return ReadOfSize(size_ ? *size_ : *options_.size);
    if (const size_t count =
            RowsOfOneCell(rows_, 0, front().is_one_cell() && !last_line_ ? kMaxCells : 0);
        count > 1) {
      return EmitRows(count, ' ');
    }
    if (const size_t count = RowsOfKnightGrid(rows_)) return EmitKnightRows(count);
    const size_t count = may_be_grid ? RowsOfFaultyGrid(rows_) : 0;
    if (count == 0) return ReadLine();
    size_ = Puzzle::Tiles(front().width(), front().width());
    if (!WholeBoard(rows_.Join(0, count, '/'))) size_.reset();
    EmitRows(count, '/');
  }

  void ReadOfSize(Puzzle size) {
    const int cells = CellsOnRow(front(), size);
    // Judges read words, so several boards may share a line.
    if (is_judge() && cells > size.cells() && front().words > 1 && front().words <= kMaxCells &&
        cells % size.cells() == 0) {
      const BoardWords split = SplitBoardWords(front().text);
      const std::string_view last =
          split.words[std::max(1, front().words * size.cells() / cells) - 1];
      Found found = {front().line, {front().text.data(), last.end()}};
      rows_.Shorten(found.board.size());
      return Emit(std::move(found));
    }
    const size_t count =
        cells < size.cells() && !WholeBoard(front().text, size) ? RowsOfSize(rows_, size) : 1;
    if (count == 1) return ReadLine();
    if (size == kKnights && cells <= size.columns + 1) return EmitKnightRows(count);
    EmitRows(count, count == size.rows || (!is_judge() && cells > 1) ? '/' : ' ');
  }

  void ReadLine() {
    if (options_.layout == Layout::kLines && found_ == 0 && !held_ &&
        !WholeBoard(front().text, options_.size)) {
      layout_ = LayoutOfRow(rows_, options_.size);
    }
    const auto [id, board, numbers] = layout_.Split(front().text);
    Found found = {front().line, std::string(layout_.is_bare() ? front().text : board), "",
                   std::string(id), std::string(numbers)};
    const std::optional<Puzzle> puzzle = WholeBoard(found.board, options_.size);
    if (puzzle) last_line_ = puzzle;
    const auto halves = LineLayout{true}.Split(board);
    if (!puzzle && halves.id.size() >= 9 && !halves.board.empty() && WholeBoard(halves.id)) {
      if (options_.pairs && layout_.is_bare()) {
        found.board = halves.id;
        rows_.Shorten(front().text.find(found.board) + found.board.size());
        return Emit(std::move(found));
      }
      found.fault =
          "more follows the board; for a goal give --pairs, and for other fields add a header";
    }
    rows_.Pop(1);
    Emit(std::move(found));
  }

  std::optional<LooseGrids::Grid> LooseGridBeforeItsGoal() {
    const bool is_expected = options_.pairs || next_is_goal_ || goals_follow_;
    if (is_judge() || size_ || options_.size || (found_ > 0 && !is_expected)) return std::nullopt;
    return LooseGrids::BeforeItsGoal(rows_, is_expected);
  }

  void EmitLoose(const LooseGrids::Grid& grid) {
    if (grid.may_be_several) {
      sink_.Advise(absl::StrCat(input_.name(), ":", front().line, ": these ", grid.rows,
                                " rows are read as one board; an empty line would end it"));
    }
    squares_ = false;
    EmitRows(grid.rows, '/', grid.fault);
  }

  void EmitKnightRows(size_t count) {
    bool has_short_row = false;
    for (size_t i = 0; i < count; ++i) {
      has_short_row |= rows_.Peek(i)->knight_squares == 4;
      knight_shift_.AddRow(rows_.Peek(i)->text, front().line);
    }
    const bool hole_may_be_space =
        has_short_row && !is_judge() && std::ranges::none_of(rows_.Join(0, count, '/'), IsHoleSign);
    EmitRows(
        count, '/',
        hole_may_be_space ? "no hole: if it is written as a space, give --judge uva10422" : "");
    if (count < kKnights.rows) EndKnightRun();
  }

  void EndKnightRun() {
    if (const std::optional<uint64_t> line = knight_shift_.End()) {
      Complain(*line, "a knight grid lacks a row, so the answers from this line on may be shifted");
    }
  }

  void EmitRows(size_t count, char separator, const char* fault = "") {
    Found found = {front().line, rows_.Join(0, count, separator), fault};
    if (separator == '/' && squares_ && !size_ && !options_.size &&
        front().width() == last_grid_rows_ && front().width() > static_cast<int>(count) &&
        WholeBoard(found.board)) {
      sink_.Advise(absl::StrCat(input_.name(), ":", found.line, ": this grid is read as ", count,
                                "x", front().width(), ", after square ones; it may lack a row"));
    }
    last_grid_rows_ = static_cast<int>(count);
    if (separator == '/')
      squares_ &= front().width() == static_cast<int>(count) || front().knight_squares > 0;
    last_line_.reset();
    rows_.Pop(count);
    // A first number that counts too few boards is their size.
    if (first_size_ && !squares_ && rows_.Peek(0, Wait::kUnlessTyped) == nullptr)
      size_ = first_size_;
    Emit(std::move(found));
  }

  // Pairs a board with its goal.
  void Emit(Found found) {
    const std::optional<Puzzle> size = std::exchange(size_, std::nullopt);
    if (size || first_size_ || (is_judge() && !options_.size)) {
      const std::optional<Puzzle> own = WholeBoard(found.board, options_.size);
      if (size && own != size) found.board = absl::StrCat(PuzzleName(*size), ": ", found.board);
      if (first_size_ && (size || own == first_size_)) count_may_be_size_ = true;
      if (is_judge() && own && !IsSquareJudgesSize(*own))
        found.fault = "wrong shape: this judge's boards are 3x3 or 4x4";
      first_size_.reset();
    }
    const bool is_goal = std::exchange(next_is_goal_, false);
    if (held_ && (is_goal || options_.pairs)) {
      goals_follow_ = true;
      if (held_->fault.empty()) held_->fault = found.fault;
      return Release(found.board);
    }
    if (is_goal) {
      loose_ = LooseGrids::For(goal_ = found.board, options_.size);
      unused_goal_line_ = found.line;
      return;
    }
    unused_goal_line_ = 0;
    Release();
    held_ = std::move(found);
    if (holds_boards()) return;
    // Only the first board of a file can be followed by the first goal.
    const bool may_have_goal = found_ == 0 && goal_.empty() && !is_judge();
    if (!may_have_goal || !NamesGoal(rows_.Peek(0, labelled_ ? Wait::kUnlessTyped : Wait::kNever)))
      Release();
  }

  void Release(std::string_view goal = {}) {
    if (!held_) return;
    const Found found = *std::exchange(held_, std::nullopt);
    const std::array<std::string_view, 3> fields = {found.id, found.board, found.numbers};
    const size_t first = layout_.has_id ? 0 : 1;
    const size_t end = layout_.numbers > 0 ? 3 : 2;
    if (found_ == 0) {
      if (found.line == 1 && found.board.starts_with("0,1,2,3,4,5,6,7,8") && !is_judge())
        sink_.Advise(input_.name() + ":1 is read as a board; if it is a header, give --input csv");
      const std::array<std::string, 3> names = {"id", "board", "numbers"};
      sink_.Begin({.name = input_.name(), .columns = {names.begin() + first, names.begin() + end}});
    }
    Deliver({found.line,
             found.board,
             goal.empty() ? goal_ : goal,
             {},
             found.fault,
             {fields.begin() + first, fields.begin() + end}});
  }

  void Deliver(const Record& record) {
    // As the judge would, it stops at the count.
    if (++found_ > count_.value_or(UINT64_MAX) && is_judge()) return;
    wanted_ &= sink_.Add(record);
  }

  bool count_is_also_size() const { return count_may_be_size_ && found_ + (held_ ? 1 : 0) == 1; }

  void Close() {
    EndKnightRun();
    if (unused_goal_line_ > 0)
      Complain(unused_goal_line_, "this goal is for the boards after it, and there are none");
    if (found_ == 2 && !is_judge() && !count_ && !holds_boards() && goal_.empty() &&
        options_.goal.empty() && layout_.is_bare()) {
      sink_.Advise(input_.name() + " has two boards; if the second is the goal, give --pairs");
    }
    if (!count_ || *count_ == found_ || count_is_also_size()) return;
    Complain(count_line_, absl::StrCat("the count line says ", *count_, ", but ", found_,
                                       found_ == 1 ? " board follows" : " boards follow",
                                       found_ < *count_ ? "; the file may be cut short" : "",
                                       !is_judge() && WholeBoard(absl::StrCat(*count_))
                                           ? "; if that line is a board, give --input lines"
                                           : ""));
  }

  void Complain(uint64_t line, const std::string& cause) {
    sink_.Complain(absl::StrCat(input_.name(), ":", line, ": ", cause));
  }

  void Refuse(std::string_view cause) {
    input_.Fail(front().line, cause);
    held_.reset();
    wanted_ = false;
  }

  LineInput& input_;
  const PlainOptions& options_;
  RecordSink& sink_;
  RowQueue rows_;
  std::optional<LooseGrids> loose_;  // If the goal of all boards calls for it.
  bool wanted_ = true;
  uint64_t found_ = 0;

  // What the content so far has settled.
  LineLayout layout_;
  std::optional<Puzzle> last_line_;  // Of the last board, if that was one line.
  bool squares_ = true;              // Every grid was square.
  bool labelled_ = false;
  std::string last_label_;
  bool goals_follow_ = false;
  std::string goal_;  // From a label above the boards.
  uint64_t unused_goal_line_ = 0;

  std::optional<uint64_t> count_;
  uint64_t count_line_ = 0;
  std::optional<Puzzle> first_size_;  // What the count would be as the first board's size.
  bool count_may_be_size_ = false;

  std::optional<Puzzle> size_;  // Of the next board, from a size line.
  int last_grid_rows_ = 0;
  bool next_is_goal_ = false;
  std::optional<Found> held_;  // A board that its goal may follow.
  KnightShift knight_shift_;
};

}  // namespace

void ReadPlain(LineInput& input, const PlainOptions& options, RecordSink& sink) {
  PlainReader(input, options, sink).Read();
}

}  // namespace tilebase
