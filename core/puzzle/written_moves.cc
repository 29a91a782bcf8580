#include "core/puzzle/written_moves.h"

#include <algorithm>
#include <array>
#include <span>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/puzzle/board_words.h"
#include "core/puzzle/hole_graph.h"
#include "core/puzzle/move_text.h"

namespace tilebase {
namespace {

using Words = std::initializer_list<std::string_view>;

constexpr int kRight = 2;

// The length of the first of `marks` that starts `text`, or 0.
size_t LengthOfAny(std::string_view text, Words marks) {
  const auto* mark = std::ranges::find_if(marks, [&](auto one) { return text.starts_with(one); });
  return mark == marks.end() ? 0 : mark->size();
}

struct Arrow {
  int direction = WrittenMove::kNone;
  size_t length = 0;
};

Arrow ArrowAt(std::string_view text) {
  if (text.empty() || (text[0] != '\\' && absl::ascii_isascii(text[0]))) return {};
  const std::array<size_t, kTileDirections> lengths = {
      LengthOfAny(text, {"↓", "⬇", "⇓", "\\downarrow"}),
      LengthOfAny(text, {"←", "⬅", "⇐", "\\leftarrow"}),
      LengthOfAny(text, {"→", "➡", "⇒", "\\rightarrow", "\\Rightarrow", "\\longrightarrow"}),
      LengthOfAny(text, {"↑", "⬆", "⇑", "\\uparrow"})};
  const auto* longest = std::ranges::max_element(lengths);
  return *longest == 0 ? Arrow() : Arrow{static_cast<int>(longest - lengths.begin()), *longest};
}

// Between words or numbers, an arrow to the right means "and then".
bool RightArrowsAreMoves(std::string_view text) {
  bool has_words = false;
  for (Arrow arrow; !text.empty(); text.remove_prefix(std::max<size_t>(arrow.length, 1))) {
    arrow = ArrowAt(text);
    if (arrow.length > 0 && arrow.direction != kRight) return true;
    has_words |= absl::ascii_isalnum(text[0]);
  }
  return !has_words;
}

// Punctuation, and what Markdown, LaTeX or a word processor puts around moves.
size_t SeparatorLength(std::string_view text) {
  if (absl::ascii_isalnum(text[0]) || ArrowAt(text).length > 0) return 0;
  if (std::string_view(" \t\r\n,;:.!->/|[](){}\"'*`$").find(text[0]) != std::string_view::npos)
    return 1;
  return LengthOfAny(text,
                     {"\u00A0", "\uFE0F", "‘", "’", "“", "”", "•", "\\textbf", "\\texttt", "\\text",
                      "\\mathrm", "\\mathbf", "\\quad", "\\left", "\\right", "\\to", "\\"});
}

std::string_view FirstWord(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, absl::ascii_isalnum)};
}

bool IsAnyOf(std::string_view word, Words words) {
  return std::ranges::any_of(words, [&](auto one) { return EqualsIgnoringCase(word, one); });
}

// Whether all are u, d, l or r. Sixteen are tested at once, and the last block overlaps.
bool HasOnlyLetters(std::string_view text) {
  if (text.size() < sizeof(Bytes16))
    return std::ranges::all_of(text, [](char c) { return DirectionOfLetter(c) >= 0; });
  for (size_t at = 0; at < text.size(); at += sizeof(Bytes16)) {
    const Bytes16 lower = LoadBytes16(&text[std::min(at, text.size() - sizeof(Bytes16))]) | ' ';
    if (BitsOf((lower == 'u') | (lower == 'd') | (lower == 'l') | (lower == 'r')) != 0xFFFF)
      return false;
  }
  return true;
}

class MoveReader {
 public:
  MoveReader(std::string_view text, Puzzle puzzle) : text_(text), rest_(text), puzzle_(puzzle) {}

