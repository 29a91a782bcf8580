#pragma once

#include <grpcpp/channel.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/answer_reader.h"
#include "tilebase/v1/solver.grpc.pb.h"

namespace tilebase {

struct TlsOptions {
  // Paths of PEM files.
  std::string ca;           // Who may have signed the daemon's certificate. Default: the system's.
  std::string certificate;  // With `key`, for a daemon that asks for one.
  std::string key;
  // The name that the daemon's certificate must hold. Default: the first address's host.
  std::string server_name;
};

// Calls a Tilebase daemon, or a set of replicas. Cheap to copy, and thread-safe. An error is one
// line for a person. solver.proto describes the requests and answers.
class Client {
 public:
  // `servers` is `HOST:PORT` or `unix:PATH`, or several with commas between. Calls go round the
  // replicas, and round a name's addresses. The first call makes the connection.
  static absl::StatusOr<Client> Connect(const std::string& servers,
                                        const std::optional<TlsOptions>& tls = std::nullopt);

  // Uses your own channel. `name` stands for it in errors.
  Client(const std::shared_ptr<grpc::Channel>& channel, std::string name);

  absl::StatusOr<v1::Answer> Solve(const std::string& board, const std::string& goal = "") const;
  absl::StatusOr<v1::Answer> Solve(const v1::SolveRequest& request) const;
  absl::StatusOr<v1::Answer> Hint(const v1::HintRequest& request) const;
  absl::StatusOr<v1::Answer> Check(const v1::CheckRequest& request) const;
  absl::StatusOr<v1::Info> GetInfo() const;

  // Fetches the draw in pages, as its boards are found, until `on_page` returns false.
  absl::Status Generate(v1::GenerateRequest request,
                        const std::function<bool(const v1::GenerateResponse&)>& on_page) const;

  // Solves any number of boards in constant memory, with several batches in flight. `next_board`
  // gives nothing at the end. `on_answer` gets the answers in order, one at a time, on other
  // threads. `settings` applies to every board. BulkRun does the same for hints and checks.
  absl::Status SolveAll(const v1::BatchSolveRequest& settings,
                        const std::function<std::optional<std::string_view>()>& next_board,
                        const std::function<void(const AnswerView&)>& on_answer) const;

 private:
  friend class BulkRun;

  template <class Request, class Reply>
  absl::StatusOr<Reply> Call(grpc::Status (v1::Solver::Stub::*rpc)(grpc::ClientContext*,
                                                                   const Request&, Reply*),
                             const Request& request) const;
  absl::Status Explain(const grpc::Status& status) const;

  std::shared_ptr<v1::Solver::Stub> stub_;
  std::string name_;
  // Resolves the servers' names anew. Null if they have none.
  std::function<absl::StatusOr<std::shared_ptr<grpc::Channel>>()> open_channel_;
};

}  // namespace tilebase
