// The baseline for building the 3x4 table: one thread, a queue and a visited bitmap. Prints the
// number of boards and the longest distance.

#include <cstdint>
#include <iostream>
#include <queue>
#include <vector>

namespace {

constexpr int kRows = 3;
constexpr int kColumns = 4;
constexpr int kCells = kRows * kColumns;

// A board is a nibble a cell.
uint32_t Rank(uint64_t board) {
  uint32_t rank = 0;
  uint64_t smaller = 0xFEDCBA9876543210;
  for (int left = kCells; left > 0; --left, board >>= 4) {
    rank = rank * left + (smaller >> 4 * (board & 15) & 15);
    smaller -= uint64_t{0x1111111111111110} << 4 * (board & 15);
  }
  return rank;
}

}  // namespace

int main() {
  constexpr uint64_t kGoal = 0x0BA987654321;
  std::vector<bool> visited(479'001'600);
  std::queue<uint64_t> queue({kGoal});
  visited[Rank(kGoal)] = true;
  uint64_t boards = 0;
  int longest = -1;
  for (; !queue.empty(); ++longest) {
    for (size_t left = queue.size(); left > 0; --left, ++boards, queue.pop()) {
      const uint64_t board = queue.front();
      int hole = 0;
      while ((board >> 4 * hole & 15) != 0) ++hole;
      for (const int cell : {hole - kColumns, hole + kColumns, hole % kColumns > 0 ? hole - 1 : -1,
                             hole % kColumns < kColumns - 1 ? hole + 1 : -1}) {
        if (cell < 0 || cell >= kCells) continue;
        const uint64_t tile = board >> 4 * cell & 15;
        const uint64_t next = board ^ tile << 4 * cell ^ tile << 4 * hole;
        auto seen = visited[Rank(next)];
        if (!seen) queue.push(next);
        seen = true;
      }
    }
  }
  std::cout << boards << " " << longest << "\n";
}
