#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/bounded/displacements.h"
#include "core/bounded/evaluation.h"
#include "core/search/budget.h"

namespace tilebase {

// Beam search for tiles: breadth first, keeping of each layer only the boards that score best. Its
// course depends on its arguments alone, whichever threads help.
class Beam {
 public:
  // A board, by its layer and its index there.
  struct Spot {
    int depth = 0;
    uint32_t index = 0;
  };

  // Looks only for solutions of at most `max_moves`.
  Beam(const Evaluation& evaluation, const Board& start, const Board& goal, size_t width,
       int max_moves);

  // The most memory that it takes for each unit of width, to go `depth` moves deep.
  static size_t BytesPerWidth(Puzzle puzzle, int depth);

  // Makes the next layer. Returns false, after which only `nearest` and the paths may be read, at
  // the goal, or if it has stalled, no board is left, or the budget has run out.
  bool Advance(Budget& budget);

  int depth() const { return static_cast<int>(kept_.size()); }
  size_t size() const { return size_; }
  int score(size_t index) const { return layer_.nodes[index].score; }
  // The layer's boards, in the puzzle's SymbolLayout.
  std::span<const Symbol> symbols() const { return {BoardIn(layer_, 0), BoardIn(layer_, size_)}; }

  // The first board of the least Manhattan distance so far, and that distance: 0 at the goal.
  Spot nearest() const { return nearest_; }
  int least_distance() const { return least_distance_; }

  // For each move to `spot`: the index that it leaves, times kTileDirections, plus its direction.
  std::vector<uint32_t> StepsTo(Spot spot) const;
  Path PathTo(Spot spot) const;

 private:
  struct Node {
    uint64_t hash;
    int32_t score;
    int16_t distance;  // Manhattan.
    uint8_t hole;      // Its place.
  };
  struct Layer {
    std::vector<Node> nodes;
    std::vector<Symbol> symbols;
  };

  template <class AnyLayer>
  auto BoardIn(AnyLayer& layer, size_t index) const -> decltype(layer.symbols.data()) {
    return &layer.symbols[SymbolLayout::kMargin + index * layout_.size()];
  }
  // `board` need be right only where the hole may go.
  void ScoreChildren(size_t index, const Symbol* board, const Evaluation::Surroundings& near,
                     unsigned directions);
  void ChooseBest();
  void DropRepeats();
  void Expand(size_t first, size_t end);

  const Evaluation& evaluation_;
  const SymbolLayout layout_;
  const size_t width_;
  const int max_moves_;
  std::array<uint8_t, SymbolLayout::kMostPlaces> directions_{};  // Legal from each place, as bits.

  size_t size_ = 1;
  Layer layer_;
  Layer parents_;
  std::vector<Node> children_;  // Of the layer: kTileDirections for each board.
  std::vector<int32_t> scores_;
  std::vector<uint32_t> chosen_;             // Of those.
  std::vector<uint32_t> seen_;               // Parts of hashes; a newer one replaces an older.
  std::vector<std::vector<uint64_t>> kept_;  // For each depth, the chosen children as bits.
  Spot nearest_;
  int least_distance_ = 0;
};

}  // namespace tilebase
