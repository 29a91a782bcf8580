#include "core/puzzle/pattern_layout.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <span>
#include <string>

#include "absl/strings/str_split.h"
#include "core/base/text.h"

namespace tilebase {
namespace {

void SlideHoleHome(const Board& goal, std::string& drawing) {
  const size_t columns = goal.puzzle.columns;
  for (size_t hole = drawing.find('.'); hole != std::string::npos && hole != goal.hole;) {
    const size_t step = hole / columns != goal.hole / columns ? columns : 1;
    const size_t next = hole < goal.hole ? hole + step : hole - step;
    std::swap(drawing[std::exchange(hole, next)], drawing[next]);
  }
}

std::optional<TurnedPattern> FindTurned(const Board& goal, uint32_t homes,
                                        std::span<const Pattern> patterns) {
  for (const Symmetry& turn : Symmetries(goal.puzzle, goal.puzzle)) {
    uint32_t turned = 0;
    for (int cell = 0; cell < goal.puzzle.cells(); ++cell)
      turned |= (homes >> cell & 1) << turn[cell];
    for (const Pattern& pattern : patterns) {
      if (pattern.homes == turned &&
          pattern.home_block == pattern.index->Block(turned, turn[goal.hole]))
        return TurnedPattern{pattern, turn};
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> DrawingsFor(const Board& goal, std::string_view drawings) {
  std::vector<std::string> words = absl::StrSplit(ToAbsl(drawings), ' ');
  for (std::string& drawing : words) SlideHoleHome(goal, drawing);
  return words;
}

PatternLayout::PatternLayout(const Board& goal, std::string_view drawings) {
  for (const std::string& drawing : DrawingsFor(goal, drawings)) {
    const size_t earlier = patterns.size();
    Partition& partition = partitions.emplace_back();
    for (char letter = 'a'; letter <= std::ranges::max(drawing); ++letter) {
      uint32_t homes = 0;
      for (int cell = 0; cell < goal.puzzle.cells(); ++cell) {
        if (drawing[cell] == letter && cell != goal.hole) homes |= 1U << cell;
      }
      std::optional<TurnedPattern> part = FindTurned(goal, homes, {patterns.data(), earlier});
      if (!part) {
        const PatternIndex& index = PatternIndex::Of(goal.puzzle, std::popcount(homes));
        patterns.push_back(
            {homes, index.Block(homes, goal.hole), &index, patterns.empty() ? 0 : words()});
        part = {patterns.back(), Symmetries(goal.puzzle, goal.puzzle)[0]};
      }
      partition.push_back(*part);
    }
  }
}

}  // namespace tilebase
