#pragma once

#include <pybind11/pybind11.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/output/fields.h"
#include "tilebase/v1/solver.pb.h"

namespace tilebase::python {

// Sets the fields of `message` that `values` names, other than those that are None. A duration is
// in seconds, and a notation or a metric is its name.
void SetFields(const pybind11::dict& values, google::protobuf::Message& message);

// These raise ValueError. An empty size is none.
Notation NotationNamed(const std::string& name);
Metric MetricNamed(const std::string& name);
std::optional<Puzzle> SizeNamed(const std::string& name);

// What is asked of each board, and which fields an answer then has.
struct Settings {
  // `options` are fields of the operation's batch request, and `steps`.
  Settings(const std::string& operation, const pybind11::dict& options);

  v1::StreamRequest request;
  OutputOptions output;
  std::vector<std::pair<Field, pybind11::str>> fields;
  pybind11::dict shared;  // What every answer starts with.
};

}  // namespace tilebase::python
