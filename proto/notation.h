#pragma once

#include "core/puzzle/move_text.h"
#include "tilebase/v1/solver.pb.h"

namespace tilebase {

// The engine's notations have the API's order.
static_assert(static_cast<int>(Notation::kTileRuns) + 1 == v1::NOTATION_TILE_RUNS);

constexpr v1::Notation ToApi(Notation notation) {
  return static_cast<v1::Notation>(static_cast<int>(notation) + 1);
}

constexpr Notation FromApi(v1::Notation notation) {
  return notation == v1::NOTATION_UNSPECIFIED ? Notation::kBlank
                                              : static_cast<Notation>(notation - 1);
}

constexpr v1::Metric ToApi(Metric metric) {
  return metric == Metric::kMulti ? v1::METRIC_MULTI : v1::METRIC_UNSPECIFIED;
}

constexpr Metric FromApi(v1::Metric metric) {
  return metric == v1::METRIC_MULTI ? Metric::kMulti : Metric::kSingle;
}

}  // namespace tilebase
