#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/base/text_column.h"
#include "core/base/utf8.h"
#include "tilebase/v1/solver.pb.h"

namespace tilebase {

// Boards to send together.
class Batch {
 public:
  // gRPC does not retry a request of over 256 KiB.
  static constexpr size_t kEnoughBytes = size_t{224} << 10;

  // `goal` is the board's own, if it has one; `moves` is what a check grades, or else a known
  // solution. Any text is safe, and
  // means what it would in a single call.
  [[gnu::always_inline]] void Add(std::string_view board, std::string_view goal = {},
                                  std::string_view moves = {}) {
    goals_.AddAt(size(), goal);
    moves_.AddAt(size(), moves);
    boards_.Add(board);
  }

  size_t size() const { return boards_.size(); }
  size_t bytes() const { return boards_.bytes() + goals_.bytes() + moves_.bytes(); }

  std::string_view board(size_t i) const { return boards_[i]; }
  std::string_view goal(size_t i) const { return goals_[i]; }
  std::string_view moves(size_t i) const { return moves_[i]; }

  void ReserveLike(const Batch& other);

  // Sets the boards of `request`, whose operation is chosen, to those from `first` on.
  void Fill(size_t first, bool with_moves, v1::StreamRequest& request) const;

 private:
  TextColumn boards_;
  TextColumn goals_;
  TextColumn moves_;
};

}  // namespace tilebase
