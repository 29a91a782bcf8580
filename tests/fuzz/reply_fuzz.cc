// Reads any bytes as a reply. What is read must play without harm, and read the same when
// respelled.

#include <array>
#include <cstdint>

#include "core/base/require.h"
#include "core/base/utf8.h"
#include "core/puzzle/goal.h"
#include "core/puzzle/replay.h"
#include "core/puzzle/reply.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using tilebase::Require;
  if (size == 0) return 0;
  const std::array puzzles = {tilebase::kEightPuzzle, tilebase::kFifteenPuzzle, tilebase::kKnights,
                              tilebase::Puzzle::Tiles(1, 2),
                              tilebase::kFifteenPuzzle.In(tilebase::Metric::kMulti)};
  const tilebase::Board board = tilebase::StandardGoal(puzzles[data[0] % puzzles.size()]);
  const auto [claims_unsolvable, written] =
      tilebase::ReadReply({reinterpret_cast<const char*>(data + 1), size - 1}, board.puzzle);
  Require(!claims_unsolvable || (written.size() == 0 && written.fault.empty()),
          "a claim has no moves");
  const tilebase::Replay replay = ReplayMoves(board, written, tilebase::Notation::kTile);
  Require(replay.fault.find('\n') == std::string::npos &&
              tilebase::ValidUtf8(replay.fault) == replay.fault,
          "a fault is one line of text");
  std::string spelled;
  AppendSpelling(written, board.puzzle, SIZE_MAX, spelled);
  const tilebase::Replay again = ReplayMoves(board, spelled, tilebase::Notation::kTile);
  Require(!written.boards.empty() || (again.length == replay.length && again.end == replay.end),
          "respelled moves play the same");
  return 0;
}
