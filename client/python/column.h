#pragma once

#include <pybind11/pybind11.h>

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/text_buffer.h"

namespace tilebase::python {

// A text for each row, from Python. It is made and destroyed with the GIL, and read without.
class Column {
 public:
  // `source` is one text for all rows, a tuple of texts, or native integers of shape [n, cells] or
  // [n, rows, columns]. It outlives the column.
  explicit Column(pybind11::handle source);

  // Nothing if one text serves any number of rows.
  std::optional<size_t> rows() const { return rows_; }
  bool has_nine_cells() const { return array_ && array_->size == array_->shape[0] * 9; }

  // It may point into `scratch`.
  std::string_view At(size_t row, TextBuffer& scratch) const {
    return array_ ? spell_(*array_, row, scratch) : rows_ ? texts_[row] : shared_;
  }

 private:
  std::optional<size_t> rows_;
  std::string_view shared_;
  std::vector<std::string_view> texts_;
  std::optional<pybind11::buffer_info> array_;
  std::string_view (*spell_)(const pybind11::buffer_info&, size_t, TextBuffer&) = nullptr;
};

}  // namespace tilebase::python
