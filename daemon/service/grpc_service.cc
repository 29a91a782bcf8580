#include "daemon/service/grpc_service.h"

#include <grpcpp/grpcpp.h>

#include <chrono>

namespace tilebase {

void GrpcService::AddTo(grpc::ServerBuilder& builder) {
#if GRPC_CPP_VERSION_MINOR >= 83
  // This gRPC counts its read buffers too, and refuses sound calls as it nears the quota.
  constexpr size_t kBufferBytes = size_t{768} << 20;
#else
  // Nothing else bounds an oversized message, which this gRPC receives whole.
  constexpr size_t kBufferBytes = size_t{256} << 20;
#endif
  grpc::ResourceQuota quota;
  quota.SetMaxThreads(2 * kMaxSearchingCalls).Resize(kBufferBytes);
  builder.SetResourceQuota(quota);
  builder.SetMaxReceiveMessageSize(kMaxMessageBytes);
  // With the default of two, a bulk client's batches would each start and end a thread.
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, 16);
  builder.RegisterService(this);
}

Caller GrpcService::CallerOf(grpc::ServerContext& context) {
  Caller caller{.has_left = [&context] { return context.IsCancelled(); }};
  if (context.deadline() != std::chrono::system_clock::time_point::max()) {
    caller.deadline = Clock::now() + (context.deadline() - std::chrono::system_clock::now());
  }
  return caller;
}

grpc::Status GrpcService::ToGrpc(const absl::Status& status) {
  // The two share their codes.
  return {static_cast<grpc::StatusCode>(status.code()), std::string(status.message())};
}

}  // namespace tilebase
