#pragma once

#include <grpcpp/server.h>

#include <memory>

#include "absl/status/statusor.h"
#include "daemon/access.h"
#include "daemon/service/grpc_service.h"

namespace tilebase {

// Serves `service`, health and reflection to the connections of `listener`. Stop that first.
// A call is cancelled once its caller has not read for `write_timeout`.
absl::StatusOr<std::unique_ptr<grpc::Server>> StartGrpcServer(GrpcService& service,
                                                              const Access& access,
                                                              Listener& listener,
                                                              absl::Duration write_timeout);

// Sends gRPC's own messages to the daemon's log, for as long as it lives.
class GrpcLog {
 public:
  GrpcLog();
  GrpcLog(const GrpcLog&) = delete;
  GrpcLog& operator=(const GrpcLog&) = delete;
  ~GrpcLog();
};

}  // namespace tilebase