  WrittenMoves Read() && {
    while (SkipToMove()) {
      const std::string_view word = FirstWord(rest_);
      const size_t before = written_.moves.size();
      written_.unread = rest_;
      if (ReadWord(word)) continue;
      // One slip leaves the moves before it. A word with more is prose, and has none.
      const auto is_foreign = [](char c) {
        return absl::ascii_isalpha(c) && DirectionOfLetter(c) < 0;
      };
      if (!puzzle_.jumps() && std::ranges::count_if(word, is_foreign) > 1) {
        written_.moves.resize(before);
        Fail(Quote(word), " is not a move");
      }
      return std::move(written_);
    }
    written_.unread = {};
    if (written_.moves.empty() && has_fillers_) {
      written_.unread = text_;
      Fail(Quote(text_), " names no move");
    }
    return std::move(written_);
  }

 private:
  // Returns false at the end.
  bool SkipToMove() {
    bool is_target = false;
    while (!rest_.empty()) {
      size_t length = SeparatorLength(rest_);
      if (const Arrow arrow = ArrowAt(rest_); arrow.direction == kRight) {
        if (!right_arrows_move_) right_arrows_move_ = RightArrowsAreMoves(text_);
        length = *right_arrows_move_ ? 0 : arrow.length;
      } else if (rest_.size() > 1 && absl::ascii_isalpha(rest_[0]) &&
                 absl::ascii_isalpha(rest_[1])) {
        const std::string_view word = FirstWord(rest_);
        const bool is_blank = IsAnyOf(word, {"blank", "empty", "space"});
        if (is_blank ||
            IsAnyOf(word, {"move", "slide", "tile", "knight", "direction", "the", "from", "to",
                           "into", "position", "then", "and", "finally"})) {
          length = word.size();
          has_fillers_ = true;
          // In `left into the empty space`, it is not what moves.
          names_blank_ |= is_blank && !is_target;
          is_target |= IsAnyOf(word, {"to", "into"});
          is_target &= !IsAnyOf(word, {"move", "slide"});
        }
      }
      if (length == 0) return true;
      rest_.remove_prefix(length);
    }
    return false;
  }

  // Reads at least `word`, which may be empty and starts the rest, or else one sign.
  bool ReadWord(std::string_view word) {
    const bool has_numbers = written_.moves.empty() ? absl::ascii_isdigit(rest_[0])
                                                    : written_.moves[0].piece != WrittenMove::kNone;
    do {
      if (!(puzzle_.jumps() ? ReadJump() : has_numbers ? ReadTile() : ReadDirection()))
        return false;
    } while (rest_.begin() < word.end());
    return true;
  }

  template <class... Parts>
  [[gnu::cold]] bool Fail(const Parts&... parts) {
    written_.fault = absl::StrCat(parts...);
    return false;
  }

  std::string QuoteNext() const { return Quote(rest_.substr(0, CharacterLength(rest_))); }

  std::string_view Take(size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view TakeDigits() {
    return Take(std::ranges::find_if_not(rest_, absl::ascii_isdigit) - rest_.begin());
  }

  int8_t TakeDirection() {
    if (const Arrow arrow = ArrowAt(rest_); arrow.length > 0) {
      Take(arrow.length);
      return static_cast<int8_t>(arrow.direction);
    }
    const int direction = DirectionOfLetter(rest_[0]);
    if (direction < 0) return WrittenMove::kNone;
    const std::string_view word = WordOf(direction);
    Take(EqualsIgnoringCase(rest_.substr(0, word.size()), word) ? word.size() : 1);
    return static_cast<int8_t>(direction);
  }

  bool ReadDirection() {
    const int8_t direction = TakeDirection();
    if (direction == WrittenMove::kNone) return Fail(QuoteNext(), " is not u, d, l or r");
    const std::string_view digits = TakeDigits();
    const int times = digits.empty() ? 1 : *NumberOfWord(digits);
    if (times < 1 || times > kMaxCells)
      return Fail(Quote(digits), " is not a run length from 1 to 100");
    written_.moves.push_back(
        {.way = direction, .times = static_cast<uint8_t>(times), .names_blank = names_blank_});
    return true;
  }

  bool ReadTile() {
    if (!absl::ascii_isdigit(rest_[0])) return Fail(QuoteNext(), " is not a tile's number");
    // Where every tile is one digit, numbers need no separator; a leading zero is padding.
    const std::string_view digits =
        puzzle_.cells() <= 10 && rest_[0] != '0' ? Take(1) : TakeDigits();
    const int tile = *NumberOfWord(digits);
    if (tile < 1 || tile >= puzzle_.cells()) return Fail("there is no tile ", Quote(digits));
    written_.moves.push_back({.piece = static_cast<int8_t>(tile)});
    // Its direction may follow, as a word of its own.
    if (!FirstWord(rest_).empty() || !SkipToMove()) return true;
    const std::string_view before = rest_;
    const int8_t direction = TakeDirection();
    if (FirstWord(rest_).empty()) {
      written_.moves.back().way = direction;
    } else {
      rest_ = before;
    }
    return true;
  }

  bool ReadJump() {
    const std::string_view jump = rest_.substr(0, 5);
    if (rest_[0] == 'N' || rest_[0] == 'n') Take(1);
    const int from = SquareNamed(puzzle_, Take(2));
    SkipToMove();
    const int to = SquareNamed(puzzle_, Take(2));
    if (from < 0 || to < 0) return Fail(Quote(Trim(jump)), " is not two squares, as in b2c4");
    written_.moves.push_back({static_cast<int8_t>(from), static_cast<int8_t>(to)});
    return true;
  }

  const std::string_view text_;
  std::string_view rest_;
  const Puzzle puzzle_;
  WrittenMoves written_;
  std::optional<bool> right_arrows_move_;
  bool has_fillers_ = false;
  bool names_blank_ = false;  // Once said, it holds for the moves that follow.
};

}  // namespace

