#include "core/engine/eight_solver.h"

#include <bit>
#include <cstring>
#include <utility>
#include <vector>

namespace tilebase {
namespace {

constexpr int kCells = kEightPuzzle.cells();
constexpr int kTiles = kCells - 1;
constexpr size_t kOrders = Factorial(kTiles) / 2;
constexpr size_t kEntries = kCells * kOrders;
constexpr uint64_t kNoMoves = 1;

// Half the Cantor rank of eight labels is the sum of a share for the first four and one for the
// last four. A share is found by its labels, three bits each with the first lowest. Its top bit
// says whether it has an odd number of inversions, and so does that of the sum.
constexpr int kLabelBits = 3;
constexpr int kHalfBits = 4 * kLabelBits;
constexpr int kOddAt = 15;
static_assert(kOrders <= 1 << kOddAt);

constexpr auto RankShares(bool first_half) {
  std::array<uint16_t, 1 << kHalfBits> shares{};
  for (uint32_t half = 0; half < shares.size(); ++half) {
    unsigned in_half = 0;
    for (int i = 0; i < 4; ++i) in_half |= 1U << (half >> kLabelBits * i & 7);
    unsigned to_come = first_half ? 0xFF : in_half;
    for (int i = 0; i < 4; ++i) {
      const unsigned label = 1U << (half >> kLabelBits * i & 7);
      to_come &= ~label;
      const uint32_t weight = Factorial((first_half ? 7 : 3) - i) / 2;
      shares[half] += std::popcount(to_come & (label - 1)) * (weight + (1 << kOddAt));
    }
  }
  return shares;
}
constexpr auto kFirstShares = RankShares(true);
constexpr auto kLastShares = RankShares(false);

// Writes 32 letters. Each byte of the solution is copied four times, and each copy tests its own
// two bits.
void Spell(uint64_t solution, Move* moves) {
  using Bytes32 [[gnu::vector_size(32)]] = uint8_t;
  using Words4 [[gnu::vector_size(32)]] = uint64_t;
  static_assert(sizeof(Bytes32) <= TextBuffer::kPadding);
  constexpr uint64_t kLowBits = 0x4010040140100401;
  const auto low_bits = reinterpret_cast<Bytes32>(Words4{} + kLowBits);
  const auto words = reinterpret_cast<Bytes32>(Words4{} + solution);
  const Bytes32 copies =
      __builtin_shufflevector(words, words, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 20, 20,
                              20, 20, 21, 21, 21, 21, 22, 22, 22, 22, 23, 23, 23, 23);
  const auto even = reinterpret_cast<Bytes32>((copies & low_bits) == 0);
  const auto early = reinterpret_cast<Bytes32>((copies & (low_bits + low_bits)) == 0);
  const Bytes32 d_or_l = 'l' ^ (even & ('l' ^ 'd'));
  const Bytes32 r_or_u = 'u' ^ (even & ('u' ^ 'r'));
  const Bytes32 letters = (early & d_or_l) | (~early & r_or_u);
  std::memcpy(moves, &letters, sizeof letters);
}

// No branch here or below depends on the board.
Bounds Unpack(uint64_t solution, TextBuffer* path) {
  const int length = static_cast<int>(std::bit_width(solution | kNoMoves)) / 2;
  if (path != nullptr) {
    path->clear();
    Move* const moves = path->Room(0);
    Spell(solution, moves);
    path->EndAt(moves + length);
  }
  return Bounds::Exactly(length | (kInfinite & -static_cast<int>(solution == 0)));
}

}  // namespace

bool EightSolver::Repays(const Board& goal, const ServedTable& served, size_t boards) {
  // A run that has come this far is likely to go on.
  constexpr size_t kBoardsOfLongRun = 1000;
  return goal.puzzle == kEightPuzzle && boards > 0 &&
         served.AddDemand(goal.hole, boards) >= kBoardsOfLongRun;
}

EightSolver::EightSolver(const Board& goal, std::shared_ptr<const ServedTable> table)
    : Solver(goal, std::move(table)) {
  for (int cell = 0; cell < kCells; ++cell) {
    if (cell != goal.hole)
      labels_[goal.cells[cell]] = static_cast<int8_t>(cell < goal.hole ? cell : cell - 1);
  }
  solutions_ = served()->Solutions(goal.hole, [&] { return LayOutSolutions(); });
}

inline size_t EightSolver::EntryOf(const Board& board) const {
  static constexpr auto kCellsAround = [] {
    std::array<std::array<uint8_t, sizeof(Bytes16)>, kCells> around{};
    for (int hole = 0; hole < kCells; ++hole) {
      for (int i = 0; i < kTiles; ++i) around[hole][i] = i < hole ? i : i + 1;
    }
    return around;
  }();
  const Bytes16 tiles =
      Pick(LoadBytes16(board.cells.data()), LoadBytes16(&kCellsAround[board.hole]));
  const Bytes16 picked = Pick(labels_, tiles);
  uint64_t labels = 0;
  std::memcpy(&labels, &picked, sizeof labels);
  // Each step closes up neighbours, until each half of the word has its four labels side by side.
  labels = (labels | labels >> (8 - kLabelBits)) & 0x003F003F003F003F;
  labels |= labels >> (16 - 2 * kLabelBits);
  const uint16_t order =
      kFirstShares[labels & LowBits(kHalfBits)] + kLastShares[labels >> 32 & LowBits(kHalfBits)];
  // On a board three wide, exactly the even orders are solvable.
  return std::min(kEntries, board.hole * kOrders + order + (order >> kOddAt) * kEntries);
}

PageArray<uint64_t> EightSolver::LayOutSolutions() const {
  const LookupSolver<TileIndex> walker = Walker();
  const TileIndex index(goal());
  const TileIndex::Frame frame =
      TileIndex::FrameFor(goal(), Symmetries(kEightPuzzle, kEightPuzzle)[0]);
  std::vector<std::vector<PackedBoard>> by_distance(served()->table().histogram.size());
  Budget budget;
  for (size_t group = 0; group < index.groups(); ++group) {
    const uint64_t pieces = index.Group(group);
    for (int hole = 0; hole < kCells; ++hole) {
      const PackedBoard packed = index.InGroup(pieces, hole);
      const Board board = TileIndex::Unpack(packed, frame);
      by_distance[walker.Shortest(board, kInfinite, budget, nullptr).lower].push_back(packed);
    }
  }
  // Nearer boards go first, so the neighbours that have a solution already are the closer ones.
  const HoleGraph& graph = HoleGraph::Of(kEightPuzzle);
  PageArray<uint64_t> solutions(kEntries + 1);
  for (const std::vector<PackedBoard>& boards : by_distance) {
    for (const PackedBoard board : boards) {
      uint64_t solution = kNoMoves;
      for (int direction = kTileDirections - 1; direction >= 0; --direction) {
        const int cell = graph.Neighbour(board.hole, direction);
        if (cell == HoleGraph::kOffBoard) continue;
        const uint64_t rest = solutions[index.Entry(TileIndex::MoveHole(board, cell))];
        if (rest != 0) solution = rest << 2 | direction;
      }
      solutions[index.Entry(board)] = solution;
    }
  }
  return solutions;
}

Bounds EightSolver::Shortest(const Board& board, int /*max_moves*/, Budget& /*budget*/,
                             TextBuffer* path) const {
  return WithBestInstructions([&] { return Unpack(solutions_[EntryOf(board)], path); });
}

void EightSolver::Expect(std::span<const Problem> problems) const {
  WithBestInstructions([&] {
    for (const Problem& problem : problems) {
      __builtin_prefetch(&solutions_[EntryOf(problem.board)]);
    }
  });
}

void EightSolver::ShortestOfEach(std::span<const Problem> problems, int /*max_moves*/,
                                 Budget& /*budget*/, Result* results) const {
  WithBestInstructions([=, this]() mutable {
    std::array<const uint64_t*, 64> fetched;
    for (size_t count = 0; !problems.empty(); problems = problems.subspan(count)) {
      count = std::min(problems.size(), fetched.size());
      for (size_t i = 0; i < count; ++i) {
        __builtin_prefetch(fetched[i] = &solutions_[EntryOf(problems[i].board)]);
      }
      for (size_t i = 0; i < count; ++i, ++results)
        results->bounds = Unpack(*fetched[i], &results->best);
    }
  });
}

}  // namespace tilebase
