#include "core/puzzle/board_words.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/text.h"
#include "core/puzzle/puzzle.h"

namespace tilebase {
namespace {

enum Role : uint8_t { kWord, kGap, kComma, kBar, kSemicolon, kRowEnd, kOpen, kClose, kDash, kWide };

constexpr auto kRoles = [] {
  std::array<Role, 256> roles{};
  const auto give = [&](std::string_view symbols, Role role) {
    for (const uint8_t c : symbols) roles[c] = role;
  };
  give(" \"'`", kGap);
  give(",\t", kComma);
  give("|", kBar);
  give(";", kSemicolon);
  give("/\n\r", kRowEnd);
  give("[({", kOpen);
  give("])}", kClose);
  give("-", kDash);
  give("\xC2\xE2\xEF", kWide);
  return roles;
}();

Role RoleOfWide(std::string_view character) {
  if (character == "│" || character == "┃" || character == "║") return kBar;
  const bool draws_box = character >= "\u2500" && character <= "\u257F" && character.size() == 3;
  constexpr std::string_view kGaps = "\u00A0\u200B\uFEFF‘’“”";
  return draws_box || (character.size() > 1 && kGaps.find(character) != std::string_view::npos)
             ? kGap
             : kWord;
}

constexpr std::string_view kRuleSymbols = "-=+:~_";

bool IsRuleSymbol(char c) { return kRuleSymbols.find(c) != std::string_view::npos; }

class Splitter {
 public:
  Splitter(std::string_view text, EmptyCells empty_cells)
      : text_(text), keeps_empty_(empty_cells == EmptyCells::kKept) {
    // One dash among the tiles is the blank, and more stand between them.
    int dashes = 0;
    for (size_t at = 0; dashes < 2 && (at = text.find('-', at + 1)) != std::string_view::npos;) {
      dashes += static_cast<int>(IsBetweenWords(at));
    }
    dashes_separate_ = dashes == 2;
  }

  BoardWords Split() && {
    while (at_ < text_.size() && split_.words.size() <= kMaxCells + 1) {
      const auto [role, length] = RoleAt(at_);
      if (role == kWord) {
        TakeWord();
      } else {
        TakeMark(role, text_[at_]);
        at_ += length;
      }
    }
    if (last_ == kComma || last_ == kSemicolon) AddEmpty();
    EndRow();
    split_.has_row_marks &= !lacks_cell_;
    return std::move(split_);
  }

 private:
  bool IsBetweenWords(size_t dash) const {
    const auto is_word = [](char c) {
      return kRoles[static_cast<uint8_t>(c)] == kWord && (c == '_' || !IsRuleSymbol(c));
    };
    return dash > 0 && dash + 1 < text_.size() && is_word(text_[dash - 1]) &&
           is_word(text_[dash + 1]);
  }

  std::pair<Role, size_t> RoleAt(size_t at) const {
    const Role role = kRoles[static_cast<uint8_t>(text_[at])];
    if (role == kDash) return {dashes_separate_ && IsBetweenWords(at) ? kGap : kWord, 1};
    if (role != kWide) return {role, 1};
    const size_t length = CharacterLength(text_.substr(at));
    return {RoleOfWide(text_.substr(at, length)), length};
  }

  void TakeWord() {
    const size_t start = at_;
    for (std::pair<Role, size_t> next; at_ < text_.size() && (next = RoleAt(at_)).first == kWord;)
      at_ += next.second;
    const std::string_view word = text_.substr(start, at_ - start);
    last_ = kWord;
    // What a program prints around a board, such as `array(` and `dtype=int8`, is no cell.
    if (word.size() > 2 && absl::ascii_isalpha(word[0])) {
      if (text_.substr(at_).starts_with('(')) {
        calls_ = calls_ << 1 | 1;
        ++at_;
        return;
      }
      if (word.find('=') != std::string_view::npos) return;
    }
    split_.words.push_back(word);
    ++in_row_;
  }

  void TakeMark(Role role, char symbol) {
    if (role == kGap) return;
    if (role == kClose && (std::exchange(calls_, calls_ >> 1) & 1) != 0) return;
    const bool after_comma = last_ == kComma || (last_ == kSemicolon && role != kRowEnd);
    const bool parts_cells = role == kComma || role == kSemicolon;
    if (role == kBar ? last_ == kBar
                     : role != kOpen &&
                           (after_comma || (parts_cells && (last_ == kRowEnd || last_ == kOpen)))) {
      AddEmpty();
    }
    // A comma after a closing bracket stands between rows.
    last_ = role == kComma && last_ == kClose ? kClose : role;
    if (role == kOpen) calls_ <<= 1;
    depth_ += static_cast<int>(role == kOpen) - static_cast<int>(role == kClose);
    split_.has_row_marks |= depth_ > 1 || symbol == '/';
    lacks_cell_ |= symbol == '/' && text_.substr(at_).starts_with("//");
    if (role == kRowEnd || role == kSemicolon || role == kClose) EndRow();
  }

  void AddEmpty() {
    if (!keeps_empty_) return;
    split_.words.emplace_back();
    ++in_row_;
  }

  void EndRow() {
    const auto row = split_.words.end() - in_row_;
    const bool is_rule = std::all_of(row, split_.words.end(), [](std::string_view word) {
      return std::ranges::all_of(word, IsRuleSymbol);
    });
    if (is_rule && (in_row_ != 1 || row->size() > 2)) {
      split_.words.erase(row, split_.words.end());
    } else {
      split_.row_lengths.push_back(in_row_);
    }
    in_row_ = 0;
  }

  const std::string_view text_;
  const bool keeps_empty_;
  bool dashes_separate_;
  bool lacks_cell_ = false;  // A list with a gap between two slashes is no column.
  size_t at_ = 0;
  BoardWords split_;
  int in_row_ = 0;
  int depth_ = 0;
  uint32_t calls_ = 0;   // For each open bracket, the latest lowest: whether it is a call's.
  Role last_ = kRowEnd;  // Gaps aside.
};

}  // namespace

BoardWords SplitBoardWords(std::string_view text, EmptyCells empty_cells) {
  return Splitter(text, empty_cells).Split();
}

std::optional<int> NumberOfWord(std::string_view word) {
  const bool negative = word.starts_with('-');
  size_t at = negative ? 1 : 0;
  if (at == word.size() || !absl::ascii_isdigit(word[at])) return std::nullopt;
  int number = 0;
  for (; at < word.size() && absl::ascii_isdigit(word[at]); ++at) {
    number = std::min(number * 10 + (word[at] - '0'), kNoTile);
  }
  const bool whole = at == word.size() || (word[at] == '.' && word.find_first_not_of('0', at + 1) ==
                                                                  std::string_view::npos);
  return !whole ? kNoTile : negative ? -number : number;
}

}  // namespace tilebase
