#pragma once

#include "absl/status/status.h"
#include "core/base/exhaustion.h"
#include "daemon/service/call.h"
#include "daemon/service/generate_call.h"
#include "daemon/service/limits.h"
#include "tilebase/v1/solver.pb.h"

namespace tilebase {

// The API of solver.proto, behind any transport. Each call blocks until it is answered.
// Thread-safe. `tables` and `observer` outlive it.
class Service {
 public:
  Service(TableSource& tables, const Limits& limits, Observer& observer);

  // Answers the RPC that takes `Request`.
  template <class Request, class Reply>
  absl::Status Handle(const char* method, const Caller& caller, const Request& request,
                      Reply& reply) {
    const Clock::time_point start = Clock::now();
    absl::Status status = CatchExhaustion([&] { return Run(caller, request, reply); });
    backend_.observer.OnCall(method, status, Clock::now() - start);
    return status;
  }

  size_t queued_boards() const { return backend_.queue.boards(); }

  // Ends all searches, now and later: batches return what they have, and other calls Unavailable.
  void StopSearching() { backend_.shutting_down = true; }

 private:
  // Solve, Hint and Check; and their batches.
  template <class Request>
  absl::Status Run(const Caller& caller, const Request& request, v1::Answer& reply);
  template <class Request>
  absl::Status Run(const Caller& caller, const Request& request, v1::AnswerBatch& reply);
  absl::Status Run(const Caller& caller, const v1::StreamRequest& request,
                   Stream<v1::AnswerPart>& stream);
  absl::Status Run(const Caller& caller, const v1::GenerateRequest& request,
                   v1::GenerateResponse& reply) {
    return Generate(backend_, limits_, caller, request, reply, nullptr);
  }
  absl::Status Run(const Caller& caller, const v1::GenerateRequest& request,
                   Stream<v1::GenerateResponse>& stream) {
    v1::GenerateResponse part;
    return Generate(backend_, limits_, caller, request, part, &stream);
  }
  static absl::Status Run(const Caller& caller, const v1::DrawRequest& request, v1::Picture& reply);
  absl::Status Run(const Caller& caller, const v1::GetInfoRequest& request, v1::Info& reply);

  TableSource& tables_;
  const Limits limits_;
  Backend backend_;
};

}  // namespace tilebase
