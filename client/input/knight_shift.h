#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/puzzle/common_spellings.h"

namespace tilebase {

// Watches an unbroken run of knight rows. A grid that lacks a row borrows the next one's, and that
// shows only when the run ends short.
class KnightShift {
 public:
  // `board_line` is the first line of the grid that the row was taken for.
  void AddRow(std::string_view row, uint64_t board_line) {
    if (rows_ == 0) from_.fill(board_line);
    holes_[rows_++ % kRows] = static_cast<int>(std::ranges::count_if(row, IsHoleSign));
    if (rows_ < kRows || holes_[0] + holes_[1] + holes_[2] + holes_[3] + holes_[4] == 1) return;
    // These five rows are no board, so grids that are aligned with them start later.
    from_[rows_ % kRows] = board_line;
    if (rows_ % kRows == 0) first_invalid_ = std::min(first_invalid_, board_line);
  }

  // Ends the run. Gives the earliest line from which its grids may be shifted, if they may.
  std::optional<uint64_t> End() {
    const KnightShift run = std::exchange(*this, {});
    if (run.rows_ < kRows || run.rows_ % kRows == 0) return std::nullopt;
    return std::min(run.from_[run.rows_ % kRows], run.first_invalid_);
  }

 private:
  static constexpr size_t kRows = kKnights.rows;

  size_t rows_ = 0;
  std::array<int, kRows> holes_{};      // Of the last rows.
  std::array<uint64_t, kRows> from_{};  // By how many rows the short grid has.
  uint64_t first_invalid_ = UINT64_MAX;
};

}  // namespace tilebase
