#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/time/time.h"
#include "client/client.h"
#include "client/judge/judges.h"
#include "client/output/writer.h"
#include "proto/notation.h"

namespace tilebase {

// The command line, checked.
struct Flags {
  Command command = Command::kSolve;

  std::string server;  // Empty for the embedded service.
  std::string folder;
  std::optional<TlsOptions> tls;
  std::optional<Format> output;
  std::string output_file;
  bool resume = false;

  std::string goal;
  absl::Duration time_limit = absl::ZeroDuration();  // Zero leaves it to the daemon.
  std::optional<int> effort;
  Notation notation = Notation::kBlank;
  Metric metric = Metric::kSingle;
  const Judge* judge = nullptr;

  std::vector<std::string> arguments;
  std::vector<std::string> files;
  std::string input;
  std::optional<Puzzle> size;
  std::string column;
  std::string goal_column;
  bool pairs = false;
  bool guards_formulas = true;

  std::optional<int> max_moves;
  bool steps = false;
  bool stats = false;
  bool all = false;
  bool count = false;
  bool best = false;
  std::string known;

  std::string moves_column;  // To grade, or else known.
  std::string board;
  std::string answers;
  bool shortest = false;
  bool verdict_only = false;

  std::optional<std::pair<int, int>> distance;
  bool farthest = false;  // The range ends there; with no `distance`, it starts there too.
  bool any_distance = false;
  bool each = false;
  bool unsolvable = false;
  bool label = false;
  std::optional<int64_t> number = 1;  // Or else all.
  std::string seed;

  bool histogram = false;
};

// The flags, or the exit status if the program is done.
std::variant<Flags, int> ParseFlags(int argc, char** argv);

// Copies the flags that every request takes.
template <class Request>
void SetPuzzleFlags(const Flags& flags, Request& request) {
  request.set_goal(flags.goal);
  request.set_metric(ToApi(flags.metric));
  if (flags.time_limit == absl::ZeroDuration()) return;
  const timespec limit = absl::ToTimespec(flags.time_limit);
  request.mutable_time_limit()->set_seconds(limit.tv_sec);
  request.mutable_time_limit()->set_nanos(static_cast<int32_t>(limit.tv_nsec));
}

}  // namespace tilebase
