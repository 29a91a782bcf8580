// Times the API from C++, for the benchmark.
//   api_probe serve-empty               serves a Solve that does nothing, and prints its address
//   api_probe latency CALLS ADDR...     prints each address's median and p99 in microseconds
//   api_probe library ADDR FILE         prints the seconds for SolveAll, and the sum of distances

#include <grpcpp/grpcpp.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <string>
#include <vector>

#include "client/client.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/program/runtime.h"

namespace tilebase {
namespace {

using Steady = std::chrono::steady_clock;

double SecondsSince(Steady::time_point start) {
  return std::chrono::duration<double>(Steady::now() - start).count();
}

int ServeEmpty() {
  TuneRuntime();  // As the daemon does.
  class EmptyService : public v1::Solver::Service {
    grpc::Status Solve(grpc::ServerContext* /*context*/, const v1::SolveRequest* /*request*/,
                       v1::Answer* /*reply*/) override {
      return grpc::Status::OK;
    }
  } service;
  int port = 0;
  grpc::ServerBuilder builder;
  builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port)
      .RegisterService(&service);
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, 16);
  const auto server = builder.BuildAndStart();
  std::cout << "127.0.0.1:" << port << std::endl;
  server->Wait();
  return 0;
}

// The addresses take turns in short bursts, so that a change in the machine's load hits all alike.
int MeasureLatency(int calls, std::span<const std::string> addresses) {
  constexpr int kBurst = 100;
  std::vector<Client> clients;
  for (const std::string& address : addresses) clients.push_back(Client::Connect(address).value());
  std::vector<std::vector<double>> times(clients.size());
  std::string board = "012345678";
  for (int call = 0; call < calls * std::ssize(clients); ++call) {
    const size_t turn = call / kBurst % clients.size();
    for (int skip = 0; skip < 17; ++skip) std::ranges::next_permutation(board);
    const Steady::time_point start = Steady::now();
    if (!clients[turn].Solve(board).ok()) return 1;
    times[turn].push_back(SecondsSince(start) * 1e6);
  }
  for (std::vector<double>& sorted : times) {
    std::ranges::sort(sorted);
    std::cout << sorted[sorted.size() / 2] << " " << sorted[sorted.size() * 99 / 100] << "\n";
  }
  return 0;
}

int MeasureLibrary(const std::string& address, const std::string& file) {
  const std::string text = ReadWholeFile(file).value();
  std::string_view rest = text;
  uint64_t sum = 0;
  const Steady::time_point start = Steady::now();
  const absl::Status status = Client::Connect(address).value().SolveAll(
      {}, [&] { return rest.empty() ? std::nullopt : std::optional(TakeLine(rest)); },
      [&](const AnswerView& answer) { sum += answer.distance; });
  std::cout << SecondsSince(start) << " " << sum << "\n";
  return status.ok() ? 0 : 1;
}

}  // namespace
}  // namespace tilebase

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 1 && words[0] == "serve-empty") return tilebase::ServeEmpty();
  if (words.size() > 2 && words[0] == "latency")
    return tilebase::MeasureLatency(std::stoi(words[1]), std::span(words).subspan(2));
  return words.size() == 3 && words[0] == "library" ? tilebase::MeasureLibrary(words[1], words[2])
                                                    : 2;
}
