#include "daemon/metrics.h"

#include <prometheus/gauge.h>
#include <prometheus/text_serializer.h>
#include <spdlog/spdlog.h>

#include "core/puzzle/board_text.h"
#include "proto/names.h"

namespace tilebase {
namespace {

auto& Counters(prometheus::Registry& registry, const char* name, const char* help) {
  return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
}

auto& Gauges(prometheus::Registry& registry, const char* name, const char* help) {
  return prometheus::BuildGauge().Name(name).Help(help).Register(registry);
}

}  // namespace

Metrics::Metrics()
    : calls_(Counters(registry_, "tilebase_calls_total", "Calls, by method and status code")),
      boards_(Counters(registry_, "tilebase_boards_total", "Boards, by puzzle and outcome")),
      seconds_(prometheus::BuildHistogram()
                   .Name("tilebase_call_seconds")
                   .Help("Time in the service, by method")
                   .Register(registry_)),
      nodes_(Counters(registry_, "tilebase_search_nodes_total", "Nodes expanded").Add({})) {}

void Metrics::OnCall(const char* method, const absl::Status& status, Clock::duration took) {
  static const prometheus::Histogram::BucketBoundaries kBuckets = {1e-5, 1e-4, 1e-3, 0.01,
                                                                   0.1,  1,    10,   100};
  const double seconds = std::chrono::duration<double>(took).count();
  if (spdlog::should_log(spdlog::level::debug))
    spdlog::debug("{} took {:.6f} s: {}", method, seconds, status.ToString());
  const std::lock_guard lock(mutex_);
  auto& [calls, latency] = call_series_[{method, status.code()}];
  if (calls == nullptr) {
    calls = &calls_.Add({{"method", method}, {"code", absl::StatusCodeToString(status.code())}});
    latency = &seconds_.Add({{"method", method}}, kBuckets);
  }
  calls->Increment();
  latency->Observe(seconds);
}

void Metrics::OnBoards(Puzzle puzzle, Outcome outcome, uint64_t count) {
  const std::lock_guard lock(mutex_);
  prometheus::Counter*& boards = board_series_[{puzzle.key(), outcome}];
  if (boards == nullptr) {
    boards = &boards_.Add({{"puzzle", puzzle.cells() == 0 ? "unknown" : PuzzleName(puzzle)},
                           {"outcome", std::string(NameOf(ToApi(outcome)))}});
  }
  boards->Increment(static_cast<double>(count));
}

void Metrics::OnNodes(uint64_t count) { nodes_.Increment(static_cast<double>(count)); }

std::string Metrics::Render(const Service& service, LiveTables& tables) const {
  prometheus::Registry now;
  Gauges(now, "tilebase_queued_searches", "Boards of the calls that wait for searches")
      .Add({})
      .Set(static_cast<double>(service.queued_boards()));
  Counters(now, "tilebase_failed_reloads_total", "Table versions that were refused")
      .Add({})
      .Increment(static_cast<double>(tables.failed_reloads()));
  auto& versions = Gauges(now, "tilebase_table_version", "The version in service, by table");
  for (const auto& served : tables.source().Stored()) {
    versions.Add({{"table", served->table().spec.name}})
        .Set(static_cast<double>(served->table().version));
  }
  const prometheus::TextSerializer text;
  return text.Serialize(registry_.Collect()) + text.Serialize(now.Collect());
}

}  // namespace tilebase
