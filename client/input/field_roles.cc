#include "client/input/field_roles.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "client/input/plain_rows.h"
#include "core/base/text.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/board_words.h"
#include "core/puzzle/goal.h"

namespace tilebase {
namespace {

// `Goal State`, `goal_state` and `goalState` are one name.
std::string Plain(std::string_view name) {
  std::string plain;
  for (const char c : name) {
    if (absl::ascii_isalnum(c)) plain += absl::ascii_tolower(c);
  }
  return plain;
}

// Whether the last key of `name` is one of `stems`, alone or before a word for a board.
bool IsNamed(std::string_view name, std::initializer_list<std::string_view> stems) {
  constexpr std::array<std::string_view, 9> kBoardWords = {
      "", "board", "state", "puzzle", "grid", "position", "tiles", "config", "configuration"};
  const std::string plain = Plain(name.substr(name.rfind('.') + 1));
  return !plain.empty() && std::ranges::any_of(stems, [&](std::string_view stem) {
    return plain.starts_with(stem) &&
           std::ranges::count(kBoardWords, plain.substr(stem.size())) > 0;
  });
}

// Any four digits could pass for a 2x2 board.
bool IsSurelyBoard(std::string_view text) { return Trim(text).size() > 4 && WholeBoard(text); }

bool IsSurelyGoal(std::string_view text) {
  return IsSurelyBoard(text) || IsLooseBoard(text) ||
         (!Trim(text).empty() && IsGoalName(Trim(text)) && CheckGoalText(text).ok());
}

}  // namespace

bool NamesTarget(std::string_view name) {
  return IsNamed(name, {"target", "final", "end", "solved"});
}

absl::Status FieldRoles::Settle(std::span<const NamedField> first) {
  std::array<std::vector<const NamedField*>, 6> boards_by_rank;
  bool has_board = !names_.shared_board.empty() || !names_.board.empty();
  for (const NamedField& field : first) {
    const Role role = ClaimOf(field.name).role;
    has_board |= role == kBoardRole;
    if (role != kNoRole || IsReplacedGoal(field.name)) continue;
    const bool holds_board = IsSurelyBoard(field.value);
    const bool holds_loose = !holds_board && IsLooseBoard(field.value);
    if ((holds_board || holds_loose) && Plain(field.name).find("goal") != std::string::npos) {
      found_goal_ = field.name;
    } else {
      const bool is_named = IsNamed(field.name, {"", "start", "starting", "initial", "init",
                                                 "scramble", "scrambled", "input"});
      boards_by_rank[(holds_board   ? 4
                      : holds_loose ? 2
                                    : 0) +
                     static_cast<int>(is_named)]
          .push_back(&field);
    }
  }
  for (size_t rank = boards_by_rank.size() - 1; rank > 0 && !has_board; --rank) {
    const auto& boards = boards_by_rank[rank];
    if (boards.size() > 1) {
      return absl::DataLossError(absl::StrCat("both ", Quote(boards[0]->name), " and ",
                                              Quote(boards[1]->name),
                                              " could be the board; name it with --column"));
    }
    has_board = !boards.empty();
    if (has_board) found_board_ = boards[0]->name;
  }
  return absl::OkStatus();
}

FieldRoles::Claim FieldRoles::ClaimOf(std::string_view name) const {
  if (IsReplacedGoal(name)) return {};
  std::string_view bare = Trim(name);
  if (bare.ends_with("\u00A0")) bare.remove_suffix(2);
  const std::array<std::string_view, kTargetRole> wanted = {
      !names_.shared_board.empty() ? ""
      : names_.board.empty()       ? "board"
                                   : std::string_view(names_.board),
      names_.goal.empty() ? "goal" : std::string_view(names_.goal), names_.moves, "size"};
  for (size_t role = 0; role < wanted.size(); ++role) {
    // An exact match wins over one in another letter case.
    if (!wanted[role].empty() && EqualsIgnoringCase(bare, wanted[role])) {
      return {static_cast<Role>(role), name == wanted[role] ? 3 : 2};
    }
  }
  if (!name.empty() && name == found_board_) return {kBoardRole, 1};
  if (!names_.goal.empty()) return {};
  if (IsNamed(name, {"goal"}) || (!name.empty() && name == found_goal_)) {
    // A nested `goal` may be anything, unless the first record showed it to be a board.
    if (name.find('.') == std::string_view::npos || name == found_goal_) return {kGoalRole, 1};
  }
  return NamesTarget(name) ? Claim{kTargetRole, 1} : Claim{};
}

absl::Status FieldRoles::UseSizeAndTarget(const RoleTexts& texts, Record& record) {
  if (!names_.has_default_goal && names_.replaced_goal.empty() && Trim(record.goal).empty() &&
      IsSurelyGoal(texts[kTargetRole])) {
    return absl::DataLossError(
        absl::StrCat("a field such as 'target' holds ", Quote(texts[kTargetRole]),
                     "; if it is the goal, name it with --goal-column, or else give --goal"));
  }
  // `2x3` or `[2,3]`. Anything else may be the user's own measure, and a square needs none.
  const BoardWords sides = SplitBoardWords(texts[kSizeRole]);
  const absl::StatusOr<Puzzle> size = ParsePuzzle(
      sides.words.size() == 2 ? absl::StrCat(ToAbsl(sides.words[0]), "x", ToAbsl(sides.words[1]))
                              : std::string(Trim(texts[kSizeRole])));
  if (size.ok() && WholeBoard(record.board) != *size) {
    record.board = sized_board_ = absl::StrCat(PuzzleName(*size), ": ", ToAbsl(record.board));
  }
  return absl::OkStatus();
}

std::string FieldRoles::NeededName() const {
  if (!names_.shared_board.empty()) return names_.moves;
  return !names_.board.empty() ? names_.board : !found_board_.empty() ? found_board_ : "board";
}

std::vector<size_t> CellColumns(std::span<const std::string> names, size_t* width) {
  using Cell = std::tuple<int, int, size_t>;  // Its row or -1, its column or number, its place.
  std::map<std::string, std::vector<Cell>> by_stem;
  const auto is_no_digit = [](char c) { return !absl::ascii_isdigit(c); };
  for (size_t place = 0; place < names.size(); ++place) {
    std::string stem = Plain(names[place]);
    if (std::erase_if(stem, absl::ascii_isdigit) == 0) continue;
    std::string digits = names[place];
    std::ranges::replace_if(digits, is_no_digit, ' ');
    const BoardWords numbers = SplitBoardWords(digits);
    int row = numbers.words.size() > 1 ? *NumberOfWord(numbers.words.end()[-2]) : -1;
    int column = *NumberOfWord(numbers.words.back());
    if (row >= 0 && (stem.ends_with("cr") || stem.ends_with("colrow") || stem.ends_with("xy")))
      std::swap(row, column);
    by_stem[stem].emplace_back(row, column, place);
  }
  std::vector<size_t> places;
  for (auto& [stem, columns] : by_stem) {
    std::ranges::sort(columns);
    if (columns.size() < 4 || columns.size() > kMaxCells) continue;
    // Two such groups may be a board and its goal, and neither is guessed at.
    if (!places.empty()) return {};
    for (const auto& [row, column, place] : columns) {
      places.push_back(place);
      if (width != nullptr && row >= 0 && row == std::get<0>(columns[0])) ++*width;
    }
  }
  return places;
}

}  // namespace tilebase
