#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/input/field_roles.h"
#include "client/input/line_input.h"

namespace tilebase {

struct CsvHeader {
  std::vector<NamedField> Name(const auto& values) const {
    std::vector<NamedField> fields;
    fields.reserve(columns.size());
    for (const std::string& name : columns) {
      fields.push_back(
          {name, fields.size() < values.size() ? std::string(values[fields.size()]) : ""});
    }
    return fields;
  }

  bool Has(const FieldRoles& roles, Role role) const {
    return std::ranges::any_of(
        columns, [&](const std::string& name) { return roles.ClaimOf(name).role == role; });
  }

  uint64_t last_line;
  char delimiter;
  std::vector<std::string> columns;
  std::vector<std::string> sample;  // The row that showed which column is the board, if one did.
};

enum class IsTable { kMaybe, kByName, kByFlag };

// Looks among the first rows of `input`, above any that holds a board, for a header under one of
// `delimiters`. The caller restarts the input afterwards.
std::optional<CsvHeader> FindCsvHeader(LineInput& input, const ColumnNames& names,
                                       std::string_view delimiters, IsTable table);

}  // namespace tilebase
