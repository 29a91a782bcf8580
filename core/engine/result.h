#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/base/text_buffer.h"
#include "core/puzzle/board.h"
#include "core/puzzle/hole_graph.h"
#include "core/puzzle/remedy.h"
#include "core/search/bounds.h"

namespace tilebase {

// The most solutions that are listed for one board.
inline constexpr size_t kMaxListedSolutions = 2000;

enum class Outcome : uint8_t { kSolved, kUnsolvable, kOverLimit, kTimeout, kInvalid, kBounded = 6 };

// A legal move, and the distance that it leaves.
struct Option {
  Move move;
  bool proved;  // If not, `distance` is a lower bound.
  int distance;
};

enum class Verdict : uint8_t {
  kNone,
  kOptimal,
  kLonger,
  kUnproved,  // Solves the board, but the optimum was not proved.
  kUnfinished,
  kIllegal,
  kEmpty,
  kRightClaim,  // Says that an unsolvable board is unsolvable.
  kWrongClaim,
};

struct Grade {
  static constexpr int kUnknown = -1;

  Verdict verdict = Verdict::kNone;
  int excess = 0;          // kLonger: moves beyond the optimum, or kUnknown.
  int remaining = 0;       // kUnfinished: the distance left, or kUnknown, also if there is none.
  int first_bad_move = 0;  // kIllegal: counted from 1.
};

// The most moves of an answer that are spelled out, or have their distances measured.
inline constexpr size_t kMaxReportedMoves = 10'000;

enum class Failure : uint8_t { kNone, kUnreadable, kAgainstRules };

// How far someone's moves got.
struct Credit {
  Failure failure;
  std::string read_moves;
  int legal_moves;
  Board reached;
  Bounds reached_bounds;
  std::vector<Bounds> steps;  // After each legal move.
};

// One board's answer. It can be reused, with its memory, for more boards of the same question.
struct Result {
  Bounds bounds;
  // kSolved if the bounds meet within the move limit, and all else that was asked is known too.
  Outcome outcome = Outcome::kInvalid;
  Remedies remedies = 0;
  // Moves as many as the upper bound: a shortest solution if solved, except in a check.
  TextBuffer best;
  std::string detail;  // Facts for a person.

  // Each of these is set only by a question that asks for it.
  uint64_t count = 0;
  std::vector<Path> solutions;
  bool more_solutions = false;                             // The list stops short of the last.
  absl::InlinedVector<Option, kKnightDirections> options;  // Best first.
  Grade grade;
  std::unique_ptr<Credit> credit;
  uint64_t nodes = 0;
  int64_t microseconds = 0;

  bool is_unproved() const { return outcome == Outcome::kTimeout || outcome == Outcome::kBounded; }
  bool has_found_moves() const { return is_unproved() && !best.empty(); }
};

}  // namespace tilebase
