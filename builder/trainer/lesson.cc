#include "builder/trainer/lesson.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "core/base/cpu.h"
#include "core/bounded/beam.h"
#include "core/engine/population.h"
#include "core/puzzle/goal.h"
#include "core/search/bounds.h"

namespace tilebase {
namespace {

// Every layer of a search.
struct History {
  std::vector<Symbol> symbols;
  std::vector<int> scores;
  std::vector<size_t> layer_starts = {0};

  void Add(const Beam& beam) {
    symbols.insert(symbols.end(), beam.symbols().begin(), beam.symbols().end());
    for (size_t i = 0; i < beam.size(); ++i) scores.push_back(beam.score(i));
    layer_starts.push_back(scores.size());
  }
};

int OffsetOf(int tap, int stride) {
  return Network::DownOfTap(tap) * stride + Network::RightOfTap(tap);
}

// Adds `sign` times the gradient of a window's part of the score.
void AddGradient(const Weights<float>& weights, const Symbol* centre, int stride, float sign,
                 Weights<float>& gradient) {
  using Units [[gnu::vector_size(32), gnu::aligned(4)]] = float;
  constexpr int kAtOnce = sizeof(Units) / sizeof(float);
  static constexpr auto kFirstWeights = [] {
    std::array<int, kSymbols> firsts{};
    for (Symbol symbol = 0; symbol < kSymbols; ++symbol)
      firsts[symbol] = Network::FirstWeightOf(symbol);
    return firsts;
  }();
  std::array<int, Network::kTaps> firsts;
  for (int tap = 0; tap < Network::kTaps; ++tap) {
    firsts[tap] = kFirstWeights[centre[OffsetOf(tap, stride)]] + tap * Network::kUnits;
  }
  for (int unit = 0; unit < Network::kUnits; unit += kAtOnce) {
    Units sums = {};
    for (const int first : firsts) sums += *reinterpret_cast<const Units*>(&weights[first + unit]);
    const Units slopes = sums > 0 ? sign * static_cast<float>(Network::SignOf(unit)) : 0.0F;
    for (const int first : firsts) *reinterpret_cast<Units*>(&gradient[first + unit]) += slopes;
  }
  if (*centre < kFirstHole) gradient[Network::OwnWeightOf(*centre)] += sign;
}

// Adds the gradient of the winner's score less the rival's.
void Compare(const Weights<float>& weights, const SymbolLayout& layout, const Symbol* winner,
             const Symbol* rival, Weights<float>& gradient) {
  for (int place = 0; place < layout.size(); ++place) {
    if (winner[place] == kBorder) continue;
    int difference = 0;
    for (int tap = 0; tap < Network::kTaps; ++tap) {
      const int near = place + OffsetOf(tap, layout.stride());
      difference |= winner[near] ^ rival[near];
    }
    if (difference == 0) continue;
    AddGradient(weights, winner + place, layout.stride(), 1, gradient);
    AddGradient(weights, rival + place, layout.stride(), -1, gradient);
  }
}

}  // namespace

Lesson Learn(const Weights<float>& weights, const Evaluation& evaluation, Puzzle puzzle,
             size_t width, SeededRandom random) {
  const int hole = static_cast<int>(random.Below(uint64_t{2} * puzzle.cells()));
  const Board goal = OrderedTiles(puzzle, std::min(hole, puzzle.cells() - 1));
  const Population boards(goal, /*solvable=*/true);
  const uint64_t number = random.Below(boards.size());
  Beam beam(evaluation, boards.At(number, random.Below(UINT64_MAX)), goal, width, kInfinite);
  Lesson lesson{.distance = beam.least_distance()};
  History history;
  Budget unlimited;
  do {
    history.Add(beam);
  } while (beam.Advance(unlimited));
  history.symbols.resize(history.symbols.size() + SymbolLayout::kMargin, kBorder);
  if (beam.least_distance() == 0) lesson.moves = beam.depth();

  const SymbolLayout layout(puzzle);
  const auto board = [&](size_t index) { return &history.symbols[index * layout.size()]; };
  const std::vector<uint32_t> steps = beam.StepsTo(beam.nearest());
  std::vector<double> odds;  // Added up along the layer.
  for (size_t depth = 1; depth < steps.size(); ++depth) {
    const size_t first = history.layer_starts[depth];
    const size_t winner = first + steps[depth] / kTileDirections;
    odds.assign(1, 0);
    for (size_t i = first; i < history.layer_starts[depth + 1]; ++i) {
      const auto lead = static_cast<float>(history.scores[winner] - history.scores[i]);
      odds.push_back(odds.back() + std::exp(std::min(lead / Network::kOne, 30.0F)));
    }
    // A few rivals, drawn by their odds, stand for the whole layer.
    for (size_t left = std::bit_width(width / 8); left > 0; --left) {
      const double draw = odds.back() * std::ldexp(random.Below(1 << 30), -30);
      const size_t rival = first + (std::ranges::upper_bound(odds, draw) - odds.begin()) - 1;
      WithBestInstructions(
          [&] { Compare(weights, layout, board(winner), board(rival), lesson.gradient); });
    }
  }
  return lesson;
}

}  // namespace tilebase
