#include "core/tables/catalogue.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/goal.h"
#include "core/puzzle/pattern_index.h"
#include "core/puzzle/symmetry.h"

namespace tilebase {
namespace {

constexpr int kMostCellsOfCompleteTable = 12;
constexpr int kMostCellsOfSmallTable = 10;
constexpr std::string_view kMultiSuffix = "-multi";

struct PatternFamily {
  std::string_view name;
  Puzzle puzzle;
  bool small;
  std::string_view partitions;
};

// The best for each size comes first. A 4x4 table's blank is always in the lower half, so those are
// patterns of 8 and 7 tiles, and of 7, 7 and 1; of the partitions tried, they expanded the fewest
// nodes on Korf's boards. tune_row_slides.cc and tune_patterns.cc, in tests/bench, chose the
// others. The first of 4x4-multi is also slidy's.
constexpr std::array<PatternFamily, 9> kPatternFamilies = {{
    {"4x4-large", kFifteenPuzzle, false, "aaaaaaaabbbbbbbb"},
    {"4x4", kFifteenPuzzle, true, "aaaaaaacbbbbbbbb"},
    {"4x4-multi", kFifteenPuzzle.In(Metric::kMulti), true,
     "aabb--bb--cc-cc. aaa-abb-cbb-cc-. aaaabb--bb--ccc."},
    {"5x5-large", Puzzle::Tiles(5, 5), false,
     "aaaabcaaabccdbbdddbbdddb. aaaabaaabbcccddccdddccdd. aaaaaaabccddbccddbccdddc. "
     "aaabbaaabbcabbbcddddcddd. aaaaabccaabbcddbbdddbbdd. aaabbaaabbccabdcccddccdd. "
     "aaaabcaaabcccbbcccbbdddb. aaabbaaabbacbbbccddddddd. aaaaabbbaabbbccbdcccddcc. "
     "aaaaaaabbbccbbdcccddccdd. aaaabcaaabccdbbccdbbccdb. aaabbaaabbacbbbcccddcccd. "
     "aaaaabbbbbcccddccdddccdd. aaaaaaabccdbbccdddccdddc."},
    {"5x5", Puzzle::Tiles(5, 5), false,
     "aaaaaabbbcdbbbcdddccddcc. aaabbaaabbccdbbccdddccdd. aaaaabacccbbcccbbdddbddd. "
     "aaabbaaabbcccbbcccdddddd. aaaaabbbbaccbbdccdddccdd. aaaaabbbacbbbccdddccdddc. "
     "aaabbaaabbccbbdccdddccdd. aaabcaaabcddbbcddbccddbc. aaaaabacccbbccdbbcddbddd. "
     "aaabbaaabbcccbbccdddcddd. aaaaabbbbabbcddcccddccdd. aaabbcaabbccabbccdddcddd. "
     "aaaabaaccbddccbddcbbddcb."},
    {"4x5", Puzzle::Tiles(4, 5), false, "aaabbaaabbcccbbcccb. aabbbaabbbaaccccccc."},
    {"3x5", Puzzle::Tiles(3, 5), false, "aabbbaaabbaabb."},
    {"2x7", Puzzle::Tiles(2, 7), false, "aaabbbbaaabbb."},
    {"2x8", Puzzle::Tiles(2, 8), false, "aaaabbbbaaaabbb."},
}};

const PatternFamily* FamilyNamed(std::string_view name) {
  const auto* family = std::ranges::find(kPatternFamilies, name, &PatternFamily::name);
  return family == kPatternFamilies.end() ? nullptr : family;
}

std::string ClassName(const Board& goal) {
  const Puzzle puzzle = goal.puzzle;
  const int row = goal.hole / puzzle.columns;
  const int column = goal.hole % puzzle.columns;
  const int edges =
      static_cast<int>(row == puzzle.rows - 1) + static_cast<int>(column == puzzle.columns - 1);
  if (edges == 2) return "corner";
  if (puzzle.rows == puzzle.columns && puzzle.rows <= 4) return edges == 1 ? "edge" : "centre";
  return absl::StrCat("r", row + 1, "c", column + 1);
}

// The goal that stands for all goals like `goal`: no taller than wide, tiles in order, and the
// blank as late in reading order as a turn can put it.
Board TableGoal(const Board& goal) {
  const auto [rows, columns] = std::minmax(goal.puzzle.rows, goal.puzzle.columns);
  const Puzzle puzzle = {rows, columns, goal.puzzle.motion};
  int hole = 0;
  for (const Symmetry& symmetry : Symmetries(goal.puzzle, puzzle))
    hole = std::max<int>(hole, symmetry[goal.hole]);
  return OrderedTiles(puzzle, hole);
}

TableSpec KnightTable(const Board& goal) {
  if (goal == StandardGoal(kKnights)) return {"knights", "knights", goal};
  return {"knights", "knights." + absl::StrReplaceAll(FormatBoard(goal), {{"/", ""}, {"*", "x"}}),
          goal};
}

absl::StatusOr<Puzzle> PuzzleOfFamily(std::string_view family) {
  const PatternFamily* const patterns = FamilyNamed(family);
  if (patterns != nullptr) return patterns->puzzle;
  const bool multi = family.ends_with(kMultiSuffix);
  ASSIGN_OR_RETURN(const Puzzle size, ParsePuzzle(family.substr(
                                          0, family.size() - (multi ? kMultiSuffix.size() : 0))));
  return size.In(multi ? Metric::kMulti : Metric::kSingle);
}

}  // namespace

bool TableSpec::small() const {
  return complete() ? goal.puzzle.cells() <= kMostCellsOfSmallTable : FamilyNamed(family)->small;
}

std::vector<TableSpec> TablesServing(const Board& goal) {
  if (!goal.puzzle.has_fixed_pieces()) return {};
  if (goal.puzzle.coloured()) return {KnightTable(goal)};
  if (goal.puzzle.is_line() || goal.puzzle.cells() > PatternIndex::kMaxBoardCells) return {};
  const Board table_goal = TableGoal(goal);
  std::vector<TableSpec> tables;
  const auto add = [&](const std::string& family, std::string_view partitions) {
    tables.push_back(
        {family, absl::StrCat(family, ".", ClassName(table_goal)), table_goal, partitions});
  };
  if (goal.puzzle.cells() <= kMostCellsOfCompleteTable)
    add(PuzzleName(table_goal.puzzle).append(goal.puzzle.slides_rows() ? kMultiSuffix : ""), {});
  for (const PatternFamily& family : kPatternFamilies) {
    if (family.puzzle == table_goal.puzzle) add(std::string(family.name), family.partitions);
  }
  return tables;
}

absl::StatusOr<std::vector<TableSpec>> TablesToBuild(std::string_view family,
                                                     std::string_view goal) {
  if (const std::optional<TableSpec> table = TableNamed(family);
      table && table->name != table->family) {
    return std::vector{*table};
  }
  const absl::StatusOr<Puzzle> puzzle = PuzzleOfFamily(family);
  if (!puzzle.ok() || (TablesServing(StandardGoal(*puzzle)).empty() && !puzzle->is_line())) {
    return absl::InvalidArgumentError(
        absl::StrCat("there is no table ", Quote(family), ": choose ", DescribeFamilies()));
  }
  ASSIGN_OR_RETURN(Board goal_board, ParseGoal(goal, puzzle->In(Metric::kSingle)));
  if (goal_board.puzzle.loose())
    return absl::InvalidArgumentError(
        "a goal with open cells or repeated tiles has no stored table");
  goal_board.puzzle = *puzzle;
  if (*puzzle == kEightPuzzle) return EightPuzzleTables();
  std::vector<TableSpec> tables = TablesServing(goal_board);
  // A size alone, either way round, names the least of its tables.
  if (tables.size() > 1) {
    const auto named = std::ranges::find(tables, family, &TableSpec::family);
    tables = {named != tables.end() ? *named : tables.back()};
  }
  return tables;
}

std::string DescribeFamilies() {
  std::string text =
      "a size of up to 12 cells (such as 3x3, 2x4, 2x5, 3x4 or 2x6), the same with -multi";
  for (const PatternFamily& family : kPatternFamilies) (text += ", ") += family.name;
  return text + " or knights";
}

std::vector<TableSpec> EightPuzzleTables() {
  const auto with_blank_on = [](int cell) {
    return TablesServing(OrderedTiles(kEightPuzzle, cell))[0];
  };
  return {with_blank_on(8), with_blank_on(7), with_blank_on(4)};
}

std::optional<TableSpec> TableNamed(std::string_view name) {
  const size_t dot = name.find('.');
  const absl::StatusOr<Puzzle> puzzle = PuzzleOfFamily(name.substr(0, dot));
  if (!puzzle.ok()) return std::nullopt;
  std::vector<Board> goals;
  if (puzzle->coloured()) {
    const absl::StatusOr<Board> goal =
        ParseGoal(dot == std::string_view::npos ? "" : name.substr(dot + 1), kKnights);
    if (goal.ok()) goals.push_back(*goal);
  } else {
    for (int hole = 0; hole < puzzle->cells(); ++hole) goals.push_back(OrderedTiles(*puzzle, hole));
  }
  for (const Board& goal : goals) {
    for (const TableSpec& table : TablesServing(goal)) {
      if (table.name == name) return table;
    }
  }
  return std::nullopt;
}

}  // namespace tilebase
