#include "client/input/csv_reader.h"

#include <algorithm>
#include <span>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "client/input/csv_row.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"

namespace tilebase {

void ReadCsv(LineInput& input, const CsvHeader& header, const ColumnNames& names,
             RecordSink& sink) {
  while (input.line_number() < header.last_line && input.Next()) continue;
  const size_t columns = header.columns.size();
  FieldRoles roles(names);
  std::array<size_t, kNoRole> places;  // Past the columns for a role that none has.
  std::vector<size_t> cells;
  size_t width = 0;
  size_t needed = 0;
  const auto settle = [&](std::span<const std::string_view> first) -> absl::Status {
    if (names.board.empty() && names.shared_board.empty() && !header.Has(roles, kBoardRole))
      cells = CellColumns(header.columns, &width);
    if (cells.empty())
      RETURN_IF_ERROR(
          roles.Settle(header.sample.empty() ? header.Name(first) : header.Name(header.sample)));
    places.fill(SIZE_MAX);
    std::array<int, kNoRole> strengths{};
    for (size_t place = 0; place < columns; ++place) {
      const auto [role, strength] = roles.ClaimOf(header.columns[place]);
      if (role == kNoRole || strength <= strengths[role]) continue;
      strengths[role] = strength;
      places[role] = place;
    }
    for (const auto& [role, name, flag] : {std::tuple(kMovesRole, &names.moves, names.moves_flag),
                                           {kGoalRole, &names.goal, "--goal-column"}}) {
      if (!name->empty() && places[role] > columns) {
        return absl::DataLossError(
            absl::StrCat("there is no column ", Quote(*name), "; name it with ", flag));
      }
    }
    needed = std::max({places[kBoardRole] + 1, places[kMovesRole] + 1,
                       cells.empty() ? 1 : std::ranges::max(cells) + 1});
    sink.Begin(
        {input.name(), Format::kCsv, header.delimiter, header.columns, names.has_earlier_goal});
    return absl::OkStatus();
  };

  CsvRow parser(header.delimiter);
  std::string made;  // A record's fault, or its board from the cells.
  const auto fail = [&](uint64_t line, const absl::Status& status) {
    if (!status.ok()) input.Fail(line, std::string(status.message()));
    return !status.ok();
  };
  // `text` is the row, if it is one line.
  const auto add = [&](uint64_t line, std::string_view text) {
    std::span<const std::string_view> fields = parser.fields();
    if (std::ranges::all_of(fields, &std::string_view::empty, Trim)) return true;
    if (needed == 0 && fail(header.last_line, settle(fields))) return false;
    while (fields.size() > columns && fields.back().empty())
      fields = fields.first(fields.size() - 1);
    // Under a lone `board`, commas can only be the board's own.
    if (columns == 1 && fields.size() > 1 && !text.empty()) fields = {&text, 1};
    RoleTexts texts;
    for (size_t role = 0; role < texts.size(); ++role) {
      if (places[role] < fields.size()) texts[role] = fields[places[role]];
    }
    Record record{.line = line, .fields = fields};
    if (fields.size() > columns || fields.size() < needed) {
      record.fault = made = absl::StrCat(
          "the record has ", fields.size(), " fields, and the header has ", columns,
          fields.size() > columns ? "; put quotes around a field that holds the delimiter" : "");
    } else if (!cells.empty()) {
      made.clear();
      for (size_t i = 0; i < cells.size(); ++i) {
        made.append(Trim(fields[cells[i]]).empty() ? "_" : fields[cells[i]]);
        made.push_back(width > 0 && (i + 1) % width == 0 ? '/' : ' ');
      }
      texts[kBoardRole] = made;
    }
    return !fail(line, roles.Fill(texts, record)) && sink.Add(record);
  };

  // The lines of a row that is still in quotes. If those turn out to be stray, each line is a row,
  // so that one quote cannot swallow the records after it.
  std::string held;
  uint64_t first_line = 0;
  const auto add_each_held = [&] {
    for (std::string_view rest = held; !rest.empty(); ++first_line) {
      const std::string_view line = TakeLine(rest);
      parser.FeedAlone(line);
      if (!add(first_line, line)) return false;
    }
    return true;
  };
  while (const std::optional<std::string_view> line = input.Next()) {
    if (held.empty()) first_line = input.line_number();
    const CsvRow::State state = parser.Feed(*line, input.ending_before());
    if (state != CsvRow::State::kWhole) held.append(*line).push_back('\n');
    if (held.size() > kMaxLineBytes + 1) {
      return input.Fail(first_line,
                        "the record is longer than the limit of 1 MiB; a quote may be left open");
    }
    if (state == CsvRow::State::kInQuotes) continue;
    if (!(state == CsvRow::State::kWhole ? add(first_line, held.empty() ? *line : "")
                                         : add_each_held()))
      return;
    held.clear();
  }
  if (add_each_held() && needed == 0) fail(header.last_line, settle({}));
}

}  // namespace tilebase
