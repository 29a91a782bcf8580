#include "core/store/rows.h"

#include <endian.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/puzzle/hole_graph.h"
#include "core/puzzle/rank.h"
#include "core/tables/dense_index.h"

namespace tilebase {
namespace {

constexpr size_t kBytesPerRun = size_t{64} << 10;

// The 8-puzzle has a row for each board, keyed by the Cantor rank of its nine cells. The blank is
// the highest item, and the tiles keep their labels.
constexpr int kCells = kEightPuzzle.cells();
constexpr int kBlankItem = kCells - 1;

bool HasRowPerBoard(const Table& table) {
  return table.spec.complete() && table.spec.goal.puzzle == kEightPuzzle;
}

// The blank is never below another item, so it adds to no other's Lehmer digit. Its own digit is
// the first that is as great as it can be, and the rest are those of the tiles alone.
std::pair<int, uint32_t> HoleAndOrder(uint32_t rank) {
  uint32_t order = 0;
#pragma GCC unroll 8
  for (int cell = 0; cell < kBlankItem; ++cell) {
    const uint32_t weight = Factorial(kBlankItem - cell);
    const uint32_t digit = rank / weight;
    rank %= weight;
    if (static_cast<int>(digit) == kBlankItem - cell) return {cell, order + rank};
    order += digit * (weight / (kBlankItem - cell));
  }
  return {kBlankItem, order};
}

void ForEachBoardRow(const Table& table,
                     absl::FunctionRef<void(std::string_view, std::string_view)> visit) {
  const TileIndex index(table.spec.goal);
  const HoleGraph& graph = HoleGraph::Of(kEightPuzzle);
  const auto distance = [&](PackedBoard board) { return table.bytes()[index.Entry(board)]; };
  std::vector<uint64_t> groups(index.groups());
  for (size_t group = 0; group < groups.size(); ++group) groups[group] = index.Group(group);
  for (uint32_t rank = 0; rank < Factorial(kCells); ++rank) {
    const auto [hole, order] = HoleAndOrder(rank);
    const PackedBoard board = index.InGroup(groups[order / 2], hole);
    if (RankPermutation(board.pieces, kBlankItem).rank != order) continue;
    std::array<uint8_t, 2> value = {distance(board), 0};
    for (int direction = 0; direction < kTileDirections; ++direction) {
      const int cell = graph.Neighbour(hole, direction);
      if (cell == HoleGraph::kOffBoard) continue;
      value[1] |= static_cast<int>(distance(TileIndex::MoveHole(board, cell)) < value[0])
                  << direction;
    }
    const uint32_t key = htobe32(rank);
    visit({reinterpret_cast<const char*>(&key), sizeof key},
          {reinterpret_cast<const char*>(value.data()), value.size()});
  }
}

size_t EntriesPerByte(const Table& table) { return table.spec.complete() ? 1 : 8; }

// Keys are big-endian: four bytes for a rank, and eight for the index of a run's first entry.
std::string KeyOf(const Table& table, uint64_t number) {
  const uint64_t big_endian = htobe64(number);
  return std::string(reinterpret_cast<const char*>(&big_endian), sizeof big_endian)
      .substr(HasRowPerBoard(table) ? 4 : 0);
}

uint64_t NumberOf(std::string_view key) {
  uint64_t number = 0;
  for (const uint8_t byte : key) number = number << 8 | byte;
  return number;
}

__uint128_t Hash(std::string_view bytes, uint64_t seed) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed);
  return static_cast<__uint128_t>(hash.high64) << 64 | hash.low64;
}

}  // namespace

void ForEachRow(const Table& table,
                absl::FunctionRef<void(std::string_view, std::string_view)> visit) {
  if (HasRowPerBoard(table)) return ForEachBoardRow(table, visit);
  const std::string_view bytes(reinterpret_cast<const char*>(table.words.data()), table.size);
  for (size_t offset = 0; offset < bytes.size(); offset += kBytesPerRun) {
    visit(KeyOf(table, offset * EntriesPerByte(table)), bytes.substr(offset, kBytesPerRun));
  }
}

std::string KeyAtShare(const Table& table, size_t part, size_t parts) {
  const uint64_t keys =
      HasRowPerBoard(table) ? Factorial(kCells) : table.size * EntriesPerByte(table);
  return KeyOf(table, keys * part / parts);
}

void TableDigest::AddRow(std::string_view key, std::string_view value) {
  sum_ += Hash(value, NumberOf(key));
}

std::string TableDigest::Finish(const Table& table) const {
  const __uint128_t sum =
      sum_ + Hash(absl::StrCat(table.spec.name, "\n", absl::StrJoin(table.histogram, " ")), 0);
  return absl::StrFormat("%016x%016x", static_cast<uint64_t>(sum >> 64),
                         static_cast<uint64_t>(sum));
}

RowLoader::RowLoader(Table& table) : table_(table) {
  if (HasRowPerBoard(table)) index_.emplace(table.spec.goal);
}

void RowLoader::Add(std::string_view key, std::string_view value) {
  digest_.AddRow(key, value);
  const uint64_t number = NumberOf(key);
  if (index_) {
    if (key.size() != 4 || number >= Factorial(kCells) || value.size() != 2) return;
    const auto [hole, order] = HoleAndOrder(number);
    table_.bytes()[index_->Entry(hole, order)] = value[0];
    ++bytes_filled_;
    return;
  }
  const uint64_t offset = number / EntriesPerByte(table_);
  if (key.size() != 8 || offset >= table_.size || offset % kBytesPerRun != 0 ||
      value.size() != std::min(kBytesPerRun, table_.size - offset)) {
    return;
  }
  std::memcpy(&table_.bytes()[offset], value.data(), value.size());
  bytes_filled_ += value.size();
}

}  // namespace tilebase
