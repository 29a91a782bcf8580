#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilebase {

enum class Format { kPlain, kCsv, kJsonl };

// What the records of one input have in common.
struct Schema {
  std::string name;
  Format format = Format::kPlain;
  char delimiter = ',';
  // The names of a record's fields. JSON Lines has two: the board, and the record's own text.
  std::vector<std::string> columns;
  bool has_earlier_goal = false;  // The records' goal is a field that an earlier run added.
};

// What a writer must know of a line of JSON Lines.
struct JsonTraits {
  bool is_object = false;  // A well-formed one.
  bool has_goal_key = false;
  bool clashes = false;  // It has a key that one of the answer's fields would take.
};

// One board of the input, with all that came with it.
struct Record {
  uint64_t line = 0;  // Where it starts, from 1; or which argument it is.
  std::string_view board;
  std::string_view goal;
  std::string_view moves;
  // Why the record cannot be read, if it cannot. It is answered as invalid.
  std::string_view fault;
  // The user's own, to be written out again. A faulty record may have more than there are columns.
  std::span<const std::string_view> fields;
  JsonTraits json;
};

// What the user has said of a record's fields. An empty name is left to the content.
struct ColumnNames {
  std::string board;
  std::string goal;
  std::string moves;  // Empty unless moves are to be read.
  const char* moves_flag = "--moves-column";
  // The board of every record, if they have none of their own.
  std::string shared_board;
  // The goal field that an earlier `solve` added, if its fields are being replaced. It has no role.
  std::string replaced_goal;
  bool has_earlier_goal = false;  // For the Schema.
  bool has_default_goal = false;  // A goal was given for all records.
  bool is_chosen = false;         // The user named a column, so the input is not plain text.
};

}  // namespace tilebase
