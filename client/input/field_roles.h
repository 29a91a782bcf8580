#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "client/input/record.h"

// What the named fields of CSV and JSON mean.

namespace tilebase {

enum Role {
  kBoardRole,
  kGoalRole,
  kMovesRole,
  kSizeRole,
  kTargetRole,  // Named as a goal might be, such as `target`.
  kNoRole,
};

// A record's text for each role; empty if it has none.
using RoleTexts = std::array<std::string_view, kNoRole>;

struct NamedField {
  std::string name;  // Nested keys have dots between them.
  std::string value;
};

class FieldRoles {
 public:
  struct Claim {
    Role role = kNoRole;
    int strength = 0;  // Of several fields that claim one role, the strongest has it.
  };

  // `names` outlives it.
  explicit FieldRoles(const ColumnNames& names) : names_(names) {}

  // Finds a board or a goal under an unusual name by the values of the first record. An error means
  // that several could be the board.
  absl::Status Settle(std::span<const NamedField> first);

  Claim ClaimOf(std::string_view name) const;

  // Sets the board, the goal and the moves of `record`. An error ends the reading.
  absl::Status Fill(const RoleTexts& texts, Record& record) {
    record.board = names_.shared_board.empty() ? texts[kBoardRole] : names_.shared_board;
    record.goal = texts[kGoalRole];
    record.moves = texts[kMovesRole];
    return texts[kSizeRole].empty() && texts[kTargetRole].empty() ? absl::OkStatus()
                                                                  : UseSizeAndTarget(texts, record);
  }

  // The field that every record needs, and the flag that names it.
  std::string NeededName() const;
  const char* NeededFlag() const {
    return names_.shared_board.empty() ? "--column" : "--moves-column";
  }

 private:
  bool IsReplacedGoal(std::string_view name) const {
    return !name.empty() && name == names_.replaced_goal;
  }
  absl::Status UseSizeAndTarget(const RoleTexts& texts, Record& record);

  const ColumnNames& names_;
  std::string found_board_;
  std::string found_goal_;
  std::string sized_board_;
};

// Whether `name` is `target`, `final_state` or the like.
bool NamesTarget(std::string_view name);

// The places of the columns that each hold one cell, such as `0` to `15` or `r1c1` to `r3c3`, in
// reading order; or none. Names that have rows also give their `width`.
std::vector<size_t> CellColumns(std::span<const std::string> names, size_t* width = nullptr);

}  // namespace tilebase
