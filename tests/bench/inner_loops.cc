// The inner loops, under Google Benchmark.

#include <benchmark/benchmark.h>

#include <numeric>
#include <random>

#include "core/base/page_array.h"
#include "core/engine/engine.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/goal.h"
#include "tests/support/tables.h"

namespace tilebase {
namespace {

std::vector<Board> RandomBoards(Puzzle puzzle, size_t count) {
  std::mt19937 random(std::random_device{}());
  std::vector<Board> boards(count);
  for (Board& board : boards) board = RandomSolvable(StandardGoal(puzzle), random);
  return boards;
}

void ParseEightPuzzle(benchmark::State& state) {
  std::vector<std::string> texts;
  for (const Board& board : RandomBoards(kEightPuzzle, 4096)) texts.push_back(FormatBoard(board));
  Board board;
  for (size_t i = 0; state.KeepRunning(); ++i) {
    benchmark::DoNotOptimize(ParseBoard(texts[i % texts.size()], std::nullopt, board));
  }
}
BENCHMARK(ParseEightPuzzle);

void Solve(benchmark::State& state, Puzzle puzzle, bool with_table, size_t boards_in_call) {
  static TableSource with_tables = OnlyTables({"3x3", "4x4", "knights"});
  static TableSource without = OnlyTables({});
  static Engine looking_up(with_tables);
  static Engine searching(without);
  const auto solver =
      (with_table ? looking_up : searching).Prepare(StandardGoal(puzzle), boards_in_call).value();
  const std::vector<Board> boards = RandomBoards(puzzle, 1 << 16);
  Budget budget;
  TextBuffer path;
  for (size_t i = 0; state.KeepRunning(); ++i) {
    benchmark::DoNotOptimize(
        solver.solver().Shortest(boards[i % boards.size()], kInfinite, budget, &path));
  }
  if (!solver.searches()) return;
  const auto nodes = static_cast<double>(budget.nodes);
  state.counters["nodes"] = {nodes, benchmark::Counter::kAvgIterations};
  state.counters["per_node"] = {nodes, benchmark::Counter::kIsRate | benchmark::Counter::kInvert};
}
BENCHMARK_CAPTURE(Solve, eight_single, kEightPuzzle, true, 0);
BENCHMARK_CAPTURE(Solve, eight_bulk, kEightPuzzle, true, 1 << 16);
BENCHMARK_CAPTURE(Solve, eight_search, kEightPuzzle, false, 0);
BENCHMARK_CAPTURE(Solve, knights_table, kKnights, true, 0);
BENCHMARK_CAPTURE(Solve, knights_search, kKnights, false, 0);
BENCHMARK_CAPTURE(Solve, fifteen_small_patterns, kFifteenPuzzle, true, 0);

// The floor for a search node: one read that depends on the last, in a table of this many MiB.
void MemoryLatency(benchmark::State& state) {
  constexpr size_t kPerLine = 16;
  const size_t lines = state.range(0) << 14;
  std::vector<uint32_t> order(lines);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937(std::random_device{}()));
  PageArray<uint32_t> next(lines * kPerLine);
  for (size_t i = 0; i < lines; ++i) next[order[i] * kPerLine] = order[(i + 1) % lines];
  for (uint32_t at = 0; state.KeepRunning();) benchmark::DoNotOptimize(at = next[at * kPerLine]);
}
BENCHMARK(MemoryLatency)->Arg(20)->Arg(187);

}  // namespace
}  // namespace tilebase

BENCHMARK_MAIN();
