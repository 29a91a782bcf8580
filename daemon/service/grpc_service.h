#pragma once

#include <grpcpp/server_builder.h>

#include "daemon/service/service.h"
#include "tilebase/v1/solver.grpc.pb.h"

// Every RPC of solver.proto that has one reply, as `RPC(method, request, reply)`, for the
// transports to expand.
#define TILEBASE_FOR_EACH_RPC(RPC)                         \
  RPC(Solve, v1::SolveRequest, v1::Answer)                 \
  RPC(BatchSolve, v1::BatchSolveRequest, v1::AnswerBatch)  \
  RPC(Hint, v1::HintRequest, v1::Answer)                   \
  RPC(BatchHint, v1::BatchHintRequest, v1::AnswerBatch)    \
  RPC(Check, v1::CheckRequest, v1::Answer)                 \
  RPC(BatchCheck, v1::BatchCheckRequest, v1::AnswerBatch)  \
  RPC(Generate, v1::GenerateRequest, v1::GenerateResponse) \
  RPC(Draw, v1::DrawRequest, v1::Picture)                  \
  RPC(GetInfo, v1::GetInfoRequest, v1::Info)

namespace tilebase {

// The service over gRPC's synchronous API. A call's thread does its lookups and waits for its
// searches; the queue's limit on such calls leaves threads for lookups.
class GrpcService final : public v1::Solver::Service {
 public:
  explicit GrpcService(tilebase::Service& service) : service_(service) {}

  // Registers the service, with the limits on messages, threads and buffers.
  void AddTo(grpc::ServerBuilder& builder);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define TILEBASE_OVERRIDE(Method, Request, Reply)                                         \
  grpc::Status Method(grpc::ServerContext* context, const Request* request, Reply* reply) \
      override {                                                                          \
    return ToGrpc(service_.Handle(#Method, CallerOf(*context), *request, *reply));        \
  }
  // NOLINTEND(bugprone-macro-parentheses)
  TILEBASE_FOR_EACH_RPC(TILEBASE_OVERRIDE)
#undef TILEBASE_OVERRIDE

  grpc::Status StreamAnswers(grpc::ServerContext* context, const v1::StreamRequest* request,
                             grpc::ServerWriter<v1::AnswerPart>* writer) override {
    return HandleStream("StreamAnswers", *context, *request, *writer);
  }
  grpc::Status StreamGenerate(grpc::ServerContext* context, const v1::GenerateRequest* request,
                              grpc::ServerWriter<v1::GenerateResponse>* writer) override {
    return HandleStream("StreamGenerate", *context, *request, *writer);
  }

 private:
  template <class Request, class Message>
  grpc::Status HandleStream(const char* method, grpc::ServerContext& context,
                            const Request& request, grpc::ServerWriter<Message>& writer) {
    // A write fails only if the caller has left, which the call finds out by itself.
    Stream<Message> stream = [&](const Message& message, bool last) {
      writer.Write(message, last ? grpc::WriteOptions().set_last_message() : grpc::WriteOptions());
    };
    return ToGrpc(service_.Handle(method, CallerOf(context), request, stream));
  }

  static Caller CallerOf(grpc::ServerContext& context);
  static grpc::Status ToGrpc(const absl::Status& status);

  tilebase::Service& service_;
};

}  // namespace tilebase
