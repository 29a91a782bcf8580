#include "core/puzzle/board_text.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/puzzle/board_shape.h"

namespace tilebase {
namespace {

bool IsKnightSymbol(char symbol) { return symbol == '0' || symbol == '1' || IsHoleSign(symbol); }

// No tile board is nearly all ones and zeros, so a knight board with a slip still counts.
bool LooksLikeKnights(const BoardWords& split) {
  size_t symbols = 0;
  size_t others = 0;
  for (const std::string_view word : split.words) {
    symbols += word.size();
    others += word.size() - std::ranges::count_if(word, IsKnightSymbol);
  }
  return others == 0 ? symbols > 6 : symbols >= 20 && others <= 4;
}

absl::Status ParseKnights(const BoardWords& split, Board& board) {
  int squares = 0;
  int holes = 0;
  size_t next_word = 0;
  for (size_t row = 0; row < split.row_lengths.size(); ++row) {
    const int row_start = squares;
    for (int i = 0; i < split.row_lengths[row]; ++i) {
      for (std::string_view word = split.words[next_word++]; !word.empty(); word.remove_prefix(1)) {
        const char symbol = word[0];
        if (!IsKnightSymbol(symbol)) {
          return Invalid(Quote(word.substr(0, CharacterLength(word))),
                         " is not a knight (0 or 1) or the hole (*)");
        }
        const int cell = std::min(squares++, kKnightCells);
        board.cells[cell] = kWhite + (symbol & 1);
        if (IsHoleSign(symbol)) {
          board.cells[cell] = kHole;
          board.hole = cell;
          ++holes;
        }
      }
    }
    if (split.row_lengths.size() > 1 && squares - row_start != kKnights.columns) {
      return Invalid("wrong length: row ", row + 1, " has ", squares - row_start,
                     " squares, and a knight board's rows have 5");
    }
  }
  if (squares != kKnightCells) {
    return Invalid("wrong length: a knight board has 25 squares, and this has ", squares);
  }
  if (holes == 0) return Invalid("no hole: mark the empty square with *");
  if (holes > 1) return Invalid(holes, " holes: a knight board has exactly one *");
  board.puzzle = kKnights;
  return absl::OkStatus();
}

// Names what a spreadsheet did to a board that it took for a number.
absl::Status CheckForSpreadsheetDamage(std::string_view text) {
  constexpr const char* kRemedy = "; format the column as text and enter the board again";
  std::string number(Trim(text));
  if (number.find("E+") != std::string::npos || number.find("e+") != std::string::npos) {
    return Invalid(Quote(number), " was rounded to scientific notation by a spreadsheet", kRemedy);
  }
  if (std::ranges::is_permutation(number, std::string_view("12345678"))) {
    return Invalid("wrong length: ", Quote(number), " has 8 tiles and no blank; if a spreadsheet ",
                   "dropped the leading zero of 0", number, ", format the column as text");
  }
  return absl::OkStatus();
}

// Where each character is a tile, as in `123456780`, `123/456/780` or `1234 5678 9ABC DEF0`, gives
// those as the words, with a row for each word that there was.
std::optional<BoardWords> AsCharacters(const BoardWords& split) {
  const size_t words = split.words.size();
  const auto is_tile = [&](std::string_view word) {
    return NumberOfWord(word).value_or(0) <= static_cast<int>(words);
  };
  if (words > 1 &&
      (words > 6 || split.words[0].size() < 2 ||
       (std::ranges::all_of(split.words, is_tile) && std::ranges::any_of(split.words, IsDigits)))) {
    return std::nullopt;
  }
  BoardWords characters{.has_row_marks = split.has_row_marks};
  for (std::string_view word : split.words) {
    int& length = characters.row_lengths.emplace_back();
    for (; !word.empty() && length <= kMaxCells;
         word.remove_prefix(characters.words.back().size()), ++length) {
      characters.words.push_back(word.substr(0, CharacterLength(word)));
    }
    if (length != characters.row_lengths[0]) return std::nullopt;
  }
  // Two-digit numbers are not pairs of tiles.
  const bool fits =
      words == 1 || characters.words.size() <= 10 || characters.words.size() == words * words;
  return fits ? std::optional(std::move(characters)) : std::nullopt;
}

// The tile that `A` is, or 0 if letters are no tiles: they go on from the digits, or stand alone.
int FirstLetterTile(const BoardWords& split) {
  constexpr size_t kFewestCells = 9;  // Fewer letters may well be a word.
  bool has_digits = false;
  for (const std::string_view word : split.words) {
    if (word.size() > 1 && IsDigits(word)) return 0;
    has_digits |= IsDigits(word) && word != "0";
  }
  return split.words.size() < kFewestCells ? 0 : has_digits ? 10 : 1;
}

absl::Status NotATile(std::string_view word) {
  return Invalid(Quote(word), " is not a tile: use numbers, and 0, x, _ or * for the blank");
}

bool IsUsualCell(std::string_view word) {
  return word.empty() || IsDigits(word) || (word.size() == 1 && IsHoleSign(word[0]));
}

// A cell that is no number, or is 0, -1 or `blank_number`, is the blank if it is the only such one.
absl::Status PlaceTiles(const BoardWords& split, int blank_number, Board& board) {
  const int cells = board.puzzle.cells();
  const int first_letter = FirstLetterTile(split);
  std::array<uint8_t, kMaxCells + 1> times{};
  for (int cell = 0; cell < cells; ++cell) {
    const std::string_view word = split.words[cell];
    int tile = NumberOfWord(word).value_or(kHole);
    if (first_letter > 0 && word.size() == 1 && absl::ascii_isalpha(word[0])) {
      tile = std::min(cells, first_letter + absl::ascii_toupper(word[0]) - 'A') % cells;
    }
    if (tile == -1 || tile == blank_number) tile = kHole;
    board.cells[cell] = tile < 0 || tile >= cells ? kMaxCells : tile;
    ++times[board.cells[cell]];
    if (tile == kHole) board.hole = cell;
  }
  const auto missing = std::find(times.begin(), times.end(), 0) - times.begin();
  if (missing == cells) return absl::OkStatus();
  if (missing == kHole) return Invalid("no blank: write the hole as 0, x, _ or *");
  const std::string loss = absl::StrCat(", and tile ", missing, " is missing");
  for (int cell = 0; cell < cells; ++cell) {
    const std::string_view word = split.words[cell];
    const int tile = board.cells[cell];
    const bool is_extra_blank = tile == kHole && times[kHole] > 1;
    if (tile >= cells || (is_extra_blank && NumberOfWord(word) == cells)) {
      return Invalid("tile ", Quote(word), " is out of range: a ", PuzzleName(board.puzzle),
                     " board has tiles 1 to ", cells - 1, loss);
    }
    if (is_extra_blank && !IsUsualCell(word)) return NotATile(word);
    if (tile != kHole && times[tile] > 1) return Invalid("duplicate tile ", tile, loss);
  }
  return Invalid(int{times[kHole]}, " blanks: a board has one hole", loss);
}

absl::Status ParseTiles(const BoardWords& split, std::optional<Puzzle> size, Board& board) {
  const std::optional<BoardWords> characters = AsCharacters(split);
  const BoardWords& cells = characters ? *characters : split;
  const absl::StatusOr<Puzzle> shape = ShapeOfTiles(cells, size);
  if (!shape.ok()) {
    const auto stray = std::ranges::find_if(split.words, [](std::string_view word) {
      return std::ranges::count_if(word, absl::ascii_isalpha) > 2 &&
             !EqualsIgnoringCase(word, "none") && word != "null";
    });
    return stray != split.words.end() ? NotATile(*stray) : shape.status();
  }
  board.puzzle = *shape;
  // A list that lacks its blank must not pass for a line whose blank is its last tile.
  return PlaceTiles(cells, shape->is_line() && !size ? kHole : shape->cells(), board);
}

absl::Status ParseAnySpelling(std::string_view text, std::optional<Puzzle> size, Board& board) {
  RETURN_IF_ERROR(TakeOwnSize(text, size));
  // Data frames write a column of whole numbers as `123456780.0`, which loses nothing.
  if (const std::string_view number = Trim(text);
      number.ends_with(".0") && IsDigits(number.substr(0, number.size() - 2))) {
    text = number.substr(0, number.size() - 2);
  }
  const BoardWords split = SplitBoardWords(text);
  if (split.words.empty()) return Invalid("the board is empty");
  if (size == kKnights || (!size && LooksLikeKnights(split))) return ParseKnights(split, board);
  if (split.words.size() <= 2) RETURN_IF_ERROR(CheckForSpreadsheetDamage(text));
  absl::Status status = ParseTiles(split, size, board);
  // `001/***` is no padded tile above a blank.
  if (status.ok() && board.puzzle.cells() == 2 && text.find('*') != std::string_view::npos &&
      split.words[0].size() > 1 && split.words.size() == 2)
    return ParseKnights(split, board);
  if (status.ok()) return status;
  const BoardWords with_empty = SplitBoardWords(text, EmptyCells::kKept);
  const bool has_one_empty = with_empty.words.size() == split.words.size() + 1;
  if (has_one_empty && ShapeOfTiles(with_empty, size).ok())
    return ParseTiles(with_empty, size, board);
  return status;
}

}  // namespace

absl::StatusOr<Puzzle> ParsePuzzle(std::string_view text) {
  if (EqualsIgnoringCase(text, "knights")) return kKnights;
  const size_t times = text.find_first_of("xX");
  int rows = 0;
  int columns = 0;
  if (times == std::string_view::npos || !absl::SimpleAtoi(ToAbsl(text.substr(0, times)), &rows) ||
      !absl::SimpleAtoi(ToAbsl(text.substr(times + 1)), &columns) || std::min(rows, columns) < 1 ||
      std::max(rows, columns) > kMaxSide || rows * columns < 2) {
    return Invalid("unknown puzzle ", Quote(text),
                   ": use ROWSxCOLUMNS from 1x2 to 10x10, or knights");
  }
  return Puzzle::Tiles(rows, columns);
}

std::string PuzzleName(Puzzle puzzle) {
  return puzzle.coloured() ? "knights" : absl::StrCat(int{puzzle.rows}, "x", int{puzzle.columns});
}

absl::Status ParseBoard(std::string_view text, std::optional<Puzzle> size, Board& board) {
  if (HasCommonLayout(text, size) && ParseCommonLayout(text, board)) return absl::OkStatus();
  return ParseAnySpelling(text, size, board);
}

void AppendBoard(const Board& board, std::string& text) {
  // These would be taken for square boards, or by a spreadsheet for a formula.
  if (board.puzzle.coloured()
          ? board.cells[0] == kMissing
          : board.puzzle.is_line() && (board.puzzle.cells() == 4 || board.puzzle.cells() == 9)) {
    text += PuzzleName(board.puzzle) + ": ";
  }
  std::array<char, size_t{3} * kMaxCells> buffer;
  char* end = buffer.data();
  const uint8_t* piece = board.cells.data();
  for (int row = 0; row < board.puzzle.rows; ++row) {
    for (int column = 0; column < board.puzzle.columns; ++column, ++piece) {
      if (board.puzzle.coloured()) {
        *end++ = "*01-"[*piece];
        continue;
      }
      if (column > 0) *end++ = ' ';
      end = WriteTile(*piece, end);
    }
    *end++ = '/';
  }
  // A lone row keeps its slash, which tells it from a flat list.
  text.append(buffer.data(), board.puzzle.rows == 1 ? end : end - 1);
}

std::string TileName(uint8_t tile) {
  std::array<char, 2> name;
  return {name.data(), WriteTile(tile, name.data())};
}

std::string FormatBoard(const Board& board) {
  std::string text;
  AppendBoard(board, text);
  return text;
}

}  // namespace tilebase
