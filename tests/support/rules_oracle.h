#pragma once

#include <algorithm>
#include <cstdlib>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

// A plain breadth-first search under any rules. It takes nothing from the product. A board is a
// character for each cell: `*` a hole, `-` a missing square, and in a goal `?` anything.

namespace tilebase::oracle {

struct Rules {
  int rows;
  int columns;
  enum { kSingle, kMulti, kKnights } motion;

  // Each move's name and the board after it, in the order of the documentation.
  std::vector<std::pair<std::string, std::string>> MovesFrom(const std::string& board) const {
    std::vector<std::pair<std::string, std::string>> moves;
    for (int hole = 0; hole < rows * columns; ++hole) {
      for (int cell = 0; board[hole] == '*' && cell < rows * columns; ++cell) {
        const int down = cell / columns - hole / columns;
        const int right = cell % columns - hole % columns;
        const int steps = std::abs(down) + std::abs(right);
        if (board[cell] == '*' || board[cell] == '-') continue;
        std::string after = board;
        if (motion == kKnights && std::abs(down * right) == 2) {
          std::swap(after[hole], after[cell]);
          moves.emplace_back(Square(cell) + Square(hole), after);
        } else if (motion != kKnights && down * right == 0 && (steps == 1 || motion == kMulti)) {
          const int step = (cell - hole) / steps;
          for (int at = hole; at != cell; at += step) std::swap(after[at], after[at + step]);
          const std::string way = down > 0 ? "d" : down < 0 ? "u" : right > 0 ? "r" : "l";
          moves.emplace_back(steps > 1 ? way + std::to_string(steps) : way, after);
        }
      }
    }
    std::ranges::sort(moves);
    return moves;
  }

  std::string Square(int cell) const {
    return {static_cast<char>('a' + cell % columns),
            static_cast<char>('0' + rows - cell / columns)};
  }

  // As users write it.
  std::string Spell(const std::string& board) const {
    std::string text = std::to_string(rows) + "x" + std::to_string(columns) + ":";
    for (const char piece : board) text += {' ', piece == '*' && motion != kKnights ? '0' : piece};
    return text;
  }
};

// The distance of every board that has the pieces of `sample`, and can reach `goal`.
class AnyDistances {
 public:
  AnyDistances(Rules rules, std::string sample, const std::string& goal) : rules_(rules) {
    // The pieces that the goal does not name go on its open cells, in every order.
    for (const char piece : goal) {
      if (piece != '?') sample.erase(sample.find(piece), 1);
    }
    std::ranges::sort(sample);
    do {
      std::string& board = boards_.emplace_back(goal);
      for (const char piece : sample) board[board.find('?')] = piece;
      distances_[board] = 0;
    } while (std::ranges::next_permutation(sample).found);
    for (size_t next = 0; next < boards_.size(); ++next) {
      const int distance = distances_[boards_[next]];
      for (const auto& [name, after] : rules.MovesFrom(boards_[next])) {
        if (distances_.emplace(after, distance + 1).second) boards_.push_back(after);
      }
    }
  }

  // -1 if it is unsolvable.
  int Of(const std::string& board) const {
    const auto found = distances_.find(board);
    return found == distances_.end() ? -1 : found->second;
  }

  // Nearest first.
  const std::vector<std::string>& boards() const { return boards_; }

  // The first `most` of the shortest solutions.
  std::vector<std::string> Solutions(const std::string& board, size_t most) const {
    if (Of(board) == 0) return {""};
    std::vector<std::string> solutions;
    for (const auto& [name, after] : rules_.MovesFrom(board)) {
      if (solutions.size() == most || Of(after) != Of(board) - 1) continue;
      for (const std::string& rest : Solutions(after, most - solutions.size()))
        solutions.emplace_back(name)
            .append(rules_.motion == Rules::kKnights && !rest.empty() ? " " : "")
            .append(rest);
    }
    return solutions;
  }

  uint64_t Count(const std::string& board) const {
    std::unordered_map<std::string, uint64_t> layer = {{board, 1}};
    for (int left = Of(board); left > 0; --left) {
      for (const auto& [before, ways] : std::exchange(layer, {})) {
        for (const auto& [name, after] : rules_.MovesFrom(before)) {
          if (Of(after) == left - 1) layer[after] += ways;
        }
      }
    }
    uint64_t total = 0;
    for (const auto& [end, ways] : layer) total += ways;
    return total;
  }

 private:
  Rules rules_;
  std::vector<std::string> boards_;
  std::unordered_map<std::string, int> distances_;
};

}  // namespace tilebase::oracle
