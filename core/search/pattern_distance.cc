#include "core/search/pattern_distance.h"

#include <algorithm>
#include <bit>

#include "absl/container/inlined_vector.h"
#include "core/base/cpu.h"

namespace tilebase {
namespace {

class PatternWalker {
 public:
  // Each move takes one of the pattern's tiles to a cell of the other colour.
  PatternWalker(PatternWalk& walk, const uint64_t* words, uint32_t dark_cells)
      : walk_(&walk),
        words_(words + walk.pattern->first_word),
        at_{walk.pattern->index->Block(walk.taken, walk.hole), walk.order},
        parity_(std::popcount((walk.taken ^ walk.pattern->homes) & dark_cells) % 2) {}

  // Only a damaged table leads as far as the limit.
  bool done() const {
    return (at_.block == walk_->pattern->home_block && at_.order == 0) ||
           walk_->distance == UINT8_MAX;
  }

  void FetchNeighbours() {
    const PatternIndex& index = *walk_->pattern->index;
    count_ = 0;
    index.ForEachSlide(at_.block, [&](uint32_t block, uint32_t taken, int from, int to) {
      neighbours_[count_] = {block, index.Shift(taken, from, to)(at_.order)};
      __builtin_prefetch(&words_[EntryOf(neighbours_[count_++]) / 64]);
    });
  }

  void Step() {
    // Going down from an even distance flips bit 1; from an odd one it does not.
    const bool closer = TestBit(words_, EntryOf(at_)) != (parity_ == 0);
    int next = 0;
    while (next + 1 < count_ && TestBit(words_, EntryOf(neighbours_[next])) != closer) ++next;
    at_ = neighbours_[next];
    parity_ ^= 1;
    ++walk_->distance;
  }

 private:
  struct Placement {
    uint32_t block;
    uint32_t order;
  };

  size_t EntryOf(Placement placement) const {
    return placement.block * walk_->pattern->index->words_per_block() * 64 + placement.order;
  }

  PatternWalk* walk_;
  const uint64_t* words_;
  Placement at_;
  int parity_;  // Of the distance still to go.
  int count_ = 0;
  std::array<Placement, size_t{2} * PatternIndex::kMaxBoardCells> neighbours_{};
};

}  // namespace

void MeasureWalks(Puzzle puzzle, const uint64_t* words, std::span<PatternWalk> walks) {
  uint32_t dark_cells = 0;  // As on a chessboard.
  for (int cell = 0; cell < puzzle.cells(); ++cell)
    dark_cells |= (cell / puzzle.columns + cell % puzzle.columns) % 2 << cell;
  absl::InlinedVector<PatternWalker, 6> walkers;
  for (PatternWalk& walk : walks) walkers.emplace_back(walk, words, dark_cells);
  // They take turns, so that their cache misses overlap.
  WithBestInstructions([&] {
    while (!std::ranges::all_of(walkers, &PatternWalker::done)) {
      for (PatternWalker& walker : walkers) {
        if (!walker.done()) walker.FetchNeighbours();
      }
      for (PatternWalker& walker : walkers) {
        if (!walker.done()) walker.Step();
      }
    }
  });
}

}  // namespace tilebase
