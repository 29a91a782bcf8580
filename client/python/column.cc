#include "client/python/column.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace tilebase::python {
namespace {

namespace py = pybind11;

// The cells are only written out. What they mean is left to the one reader of boards.
template <class Cell>
std::string_view Spell(const py::buffer_info& array, size_t row, TextBuffer& scratch) {
  const bool is_flat = array.ndim == 2;
  const py::ssize_t rows = is_flat ? 1 : array.shape[1];
  const py::ssize_t columns = array.shape.back();
  const py::ssize_t row_step = array.strides[1];
  const py::ssize_t column_step = array.strides.back();
  const char* const board =
      static_cast<const char*>(array.ptr) + static_cast<py::ssize_t>(row) * array.strides[0];
  const auto cell_at = [&](py::ssize_t y, py::ssize_t x) {
    Cell cell;
    std::memcpy(&cell, board + y * row_step + x * column_step, sizeof cell);
    return cell;
  };
  scratch.clear();
  if (rows * columns == 9 && (is_flat || rows == 3)) {
    char* const symbols = scratch.Room(9);
    const py::ssize_t third = is_flat ? 3 * column_step : row_step;
    bool are_symbols = true;
#pragma GCC unroll 9
    for (int i = 0; i < 9; ++i) {
      Cell cell;
      std::memcpy(&cell, board + i / 3 * third + i % 3 * column_step, sizeof cell);
      are_symbols &= std::cmp_greater_equal(cell, -1);
      are_symbols &= std::cmp_less_equal(cell, 9);
      symbols[i] = std::cmp_equal(cell, -1) ? 'x' : static_cast<char>('0' + cell);
    }
    if (are_symbols) return {symbols, 9};
  }
  if (!is_flat && std::min(rows, columns) == 1) scratch += absl::StrCat(rows, "x", columns, ": ");
  for (py::ssize_t y = 0; y < rows; ++y) {
    for (py::ssize_t x = 0; x < columns; ++x) {
      if (x + y > 0) scratch += x == 0 ? '/' : ' ';
      constexpr size_t kLongestNumber = 24;
      char* const start = scratch.Room(kLongestNumber);
      scratch.EndAt(std::to_chars(start, start + kLongestNumber, cell_at(y, x)).ptr);
    }
  }
  return scratch.view();
}

std::string_view TextOf(py::handle text) {
  Py_ssize_t size = 0;
  const char* const bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (bytes == nullptr) throw py::error_already_set();
  return {bytes, static_cast<size_t>(size)};
}

}  // namespace

Column::Column(py::handle source) {
  if (py::isinstance<py::str>(source)) {
    shared_ = TextOf(source);
  } else if (py::isinstance<py::tuple>(source)) {
    for (const py::handle text : source) texts_.push_back(TextOf(text));
    rows_ = texts_.size();
  } else {
    array_ = source.cast<py::buffer>().request();
    constexpr std::array kSigned = {Spell<int8_t>, Spell<int16_t>, Spell<int32_t>, Spell<int64_t>};
    constexpr std::array kUnsigned = {Spell<uint8_t>, Spell<uint16_t>, Spell<uint32_t>,
                                      Spell<uint64_t>};
    spell_ = (absl::ascii_islower(array_->format.back()) ? kSigned : kUnsigned)
                 .at(std::countr_zero(static_cast<size_t>(array_->itemsize)));
    rows_ = array_->shape[0];
  }
}

}  // namespace tilebase::python
