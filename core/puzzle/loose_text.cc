#include "core/puzzle/loose_text.h"

#include <algorithm>
#include <vector>

#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/puzzle/board_shape.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/loose_goal.h"

namespace tilebase {
namespace {

constexpr std::string_view kKnightSymbols = "*01-";  // By piece.
constexpr std::string_view kGaps = " \t,|[({\"'`";
constexpr std::string_view kRowEnds = "/;\n\r])}";

bool Has(std::string_view symbols, char symbol) {
  return symbols.find(symbol) != std::string_view::npos;
}

// Words of one length are rows of one-character cells, unless they could be a row of numbers. In
// any text, a run of `?` is a cell for each.
void SplitIntoCharacters(BoardWords& split) {
  const size_t length = split.words[0].size();
  const bool are_rows =
      length > 1 &&
      std::ranges::all_of(split.words,
                          [&](std::string_view word) { return word.size() == length; }) &&
      (split.words.size() == split.row_lengths.size() || length > 2 ||
       std::ranges::none_of(split.words, IsDigits));
  if (are_rows) split.row_lengths.assign(split.words.size(), 1);
  const std::vector<std::string_view> words(split.words.begin(), split.words.end());
  split.words.clear();
  auto word = words.begin();
  for (int& cells : split.row_lengths) {
    const size_t before = split.words.size();
    for (const auto end = word + cells; word != end; ++word) {
      const size_t size =
          are_rows || word->find_first_not_of('?') == std::string_view::npos ? 1 : word->size();
      for (size_t at = 0; at < word->size() && at <= kMaxCells; at += size)
        split.words.push_back(word->substr(at, size));
    }
    cells = static_cast<int>(split.words.size() - before);
  }
}

std::optional<uint8_t> PieceOfWord(std::string_view word) {
  if (const std::optional<int> number = NumberOfWord(word))
    return *number >= -1 && *number < kMaxCells ? std::optional<uint8_t>(std::max(*number, 0))
                                                : std::nullopt;
  if (word.size() != 1 || !absl::ascii_isascii(word[0])) return std::nullopt;
  if (absl::ascii_isalpha(word[0])) return kLetterA + absl::ascii_toupper(word[0]) - 'A';
  return word[0] == '?' ? kAnything : kHole;
}

}  // namespace

absl::Status ParseAnyKnights(std::string_view text, std::optional<Puzzle> size, Board& board) {
  std::optional<Puzzle> own;
  RETURN_IF_ERROR(TakeOwnSize(text, own));
  if (own && !own->jumps()) size = own;
  BoardWords split{.row_lengths = {0}};
  // As in `["0*0", "***", "1*1"]`, where nothing else marks them.
  const bool words_are_rows =
      Trim(text).substr(0, Trim(text).size() - 1).find_first_of(kRowEnds) == std::string_view::npos;
  for (size_t at = 0, in_word = 0; at < text.size() && split.words.size() <= kMaxCells; ++at) {
    const char symbol = IsHoleSign(text[at]) ? '*' : text[at];
    split.has_row_marks |= symbol == '/';
    const bool ends_word = words_are_rows && Has(kGaps, symbol) && in_word > 1;
    in_word = Has(kKnightSymbols, symbol) ? in_word + 1 : 0;
    if ((Has(kRowEnds, symbol) || ends_word) && split.row_lengths.back() > 0)
      split.row_lengths.push_back(0);
    if (Has(kRowEnds, symbol) || Has(kGaps, symbol)) continue;
    if (!Has(kKnightSymbols, symbol)) {
      return Invalid(Quote(text.substr(at, CharacterLength(text.substr(at)))),
                     " is not a knight (0 or 1), a hole (*) or a missing square (-)");
    }
    board.cells[split.words.size() % kMaxCells] = kKnightSymbols.find(symbol);
    split.words.emplace_back();
    ++split.row_lengths.back();
  }
  if (split.words.empty()) return Invalid("the board is empty");
  if (split.row_lengths.back() == 0) split.row_lengths.pop_back();
  const absl::StatusOr<Puzzle> shape =
      ShapeOfTiles(split, size && !size->jumps() ? size : std::nullopt);
  if (split.words.size() > kMaxCells ||
      (shape.ok() && std::max(shape->rows, shape->columns) > kMaxKnightSide))
    return Invalid("the largest knight board is 8x8");
  RETURN_IF_ERROR(shape.status());
  board.puzzle = Puzzle::AnyKnights(shape->rows, shape->columns);
  board.hole = 0;
  if (const uint64_t holes = SquaresWith(board, kHole); *shape == Puzzle::Tiles(5, 5) &&
                                                        std::has_single_bit(holes) &&
                                                        SquaresWith(board, kMissing) == 0) {
    board.puzzle = kKnights;
    board.hole = std::countr_zero(holes);
  }
  return absl::OkStatus();
}

absl::Status ParseLooseTiles(std::string_view text, std::optional<Puzzle> size, Board& board) {
  RETURN_IF_ERROR(TakeOwnSize(text, size));
  if (size && size->jumps()) return Invalid("these are tiles, where knights are expected");
  BoardWords split = SplitBoardWords(text);
  if (split.words.empty()) return Invalid("the board is empty");
  SplitIntoCharacters(split);
  ASSIGN_OR_RETURN(board.puzzle, ShapeOfTiles(split, size));
  board.puzzle.pieces = Pieces::kLoose;
  for (int cell = 0; cell < board.puzzle.cells(); ++cell) {
    const std::optional<uint8_t> piece = PieceOfWord(split.words[cell]);
    if (!piece)
      return Invalid(Quote(split.words[cell]),
                     " is not a tile: use a number below 100, or a letter");
    board.cells[cell] = *piece;
  }
  // Among numbers, `x` is the blank; but a partial goal need not have one.
  constexpr uint8_t kLetterX = kLetterA + 'X' - 'A';
  const auto is_letter = [](uint8_t piece) { return piece >= kLetterA && piece < kAnything; };
  if (const Census census = CensusOf(board); census[kHole] + census[kAnything] == 0 &&
                                             census[kLetterX] == 1 &&
                                             std::ranges::count_if(board.used(), is_letter) == 1)
    std::ranges::replace(board.cells, kLetterX, kHole);
  const Census census = CensusOf(board);
  if (census[kHole] > 1)
    return Invalid(int{census[kHole]}, " blanks: a board has one, and in a goal ? is any tile");
  if (census[kHole] + census[kAnything] == 0)
    return Invalid("no blank: write the hole as 0, _ or a full stop");
  board.hole =
      (std::ranges::find(board.used(), kHole) - board.used().begin()) % board.puzzle.cells();
  return absl::OkStatus();
}

absl::Status ParseLooseBoard(std::string_view text, std::optional<Puzzle> size, Board& board) {
  const std::string_view cells = text.substr(text.find(':') + 1);
  const auto is_of_tiles = [](char c) { return (c >= '2' && c <= '9') || absl::ascii_isalpha(c); };
  const bool are_knights = (size && size->jumps()) || text.starts_with("knights:") ||
                           (Has(cells, '*') && std::ranges::none_of(cells, is_of_tiles));
  return are_knights ? ParseAnyKnights(text, size, board) : ParseLooseTiles(text, size, board);
}

bool HasUnnumberedTiles(const Board& board) {
  const Census census = CensusOf(board);
  return std::any_of(&census[0], &census[kLetterA], [](int count) { return count > 1; }) ||
         std::any_of(&census[kLetterA], &census[kAnything], [](int count) { return count > 0; });
}

absl::Status ParseBoardOf(Puzzle puzzle, std::string_view text, Board& board) {
  const Puzzle size = puzzle == kKnights ? kKnights : Puzzle::Tiles(puzzle.rows, puzzle.columns);
  RETURN_IF_ERROR(puzzle.has_any_holes() ? ParseAnyKnights(text, size, board)
                  : puzzle.loose()       ? ParseLooseTiles(text, size, board)
                                         : ParseBoard(text, size, board));
  board.puzzle = puzzle;
  return absl::OkStatus();
}

}  // namespace tilebase
