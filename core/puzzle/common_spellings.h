#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

#include "core/base/cpu.h"
#include "core/puzzle/board.h"

// Short cuts past ParseBoard for the spellings that nearly all bulk input has. They take only valid
// boards, and leave anything else to the general parser.

namespace tilebase {

// Whether `symbol` is one of the signs, other than 0, that stand for the hole.
constexpr bool IsHoleSign(char symbol) {
  return symbol == 'x' || symbol == 'X' || symbol == '_' || symbol == '*';
}

// An 8-puzzle board of one character a tile, `kStep` apart.
template <int kStep>
[[gnu::always_inline]] inline bool ParseNineSymbols(const char* text, Board& board) {
  static constexpr auto kBitOfTile = [] {
    std::array<uint32_t, 256> bits{};
    for (int c = 0; c < 256; ++c) {
      bits[c] = 1 << (c >= '0' && c <= '8'               ? c - '0'
                      : IsHoleSign(static_cast<char>(c)) ? kHole
                                                         : 9);
    }
    return bits;
  }();
  const auto bit_at = [&](size_t cell) {
    return kBitOfTile[static_cast<uint8_t>(text[cell * kStep])];
  };
  using Bytes8 [[gnu::vector_size(8)]] = uint8_t;
  using Pairs8 [[gnu::vector_size(16)]] = uint16_t;
  Bytes8 symbols;
  if constexpr (kStep == 2) {
    symbols = __builtin_convertvector(reinterpret_cast<Pairs8>(LoadBytes16(text)), Bytes8);
  } else {
    std::memcpy(&symbols, text, sizeof symbols);
  }
  // Nine powers of two add up to nine set bits only if they all differ.
  uint32_t sum = 0;
#pragma GCC unroll 9
  for (size_t cell = 0; cell < 9; ++cell) sum += bit_at(cell);
  if (sum != 0x1FF) return false;

  Bytes8 tiles = symbols - '0';
  tiles &= reinterpret_cast<Bytes8>(tiles <= 8);  // A sign for the hole becomes 0.
  board.cells[8] = std::countr_zero(bit_at(8));
  std::memcpy(board.cells.data(), &tiles, sizeof tiles);
  board.puzzle = kEightPuzzle;
  board.hole = std::countr_zero(reinterpret_cast<uint64_t>(tiles == kHole)) / 8;
  return true;
}

// A knight board as FormatBoard writes it, with `kRowStep` 6, or without the slashes.
template <int kRowStep>
bool ParsePlainKnights(std::string_view text, Board& board) {
  uint32_t holes = 0;
#pragma GCC unroll 25
  for (int cell = 0; cell < kKnightCells; ++cell) {
    const int at = cell / 5 * kRowStep + cell % 5;
    holes |= static_cast<uint32_t>((text[at] | 1) != '1') << cell;
    board.cells[cell] = kWhite + (text[at] & 1);
  }
  if (!std::has_single_bit(holes)) return false;
  board.puzzle = kKnights;
  board.hole = std::countr_zero(holes);
  board.cells[board.hole] = kHole;
  return text[board.hole / 5 * kRowStep + board.hole % 5] == '*';
}

// Whether `text` has the length and the punctuation of one of these spellings.
inline bool HasCommonLayout(std::string_view text, std::optional<Puzzle> size) {
  const auto all_are = [&](char mark, auto... places) { return ((text[places] == mark) && ...); };
  if (size && *size != (text.size() < 25 ? kEightPuzzle : kKnights)) return false;
  if (text.size() == 17) {
    const char gap = text[1];
    const char row_end = text[5];
    return (gap == ' ' || gap == ',') && (row_end == gap || row_end == '/' || row_end == ';') &&
           all_are(gap, 3, 7, 9, 13, 15) && all_are(row_end, 11);
  }
  return text.size() == 9 || text.size() == 25 ||
         (text.size() == 29 && all_are('/', 5, 11, 17, 23));
}

// Reads a text that has such a layout.
[[gnu::always_inline]] inline bool ParseCommonLayout(std::string_view text, Board& board) {
  if (text.size() == 17) return ParseNineSymbols<2>(text.data(), board);
  if (text.size() == 9) return ParseNineSymbols<1>(text.data(), board);
  return text.size() == 29 ? ParsePlainKnights<6>(text, board) : ParsePlainKnights<5>(text, board);
}

}  // namespace tilebase
