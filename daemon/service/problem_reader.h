#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "absl/status/statusor.h"
#include "core/engine/engine.h"
#include "core/puzzle/line_stencil.h"

namespace tilebase {

// The texts of one board, or of a batch with a line for each board.
struct BoardTexts {
  std::string_view board;
  std::string_view goal;
  std::string_view moves;
};

// All the boards of a call, as they were sent.
struct CallTexts {
  size_t count = 0;
  BoardTexts lines;
  // The boards whose texts come whole, in place of their lines, with their places, in order.
  std::vector<std::pair<size_t, BoardTexts>> whole;
  std::string_view goal;  // Of each board that has none of its own.
  std::optional<Puzzle> size;
  Metric metric = Metric::kSingle;
  bool names_tiles = false;  // Moves are to be written as numbers.

  bool has_moves() const {
    const auto has_own = [](const auto& board) { return !board.second.moves.empty(); };
    return !lines.moves.empty() || std::ranges::any_of(whole, has_own);
  }
};

// Turns a call's texts into problems. It is the only place where the service reads a board, so a
// text means the same in every call.
class ProblemReader {
 public:
  // `is_cancelled` ends a wait for a table. All arguments outlive it.
  ProblemReader(Engine& engine, const CallTexts& texts, CancellationCheck is_cancelled);

  size_t left() const { return texts_.count - place_; }
  // Whether the next board's table may take a while. Reading stops before it until `BeginWindow`.
  bool must_wait() const { return must_wait_; }
  // Whether any goal so far has no complete table.
  bool has_searched_goal() const { return has_searched_goal_; }

  // Ends the life of the problems read so far.
  void BeginWindow();

  // Fills `problems`, or as many as it can, and returns their number. A faulty board gets no goal,
  // and its result at once. An error is the whole call's.
  absl::StatusOr<size_t> Read(std::span<Problem> problems, std::span<Result> results);

 private:
  // The same, while the boards have the last one's layout and goal.
  size_t ReadLikeTheLast(std::span<Problem> problems);
  // Sets `goal_`, or else `must_wait_`, and finishes `board`, which ParseBoard has `read`.
  // InvalidArgument is a fault of this board or its goal.
  absl::Status ChooseGoal(const BoardTexts& texts, const absl::Status& read, Board& board);

  Engine& engine_;
  const CallTexts& texts_;
  const CancellationCheck is_cancelled_;
  BoardTexts lines_;
  const bool has_other_columns_;
  size_t place_ = 0;
  size_t next_whole_ = 0;
  size_t window_start_ = 0;
  bool must_wait_ = false;
  bool has_searched_goal_ = false;

  absl::node_hash_map<Board, Goal> goals_;
  // The last board's goal, and what it was read from. It has no puzzle if it depends on the board.
  const Goal* goal_ = nullptr;
  std::string_view goal_text_;
  Puzzle goal_puzzle_;
  std::optional<LineStencil> stencil_;  // Of the last board, if it had a common spelling.
};

}  // namespace tilebase
