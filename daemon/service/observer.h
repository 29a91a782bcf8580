#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "core/engine/result.h"
#include "core/puzzle/board.h"
#include "core/search/budget.h"

namespace tilebase {

// Is told what the service does, from many threads. This one does nothing with it.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void OnCall(const char* /*method*/, const absl::Status& /*status*/,
                      Clock::duration /*took*/) {}
  // If not, OnBoards is never called.
  virtual bool counts_boards() const { return false; }
  // The puzzle has no cells if the boards were invalid.
  virtual void OnBoards(Puzzle /*puzzle*/, Outcome /*outcome*/, uint64_t /*count*/) {}
  virtual void OnNodes(uint64_t /*count*/) {}
};

}  // namespace tilebase
