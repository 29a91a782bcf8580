#pragma once

#include <grpcpp/support/server_interceptor.h>

#include <chrono>
#include <memory>

namespace tilebase {

// gRPC's synchronous writes block for as long as the caller does not read. The interceptors of this
// factory cancel a call whose write has been blocked for `timeout`, or sooner if too many are.
// Calls for a single board are exempt: their replies are small, and their latency matters.
std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface> MakeWriteWatchdog(
    std::chrono::nanoseconds timeout);

}  // namespace tilebase
