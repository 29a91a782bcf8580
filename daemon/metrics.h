#pragma once

#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "daemon/live_tables.h"
#include "daemon/service/observer.h"
#include "daemon/service/service.h"

namespace tilebase {

// Counts what the service does, for Prometheus. Thread-safe.
class Metrics : public Observer {
 public:
  Metrics();

  void OnCall(const char* method, const absl::Status& status, Clock::duration took) override;
  bool counts_boards() const override { return true; }
  void OnBoards(Puzzle puzzle, Outcome outcome, uint64_t count) override;
  void OnNodes(uint64_t count) override;

  // All metrics in Prometheus's text format.
  std::string Render(const Service& service, LiveTables& tables) const;

 private:
  prometheus::Registry registry_;
  prometheus::Family<prometheus::Counter>& calls_;
  prometheus::Family<prometheus::Counter>& boards_;
  prometheus::Family<prometheus::Histogram>& seconds_;
  prometheus::Counter& nodes_;

  // Finding a series by its labels would cost a call more than answering it does.
  std::mutex mutex_;
  std::map<std::pair<const char*, absl::StatusCode>,
           std::pair<prometheus::Counter*, prometheus::Histogram*>>
      call_series_;
  std::map<std::pair<uint32_t, Outcome>, prometheus::Counter*> board_series_;
};

}  // namespace tilebase