std::string_view WordOf(int direction) {
  constexpr std::array<std::string_view, kTileDirections> kWords = {"down", "left", "right", "up"};
  return kWords[direction];
}

size_t WrittenMoves::size() const {
  size_t count = letters.size() + boards.size();
  for (const WrittenMove& move : moves) count += move.times;
  return count;
}

void WrittenMoves::Append(const WrittenMoves& next) {
  for (const char letter : next.letters)
    moves.push_back({.way = static_cast<int8_t>(DirectionOfLetter(letter))});
  moves.insert(moves.end(), next.moves.begin(), next.moves.end());
  fault = next.fault;
  unread = next.unread;
}

WrittenMoves ReadMoves(std::string_view text, Puzzle puzzle) {
  return !puzzle.jumps() && HasOnlyLetters(text) ? WrittenMoves{.letters = text}
                                                 : MoveReader(text, puzzle).Read();
}

void AppendSpelling(const WrittenMoves& written, Puzzle puzzle, size_t most, std::string& text) {
  const size_t start = text.size();
  for (const char letter : written.letters.substr(0, most)) text += absl::ascii_tolower(letter);
  bool names_blank = false;
  for (const WrittenMove& move : written.moves) {
    if (move.times > most) return;
    most -= move.times;
    const bool turns_to_blank = move.names_blank && !std::exchange(names_blank, true);
    if (text.size() > start && (move.piece != WrittenMove::kNone || turns_to_blank)) text += ' ';
    if (puzzle.jumps()) {
      absl::StrAppend(&text, SquareName(puzzle, move.piece), SquareName(puzzle, move.way));
    } else if (move.piece == WrittenMove::kNone) {
      const bool is_run = puzzle.slides_rows() && move.times > 1;
      text.append(turns_to_blank ? "blank " : "")
          .append(is_run ? 1 : move.times, kTileMoves[move.way]);
      if (is_run) absl::StrAppend(&text, move.times);
    } else {
      absl::StrAppend(&text, move.piece);
      if (move.way != WrittenMove::kNone) absl::StrAppend(&text, " ", ToAbsl(WordOf(move.way)));
    }
  }
}

std::optional<int> CountWrittenMoves(std::string_view text) {
  for (const Puzzle puzzle : {Puzzle::Tiles(kMaxSide, kMaxSide), kEightPuzzle,
                              Puzzle::AnyKnights(kMaxKnightSide, kMaxKnightSide)}) {
    const WrittenMoves written = ReadMoves(text, puzzle);
    if (written.fault.empty()) return static_cast<int>(written.size());
  }
  return std::nullopt;
}

}  // namespace tilebase
