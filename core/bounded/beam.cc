#include "core/bounded/beam.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <limits>
#include <thread>

#include "core/base/bits.h"
#include "core/base/cpu.h"
#include "core/base/seeded.h"

namespace tilebase {
namespace {

constexpr int32_t kNoChild = std::numeric_limits<int32_t>::max();
constexpr size_t kSeenPerWidth = 8;
constexpr size_t kFewestSeen = 8192;

struct Facts {
  uint64_t key;  // A board's hash adds up a place's key times its symbol's.
  int distance;
};

constexpr auto kFacts = [] {
  std::array<Facts, kSymbols> facts{};
  for (Symbol tile = 0; tile < kFirstHole; ++tile) {
    facts[tile] = {SeededRandom::Mix(SeededRandom::kGamma * (tile + 1)),
                   std::max(DownOf(tile), -DownOf(tile)) + std::max(RightOf(tile), -RightOf(tile))};
  }
  return facts;
}();

uint64_t HashOf(int place, Symbol tile) {
  return (std::rotl(kFacts[place].key, 32) | 1) * kFacts[tile].key;
}

void CopyBoard(const Symbol* from, int size, Symbol* to) {
  for (int i = 0; i < size; i += SymbolLayout::kBlock) {
    std::memcpy(to + i, from + i, SymbolLayout::kBlock * sizeof(Symbol));
    asm("");  // Or the compiler makes the loop a call, which takes longer than the copy.
  }
}

}  // namespace

Beam::Beam(const Evaluation& evaluation, const Board& start, const Board& goal, size_t width,
           int max_moves)
    : evaluation_(evaluation),
      layout_(start.puzzle),
      width_(width),
      max_moves_(max_moves),
      children_(width * kTileDirections),
      scores_(width * kTileDirections),
      chosen_(width * kTileDirections + 1),
      seen_(std::max(kFewestSeen, width * kSeenPerWidth)) {
  for (Layer* layer : {&layer_, &parents_}) {
    layer->nodes.resize(width);
    layer->symbols.resize(width * layout_.size() + size_t{2} * SymbolLayout::kMargin, kBorder);
  }
  Symbol* const board = BoardIn(layer_, 0);
  layout_.Write(start, goal, board);
  Node& root = layer_.nodes[0];
  root.hole = layout_.PlaceOf(start.hole);
  for (int place = 0; place < layout_.size(); ++place) {
    root.hash += HashOf(place, board[place]);
    least_distance_ += kFacts[board[place]].distance;
    for (int direction = 0; direction < kTileDirections; ++direction) {
      if (board[place + layout_.Step(direction)] != kBorder) directions_[place] |= 1 << direction;
    }
  }
  root.distance = static_cast<int16_t>(least_distance_);
  ScoreChildren(0, board, {board + root.hole, layout_.stride()}, directions_[root.hole]);
}

size_t Beam::BytesPerWidth(Puzzle puzzle, int depth) {
  return 2 * (sizeof(Node) + SymbolLayout(puzzle).size() * sizeof(Symbol)) +
         kTileDirections * (sizeof(Node) + 2 * sizeof(uint32_t)) +
         kSeenPerWidth * sizeof(uint32_t) + depth * kTileDirections / 8;
}

void Beam::ScoreChildren(size_t index, const Symbol* board, const Evaluation::Surroundings& near,
                         unsigned directions) {
  const Node& node = layer_.nodes[index];
  Node* const children = &children_[index * kTileDirections];
  int32_t* const scores = &scores_[index * kTileDirections];
  std::fill_n(scores, kTileDirections, kNoChild);
  const int moves_left = max_moves_ - depth() - 1;
  evaluation_.ScoreMoves(near, directions, [&](int direction, int change) {
    const int from = node.hole + layout_.Step(direction);
    const Symbol tile = board[from];
    const Symbol slid = tile + SlideStep(direction);
    const int distance = node.distance + kFacts[slid].distance - kFacts[tile].distance;
    const int score =
        node.score + change + evaluation_.OwnWeight(slid) - evaluation_.OwnWeight(tile);
    children[direction] = {node.hash + HashOf(node.hole, slid) - HashOf(from, tile), score,
                           static_cast<int16_t>(distance), static_cast<uint8_t>(from)};
    scores[direction] = distance <= moves_left ? score : kNoChild;
  });
}

// By a histogram of the scores, which unlike a sort has no branch to mispredict, and leaves the
// children in their parents' order.
void Beam::ChooseBest() {
  constexpr uint32_t kBuckets = 256;
  const std::span<const int32_t> scores(scores_.data(), size_ * kTileDirections);
  int32_t least = kNoChild;
  int32_t most = -kNoChild;
  for (const int32_t score : scores) {
    least = std::min(least, score);
    most = std::max(most, score ^ -static_cast<int32_t>(score == kNoChild));
  }
  size_ = 0;
  if (least == kNoChild) return;
  const int shift = std::bit_width(static_cast<uint32_t>(most - least) / kBuckets);
  const auto bucket_of = [=](int32_t score) {
    return std::min((static_cast<uint32_t>(score) - least) >> shift, kBuckets);
  };
  std::array<uint32_t, kBuckets + 1> counts{};
  for (const int32_t score : scores) ++counts[bucket_of(score)];
  uint32_t last = 0;
  size_t room = width_;
  for (; last + 1 < kBuckets && counts[last] < room; ++last) room -= counts[last];
  size_t size = 0;
  uint32_t* const chosen = chosen_.data();
  for (uint32_t child = 0; child < scores.size(); ++child) {
    const uint32_t bucket = bucket_of(scores[child]);
    const bool tied = (bucket == last) & (room > 0);
    chosen[size] = child;
    size += static_cast<size_t>((bucket < last) | tied);
    room -= static_cast<size_t>(tied);
  }
  size_ = size;
}

void Beam::DropRepeats() {
  constexpr size_t kLookAhead = 16;
  const auto slot_of = [&](size_t i) {
    return &seen_[(children_[chosen_[i]].hash >> 32) * seen_.size() >> 32];
  };
  size_t size = 0;
  for (size_t i = 0; i < size_; ++i) {
    if (i + kLookAhead < size_) __builtin_prefetch(slot_of(i + kLookAhead));
    const uint32_t child = chosen_[i];
    const Node& node = children_[child];
    const auto tag = static_cast<uint32_t>(node.hash);
    const bool is_new = std::exchange(*slot_of(i), tag) != tag;
    if (node.distance < least_distance_ && is_new) [[unlikely]] {
      least_distance_ = node.distance;
      nearest_ = {depth() + 1, static_cast<uint32_t>(size)};
    }
    chosen_[size] = child;
    layer_.nodes[size] = node;
    size += static_cast<size_t>(is_new);
  }
  size_ = size;
}

void Beam::Expand(size_t first, size_t end) {
  for (size_t index = first; index < end; ++index) {
    const Symbol* const parent = BoardIn(parents_, chosen_[index] / kTileDirections);
    const int direction = static_cast<int>(chosen_[index] % kTileDirections);
    const int hole = layer_.nodes[index].hole;
    const Symbol slid = parent[hole] + SlideStep(direction);
    Symbol* const board = BoardIn(layer_, index);
    CopyBoard(parent, layout_.size(), board);
    board[hole - layout_.Step(direction)] = slid;
    board[hole] = kFirstHole + direction;
    // From the parent, since reading what was just written would stall.
    Evaluation::Surroundings near(parent + hole, layout_.stride());
    near.Set(-kStepDown[direction], -kStepRight[direction], slid);
    near.Set(0, 0, kFirstHole + direction);
    const unsigned back = 1 << (kTileDirections - 1 - direction);
    ScoreChildren(index, parent, near, directions_[hole] & ~back);
  }
}

bool Beam::Advance(Budget& budget) {
  constexpr size_t kShare = 512;
  constexpr size_t kWorthSharing = 4 * kShare;
  constexpr int kPatience = 60;
  if (least_distance_ == 0 || depth() >= nearest_.depth + kPatience) return false;
  std::swap(layer_, parents_);
  const size_t children = size_ * kTileDirections;
  WithBestInstructions([&] {
    ChooseBest();
    DropRepeats();
  });
  std::vector<uint64_t>& kept = kept_.emplace_back(WordsFor(children));
  for (size_t i = 0; i < size_; ++i) SetBit(kept.data(), chosen_[i]);
  if (least_distance_ == 0 || size_ == 0) return false;

  budget.nodes += size_;
  // This thread works from the front and helpers from the back, so that most boards are made by the
  // core that has their parents in its cache.
  const size_t shares = (size_ + kShare - 1) / kShare;
  size_t front = 0;
  std::atomic<size_t> back = shares;
  std::atomic<size_t> taken = 0;
  std::atomic<bool> cut_short = false;
  const auto step = [&, owner = std::this_thread::get_id()] {
    if (taken++ >= shares) return false;
    const size_t first = (std::this_thread::get_id() == owner ? front++ : --back) * kShare;
    if (budget.Exhausted()) cut_short = true;
    if (cut_short) return false;
    WithBestInstructions([&] { Expand(first, std::min(first + kShare, size_)); });
    return true;
  };
  if (budget.scheduler != nullptr && size_ >= kWorthSharing) {
    budget.scheduler->Share(step);
  } else {
    while (step()) continue;
  }
  return !cut_short;
}

std::vector<uint32_t> Beam::StepsTo(Spot spot) const {
  std::vector<uint32_t> steps(spot.depth);
  WithBestInstructions([&] {
    for (int depth = spot.depth - 1; depth >= 0; --depth) {
      steps[depth] = NthBit(kept_[depth].data(), spot.index);
      spot.index = steps[depth] / kTileDirections;
    }
  });
  return steps;
}

Path Beam::PathTo(Spot spot) const {
  Path path;
  for (const uint32_t step : StepsTo(spot)) path += kTileMoves[step % kTileDirections];
  return path;
}

}  // namespace tilebase
