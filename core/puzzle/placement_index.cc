#include "core/puzzle/placement_index.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/base/require.h"

namespace tilebase {
namespace {

bool IsFollowed(const Board& board, uint8_t piece) {
  return piece != kHole && piece != (board.puzzle.jumps() ? kMissing : kUnfollowed);
}

// Whether a set may take the cell.
bool IsPlace(const Board& board, uint8_t piece) {
  return piece != (board.puzzle.jumps() ? kMissing : kHole);
}

// In floating point, since some are far too many.
struct Sizes {
  explicit Sizes(const Board& sample) {
    std::array<int, kPieceValues> alike{};
    int places = 0;
    for (const uint8_t piece : sample.used()) {
      places += static_cast<int>(IsPlace(sample, piece));
      if (IsFollowed(sample, piece)) orders = orders * ++pieces / ++alike[piece];
    }
    for (int i = 0; i < std::min(pieces, places - pieces); ++i)
      sets = sets * (places - i) / (i + 1);
    table_words =
        2 * (sample.puzzle.jumps() ? 1 : sample.puzzle.cells()) * sets * std::ceil(orders / 64);
  }

  int pieces = 0;
  double sets = 1;
  double orders = 1;
  double table_words;
};

}  // namespace

double PlacementIndex::BytesFor(const Board& sample) {
  const Sizes sizes(sample);
  if (sizes.sets > 1 << 20 || sizes.orders > UINT16_MAX || sizes.pieces * sizes.pieces >= 1 << 12)
    return std::numeric_limits<double>::infinity();
  const Puzzle puzzle = sample.puzzle;
  const double steps = puzzle.cells() * (puzzle.jumps() ? 2.7 : 2);
  const double shifts =
      sizes.pieces * std::min(sizes.pieces, (puzzle.jumps() ? 5 : 2) * puzzle.columns);
  return sizes.table_words * sizeof(uint64_t) + steps * sizes.sets * sizeof(Step) +
         shifts * sizes.orders * sizeof(uint16_t);
}

size_t PlacementIndex::TableWordsFor(const Board& sample) {
  return static_cast<size_t>(Sizes(sample).table_words);
}

PlacementIndex::PlacementIndex(const Board& sample) : cells_(sample.puzzle.cells()) {
  Require(std::isfinite(BytesFor(sample)), "a placement has too many sets, orders or pieces");
  std::ranges::copy_if(sample.used(), std::back_inserter(pieces_),
                       [&](uint8_t piece) { return IsFollowed(sample, piece); });
  std::ranges::sort(pieces_);
  const Sizes sizes(sample);
  sets_ = static_cast<size_t>(sizes.sets);
  orders_ = static_cast<uint32_t>(sizes.orders);
  words_per_set_ = WordsFor(orders_);
  // Pascal's triangle. The entries that overflow are in no set's rank.
  sets_below_.resize(pieces_.size());
  for (size_t i = 0; i < pieces_.size(); ++i) {
    for (int place = 1; place < cells_; ++place)
      sets_below_[i][place] =
          sets_below_[i][place - 1] + (i == 0 ? 1 : sets_below_[i - 1][place - 1]);
  }
  shifts_.resize(orders_);
  std::iota(shifts_.begin(), shifts_.end(), 0);
  shift_numbers_.resize(pieces_.size() * pieces_.size());
  sample.puzzle.jumps() ? AddJumps(sample) : AddSlides(sample.puzzle);
}

PlacementIndex::Placement PlacementIndex::PlacementOf(const Board& board) const {
  Row places;
  Row pieces;
  for (int place = 0; const uint8_t piece : board.used()) {
    if (IsFollowed(board, piece)) {
      places.push_back(place);
      pieces.push_back(piece);
    }
    place += static_cast<int>(IsPlace(board, piece));
  }
  return {RankSet(places), RankOrder(pieces)};
}

uint32_t PlacementIndex::RankSet(const Row& places) const {
  uint32_t rank = 0;
  for (size_t i = 0; i < places.size(); ++i) rank += sets_below_[i][places[i]];
  return rank;
}

uint32_t PlacementIndex::RankOrder(const Row& pieces) const {
  uint32_t rank = 0;
  uint32_t orders = orders_;  // Of the pieces from here on.
  for (auto piece = pieces.begin(); orders > 1; ++piece) {
    const auto left = static_cast<uint32_t>(pieces.end() - piece);
    uint32_t less = 0;
    uint32_t alike = 0;
    for (auto later = piece; later != pieces.end(); ++later) {
      less += static_cast<uint32_t>(*later < *piece);
      alike += static_cast<uint32_t>(*later == *piece);
    }
    rank += orders * less / left;
    orders = orders * alike / left;
  }
  return rank;
}

// A shift past several pieces is a shift past fewer, and then a swap of neighbours.
uint32_t PlacementIndex::ShiftFor(int from, int to) {
  if (from == to) return 0;
  const size_t slot = from * pieces_.size() + to;
  if (shift_numbers_[slot] != 0) return shift_numbers_[slot];
  const int before = to + (from < to ? -1 : 1);
  std::vector<uint16_t> shift;
  if (before == from && from < to) {
    Row pieces = pieces_;
    do {
      std::swap(pieces[from], pieces[to]);
      shift.push_back(pieces[from] == pieces[to] ? shift.size() : RankOrder(pieces));
      std::swap(pieces[from], pieces[to]);
    } while (std::ranges::next_permutation(pieces).found);
  } else {
    const size_t first = size_t{ShiftFor(from, before)} * orders_;
    const size_t swap = size_t{ShiftFor(std::min(before, to), std::max(before, to))} * orders_;
    for (size_t order = 0; order < orders_; ++order)
      shift.push_back(shifts_[swap + shifts_[first + order]]);
  }
  shifts_.insert(shifts_.end(), shift.begin(), shift.end());
  return shift_numbers_[slot] = shifts_.size() / orders_ - 1;
}

void PlacementIndex::AddStep(const Row& destination, bool is_jump) {
  Row places(pieces_.size());
  std::iota(places.begin(), places.end(), 0);
  Row moved = places;
  const int count = static_cast<int>(places.size());
  for (size_t set = 0; set < sets_; ++set) {
    int movers = 0;
    for (int i = 0; i < count; ++i)
      movers += static_cast<int>((moved[i] = destination[places[i]]) != places[i]);
    if (is_jump && movers > 1) moved = places;
    // At most one piece passes others, so it alone is sorted back into place.
    const auto fault = std::ranges::is_sorted_until(moved) - moved.begin();
    int from = 0;
    int to = 0;
    if (fault < count) {
      const bool went_later = moved[fault - 1] - places[fault - 1] > places[fault] - moved[fault];
      from = static_cast<int>(went_later ? fault - 1 : fault);
      to = static_cast<int>(
          std::ranges::count_if(moved, [&](uint8_t place) { return place < moved[from]; }));
      went_later ? std::rotate(&moved[from], &moved[from] + 1, &moved[to] + 1)
                 : std::rotate(&moved[to], &moved[from], &moved[from] + 1);
    }
    steps_.push_back({RankSet(moved), ShiftFor(from, to)});
    // The next set: the first piece that has room moves on, and those before it start again.
    int i = 0;
    for (; i + 1 < count && places[i] + 1 == places[i + 1]; ++i) places[i] = i;
    if (count > 0) ++places[i];
  }
}

// Step 2c takes the hole down from cell c, and step 2c + 1 takes it back up.
void PlacementIndex::AddSlides(Puzzle puzzle) {
  const int columns = puzzle.columns;
  for (int upper = 0; upper + columns < cells_; ++upper) {
    for (const int turn : {1, columns - 1}) {
      Row destination(cells_ - 1);
      std::iota(destination.begin(), destination.end(), 0);
      std::rotate(&destination[upper], &destination[upper] + turn % columns,
                  &destination[upper] + columns);
      AddStep(destination, /*is_jump=*/false);
    }
  }
  const auto route = [&](int hole, int next) -> Route {
    const auto rows = static_cast<uint8_t>(std::abs(hole / columns - next / columns));
    const auto stride = static_cast<int8_t>(next > hole ? 2 * columns : -2 * columns);
    return {static_cast<int16_t>(next > hole ? 2 * hole : 2 * (hole - columns) + 1), stride, rows};
  };
  routes_.resize(static_cast<size_t>(cells_) * cells_);
  exits_.resize(cells_);
  for (int hole = 0; hole < cells_; ++hole) {
    HoleGraph::Of(puzzle).ForEachMove(hole, [&](Move, int next) {
      routes_[hole * cells_ + next] = route(hole, next);
      exits_[hole].push_back({static_cast<uint32_t>(next), route(hole, next), route(next, hole)});
    });
  }
}

// A step swaps two squares. If both have knights, it does nothing.
void PlacementIndex::AddJumps(const Board& sample) {
  const uint64_t present = ~SquaresWith(sample, kMissing) & (~uint64_t{0} >> (64 - cells_));
  const auto place_of = [&](int square) { return std::popcount(present & LowBits(square)); };
  routes_.resize(UINT8_MAX + 1);
  exits_.resize(1);
  HoleGraph::Of(sample.puzzle).ForEachJump(present, present, [&](Move move, int from, int to) {
    if (from > to) return;
    Row destination(std::popcount(present));
    std::iota(destination.begin(), destination.end(), 0);
    std::swap(destination[place_of(from)], destination[place_of(to)]);
    const Route route = {static_cast<int16_t>(exits_[0].size()), 0, 1};
    AddStep(destination, /*is_jump=*/true);
    routes_[static_cast<uint8_t>(move)] = route;
    exits_[0].push_back({0, route, route});
  });
}

}  // namespace tilebase
