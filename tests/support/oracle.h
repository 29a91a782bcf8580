#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/puzzle/board.h"

// Plain breadth-first searches, which take only the Board type from the product.

namespace tilebase::oracle {

// The cells whose piece can move into a hole on `hole`, with the move's name, alphabetically.
inline std::vector<std::pair<std::string, int>> MovesOf(Puzzle puzzle, int hole) {
  const auto square = [](int cell) { return std::string{"abcde"[cell % 5], "54321"[cell / 5]}; };
  std::vector<std::pair<std::string, int>> moves;
  for (int cell = 0; cell < puzzle.cells(); ++cell) {
    const int down = cell / puzzle.columns - hole / puzzle.columns;
    const int right = cell % puzzle.columns - hole % puzzle.columns;
    if (puzzle.jumps() && std::abs(down * right) == 2) {
      moves.emplace_back(square(cell) + square(hole), cell);
    } else if (!puzzle.jumps() && std::abs(down) + std::abs(right) == 1) {
      moves.emplace_back(down > 0 ? "d" : down < 0 ? "u" : right > 0 ? "r" : "l", cell);
    }
  }
  std::ranges::sort(moves);
  return moves;
}

// Whether the standard goal of a full rectangle or of the knights can be reached, by the textbook
// rules on inversions and on colours.
inline bool ReachesStandardGoal(const Board& board) {
  const auto cells = board.used();
  if (board.puzzle.coloured()) return std::ranges::count(cells, kBlack) == 12;
  int inversions = 0;
  for (size_t i = 0; i < cells.size(); ++i) {
    for (size_t j = i + 1; j < cells.size(); ++j)
      inversions += static_cast<int>(cells[j] != 0 && cells[i] > cells[j]);
  }
  const int rows_below_blank = board.puzzle.rows - 1 - board.hole / board.puzzle.columns;
  return (inversions + (board.puzzle.columns % 2 == 0 ? rows_below_blank : 0)) % 2 == 0;
}

// Every board's distance from one goal.
class Distances {
 public:
  static constexpr int kUnreachable = -1;

  explicit Distances(const Board& goal) : puzzle_(goal.puzzle) {
    for (int hole = 0; hole < puzzle_.cells(); ++hole) moves_.push_back(MovesOf(puzzle_, hole));
    puzzle_.jumps() ? SearchKnights(goal) : SearchTiles(goal);
  }

  int Of(const Board& board) const {
    if (puzzle_.jumps()) return knights_[Code(board)] - 1;
    const auto found = tiles_.find(Key(board));
    return found == tiles_.end() ? kUnreachable : found->second;
  }

  const std::vector<uint64_t>& histogram() const { return histogram_; }
  // Every tile board, nearest first; or some knight boards from each distance.
  const std::vector<Board>& boards() const { return boards_; }

  // Each legal move with the distance that it leaves, best first.
  std::vector<std::pair<int, std::string>> Options(const Board& board) const {
    std::vector<std::pair<int, std::string>> options;
    for (const auto& [name, cell] : moves_[board.hole])
      options.emplace_back(Of(After(board, cell)), name);
    std::ranges::sort(options);
    return options;
  }

  // The shortest solutions in alphabetical order, up to `most` of them.
  std::vector<std::string> Solutions(const Board& board, size_t most = SIZE_MAX) const {
    const int distance = Of(board);
    if (distance == 0) return {""};
    std::vector<std::string> solutions;
    for (const auto& [name, cell] : moves_[board.hole]) {
      if (solutions.size() == most || Of(After(board, cell)) != distance - 1) continue;
      for (const std::string& rest : Solutions(After(board, cell), most - solutions.size())) {
        solutions.push_back(name);
        solutions.back().append(puzzle_.jumps() && distance > 1 ? " " : "").append(rest);
      }
    }
    return solutions;
  }

  // How many shortest solutions there are.
  uint64_t Count(const Board& board) const {
    std::unordered_map<std::string, std::pair<Board, uint64_t>> layer = {{Key(board), {board, 1}}};
    for (int left = Of(board); left > 0; --left) {
      for (const auto& [key, entry] : std::exchange(layer, {})) {
        for (const auto& [name, cell] : moves_[entry.first.hole]) {
          const Board after = After(entry.first, cell);
          if (Of(after) == left - 1)
            layer.try_emplace(Key(after), after, 0).first->second.second += entry.second;
        }
      }
    }
    return layer.begin()->second.second;
  }

 private:
  static Board After(Board board, int cell) {
    std::swap(board.cells[board.hole], board.cells[cell]);
    board.hole = cell;
    return board;
  }

  static std::string Key(const Board& board) { return {board.used().begin(), board.used().end()}; }

  // The black squares, above five bits for the hole.
  static uint32_t Code(const Board& board) {
    uint32_t code = board.hole;
    for (int cell = 0; cell < 25; ++cell) code |= (board.cells[cell] == kBlack ? 32U : 0U) << cell;
    return code;
  }

  void SearchTiles(const Board& goal) {
    boards_ = {goal};
    tiles_[Key(goal)] = 0;
    for (size_t next = 0; next < boards_.size(); ++next) {
      const Board board = boards_[next];
      const int distance = Of(board);
      histogram_.resize(distance + 1);
      ++histogram_[distance];
      for (const auto& [name, cell] : moves_[board.hole]) {
        const Board after = After(board, cell);
        if (tiles_.emplace(Key(after), distance + 1).second) boards_.push_back(after);
      }
    }
  }

  void SearchKnights(const Board& goal) {
    constexpr size_t kSamples = 12;
    knights_.resize(size_t{1} << 30);
    knights_[Code(goal)] = 1;
    for (std::vector<uint32_t> layer = {Code(goal)}; !layer.empty();) {
      histogram_.push_back(layer.size());
      for (size_t i = 0; i < layer.size(); i += (layer.size() + kSamples - 1) / kSamples) {
        boards_.push_back(KnightBoard(layer[i] >> 5, static_cast<int>(layer[i] & 31)));
      }
      std::vector<uint32_t> farther;
      for (const uint32_t code : layer) {
        const uint32_t hole = code & 31;
        for (const auto& [name, cell] : moves_[hole]) {
          const uint32_t black = (code >> 5 >> cell & 1) != 0 ? (32U << cell | 32U << hole) : 0;
          const uint32_t after = code ^ black ^ hole ^ cell;
          if (knights_[after] != 0) continue;
          knights_[after] = histogram_.size() + 1;
          farther.push_back(after);
        }
      }
      layer = std::move(farther);
    }
  }

  Puzzle puzzle_;
  std::vector<std::vector<std::pair<std::string, int>>> moves_;
  std::unordered_map<std::string, int> tiles_;
  std::vector<uint8_t> knights_;  // The distance plus one, by Code.
  std::vector<Board> boards_;
  std::vector<uint64_t> histogram_;
};

}  // namespace tilebase::oracle
