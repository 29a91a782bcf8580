#include "client/input/csv_header.h"

#include <algorithm>
#include <functional>

#include "client/input/csv_row.h"
#include "client/input/line_layout.h"
#include "core/base/text.h"
#include "core/puzzle/board_words.h"
#include "core/puzzle/written_moves.h"

namespace tilebase {
namespace {

constexpr uint64_t kMostTitleLines = 50;
constexpr size_t kMostFields = 16'384;

// One of the first rows, as each delimiter would split it; those with the most fields first.
struct Splits {
  std::string first_line;
  std::vector<CsvHeader> ways;
};

std::optional<Splits> NextSplits(LineInput& input, std::string_view delimiters, Wait wait) {
  std::optional<std::string_view> line;
  do {
    line = input.line_number() < kMostTitleLines && input.start_taken() < 4 * kMaxLineBytes
               ? input.Next(wait)
               : std::nullopt;
  } while (line && line->find_first_not_of(",;\t \"") == std::string_view::npos);
  if (!line) return std::nullopt;
  Splits splits{std::string(*line)};
  std::vector<CsvRow> open(delimiters.begin(), delimiters.end());
  // A line break in quotes belongs to the row.
  for (bool first = true; line; first = false) {
    std::erase_if(open, [&](CsvRow& row) {
      const CsvRow::State state = row.Feed(*line, input.ending_before());
      if (state == CsvRow::State::kStrayQuote && first) row.FeedAlone(*line);
      if ((state == CsvRow::State::kWhole || (state == CsvRow::State::kStrayQuote && first)) &&
          row.fields().size() <= kMostFields) {
        splits.ways.push_back(
            {input.line_number(), row.delimiter(), {row.fields().begin(), row.fields().end()}});
      }
      return state != CsvRow::State::kInQuotes;
    });
    const bool goes_on = !open.empty() && input.line_number() < kMostTitleLines &&
                         input.start_taken() < 4 * kMaxLineBytes;
    line = goes_on ? input.Next() : std::nullopt;
  }
  std::ranges::stable_sort(splits.ways, std::greater(), [](const CsvHeader& way) {
    return std::pair(way.last_line, way.columns.size());
  });
  return splits;
}

bool HoldsData(const Splits& row) {
  const BoardWords split = SplitBoardWords(row.first_line);
  const auto tiles = std::ranges::count_if(split.words, [](std::string_view word) {
    return NumberOfWord(word).value_or(kNoTile) <= kMaxCells;
  });
  const bool is_tiles =
      tiles + 1 >= std::ssize(split.words) && tiles >= (HasLetters(row.first_line) ? 7 : 2);
  return is_tiles || HoldsBoard(row.first_line) ||
         std::ranges::any_of(row.ways, [](const CsvHeader& way) {
           return std::ranges::any_of(way.columns, [](const std::string& field) {
             return IsLooseBoard(field) ||
                    (WholeBoard(field).has_value() &&
                     (field.size() > 4 || field.find('0') != std::string::npos));
           });
         });
}

// `0,1,2,3` is also a board, so such a header needs another column that is not a list's id, or the
// user's word that there is a header.
bool NamesCells(const CsvHeader& header, IsTable table) {
  const std::vector<size_t> cells = CellColumns(header.columns);
  if (cells.empty()) return false;
  const std::string& first = header.columns[cells[0]];
  if (HasLetters(first))
    return header.columns[cells[1]] != first &&
           std::ranges::count_if(first, absl::ascii_isdigit) <= 4;
  for (size_t i = 0; i < cells.size(); ++i) {
    if (cells[i] != cells[0] + i || NumberOfWord(Trim(header.columns[cells[i]])) !=
                                        NumberOfWord(Trim(first)).value_or(0) + static_cast<int>(i))
      return false;
  }
  const bool has_last = std::any_of(header.columns.begin() + static_cast<ptrdiff_t>(cells.back()),
                                    header.columns.end(), HasLetters);
  return cells.size() >= 9 &&
         (has_last || table == IsTable::kByFlag ||
          (cells[0] > 0 &&
           (table == IsTable::kByName || header.columns[0].empty() || header.columns[0] == "id")));
}

// The header of the first row that holds a board, where no column has the usual name. Rows with
// faulty boards may stand between the two, so it is the topmost row with as many fields that is no
// title, unless a lower one plainly names a board.
std::optional<CsvHeader> HeaderAbove(const Splits& row, std::span<const Splits> above,
                                     const ColumnNames& names, bool is_table) {
  const auto finds_board = [&](const CsvHeader& way, const std::vector<std::string>& values) {
    FieldRoles found(names);
    return !found.Settle(way.Name(values)).ok() || way.Has(found, kBoardRole);
  };
  for (const CsvHeader& values : row.ways) {
    if (values.columns.size() == 1 && !is_table) continue;
    std::optional<CsvHeader> header;
    for (size_t i = above.size(); i-- > 0 && !(header && finds_board(*header, {}));) {
      const auto way = std::ranges::find(above[i].ways, values.delimiter, &CsvHeader::delimiter);
      if (way == above[i].ways.end() || way->columns.size() != values.columns.size()) break;
      const bool is_title =
          way->columns.size() > 1 && std::all_of(way->columns.begin() + 1, way->columns.end(),
                                                 std::mem_fn(&std::string::empty));
      if (!is_title && finds_board(*way, values.columns)) header = *way;
    }
    if (!header) continue;
    header->sample = values.columns;
    return header;
  }
  return std::nullopt;
}

}  // namespace

std::optional<CsvHeader> FindCsvHeader(LineInput& input, const ColumnNames& names,
                                       std::string_view delimiters, IsTable table) {
  const bool is_table = table != IsTable::kMaybe;
  const Role needed = names.shared_board.empty() ? kBoardRole : kMovesRole;
  const bool may_guess = needed == kBoardRole && names.board.empty();
  std::optional<CsvHeader> lone;  // The word alone may be a title, with the header still to come.
  std::vector<Splits> above;
  while (std::optional<Splits> row =
             NextSplits(input, delimiters, is_table ? Wait::kForever : Wait::kUnlessTyped)) {
    const FieldRoles roles(names);
    const auto header = std::ranges::find_if(row->ways, [&](const CsvHeader& way) {
      return way.Has(roles, needed) || (may_guess && NamesCells(way, table));
    });
    if (header != row->ways.end()) {
      if (std::ranges::count(header->columns, "") + 1 < std::ssize(header->columns)) return *header;
      lone = *header;
      continue;
    }
    if (lone || (needed == kMovesRole && !is_table && CountWrittenMoves(row->first_line))) break;
    if (!HoldsData(*row)) {
      above.push_back(*std::move(row));
      continue;
    }
    return may_guess ? HeaderAbove(*row, above, names, is_table) : std::nullopt;
  }
  return lone;
}

}  // namespace tilebase
