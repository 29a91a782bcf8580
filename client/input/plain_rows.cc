#include "client/input/plain_rows.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/board_words.h"
#include "core/puzzle/loose_text.h"

namespace tilebase {
namespace {

int KnightSquares(const BoardWords& split) {
  size_t squares = 0;
  for (const std::string_view word : split.words) {
    if (word.find_first_not_of("01*xX_") != std::string_view::npos) return 0;
    squares += word.size();
  }
  // One word, a word for each square, or two words around a hole that is written as a space.
  const size_t words = split.words.size();
  const bool spelled_so = words == 1 || words == squares || (words == 2 && squares == 4);
  return spelled_so && squares >= 4 && squares <= 6 ? static_cast<int>(squares) : 0;
}

// The label from `start` to `mark` takes the asterisks that close its own emphasis, as in
// `**Start:**`. Any other may be a hole.
size_t FindEndOfLabel(std::string_view text, size_t start, size_t mark) {
  const auto skip_spaces = [&](size_t index) {
    return std::min(text.find_first_not_of(' ', index), text.size());
  };
  const std::string_view opening = text.substr(0, start);
  const std::string_view emphasis = opening.substr(opening.find_last_not_of('*') + 1);
  const size_t end = skip_spaces(mark + 1);
  const bool closes_emphasis =
      !text.substr(start, mark - start).contains('*') && text.substr(end).starts_with(emphasis);
  return closes_emphasis ? skip_spaces(end + emphasis.size()) : end;
}

// Words up to `:` or `=`; or a whole line that starts with a word, and has one number at most.
size_t LabelLength(const Row& row) {
  const std::string_view text = row.text;
  const size_t start = text.find_first_not_of("*` ");
  if (start == std::string_view::npos || !absl::ascii_isalpha(text[start])) return 0;
  if (const size_t mark = text.find_first_of(":=[({"); mark != std::string_view::npos) {
    if (text[mark] == ':' || text[mark] == '=') return FindEndOfLabel(text, start, mark);
  }
  const auto is_word = [](char a, char b) {
    return absl::ascii_islower(a) && absl::ascii_islower(b);
  };
  const bool has_word =
      std::ranges::adjacent_find(text, is_word) != text.end() || text == "GOAL" || text == "START";
  const bool may_be_letter_tiles =
      row.words == 1 && (text.size() == 9 || text.size() == 16) &&
      std::ranges::any_of(text, [](char c) { return !absl::ascii_isalpha(c); });
  const auto numbers =
      std::ranges::count_if(SplitBoardWords(text).words,
                            [](std::string_view word) { return NumberOfWord(word).has_value(); });
  return has_word && !may_be_letter_tiles && numbers <= 1 &&
                 std::ranges::count_if(text, absl::ascii_isdigit) <= 4 &&
                 text.find_first_of("[({") == std::string_view::npos &&
                 (row.words > 2 || !WholeBoard(text.substr(text.find_last_of(" \t,") + 1))) &&
                 !WholeBoard(text)
             ? text.size()
             : 0;
}

// Where `#` is all that a list of tiles lacks, it is the blank; but `# 1 2 3 4 …` numbers columns.
std::string_view WithoutComment(std::string_view line) {
  const size_t mark = line.find('#');
  if (mark == std::string_view::npos) return line;
  const bool is_blank = !HasLetters(line) && !Trim(line).starts_with("# 1 2 3 4") &&
                        WholeBoard(line).value_or(Puzzle{}).cells() >= kEightPuzzle.cells() &&
                        WholeBoard(line.substr(0, mark)) != WholeBoard(line);
  return is_blank ? line : line.substr(0, mark);
}

}  // namespace

std::optional<Puzzle> WholeBoard(std::string_view text, std::optional<Puzzle> size) {
  Board board;
  return ParseBoard(text, size, board).ok() ? std::optional(board.puzzle) : std::nullopt;
}

bool IsLooseBoard(std::string_view text) {
  constexpr size_t kLongest = 4 * kMaxCells;
  Board board;
  // A date has slashes too, and fewer digits.
  return text.size() <= kLongest && text.find_first_of("/?") != std::string_view::npos &&
         ParseLooseBoard(text, std::nullopt, board).ok() && !board.puzzle.is_line() &&
         (board.puzzle.cells() >= kEightPuzzle.cells() ||
          text.find_first_of("*?") != std::string_view::npos) &&
         std::ranges::count(board.used(), kAnything) < board.puzzle.cells();
}

void Row::Classify() {
  const BoardWords split = SplitBoardWords(text);
  words = static_cast<int>(split.words.size());
  numbers.clear();
  knight_squares = 0;
  label = LabelLength(*this);
  // A spreadsheet's row may have semicolons between its cells.
  const bool one_row = split.row_lengths.size() == 1 ||
                       (std::ssize(split.row_lengths) == words && !split.has_row_marks);
  if (!one_row || label > 0) return;
  knight_squares = KnightSquares(split);
  const auto add = [&](std::string_view cell) {
    numbers.push_back(std::max(NumberOfWord(cell).value_or(kNoNumber), kNoNumber));
  };
  if (words == 1 && (split.words[0].size() == 3 || split.words[0].size() == 4)) {
    for (const char& symbol : split.words[0]) add({&symbol, 1});
  } else {
    std::ranges::for_each(split.words, add);
  }
}

const Row* RowQueue::Peek(size_t ahead, Wait wait) {
  while (rows_.size() <= ahead) {
    const std::optional<std::string_view> line = input_.Next(wait);
    if (!line) return nullptr;
    Push(*line);
  }
  return &rows_[ahead];
}

void RowQueue::Push(std::string_view line) {
  // Files that were joined together keep their byte-order marks.
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  const std::string_view content = WithoutComment(line);
  std::string text(Trim(content));
  if (text.find_first_not_of(",; \t") == std::string::npos) {
    after_gap_ |= content.size() == line.size();
    return;
  }
  // A tab at either end may stand beside an empty cell.
  if (text.find('\t') != std::string::npos) text = content;
  // Editors strip a hole at the end of a row, and other rows carry a stray space there.
  if (space_is_hole_ && text.size() >= 4 && text.size() <= 5 && !at_count_line_) {
    text = content.substr(0, std::max<size_t>(5, content.find_last_not_of(" \t") + 1));
    text.resize(std::max<size_t>(5, text.size()), ' ');
    std::ranges::replace(text, ' ', '*');
  }
  at_count_line_ = false;
  Row row{std::move(text), input_.line_number(), after_gap_};
  row.Classify();
  if (row.words == 0 && row.text.find_first_of("[]{}()") == std::string::npos) {
    if (row.text.find_first_not_of("- ") == std::string::npos)
      dashes_ = std::ranges::count(row.text, '-');
    return;
  }
  row.dashes_above = std::exchange(dashes_, 0);
  after_gap_ = false;
  rows_.push_back(std::move(row));
}

void RowQueue::Shorten(size_t length) {
  Row& row = rows_.front();
  row.text = std::string(Trim(std::string_view(row.text).substr(length)));
  row.Classify();
  if (row.text.empty()) Pop(1);
}

void RowQueue::Pop(size_t count) {
  rows_.erase(rows_.begin(), rows_.begin() + static_cast<ptrdiff_t>(count));
}

std::string RowQueue::Join(size_t first, size_t count, char separator) const {
  std::string text;
  for (size_t i = first; i < first + count; ++i) {
    if (i > first) text += separator;
    text += rows_[i].text;
  }
  // Where the lines are the rows, a semicolon cannot end one.
  if (separator == '/' && count > 1) std::ranges::replace(text, ';', ',');
  return text;
}

}  // namespace tilebase
