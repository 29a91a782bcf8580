#pragma once

#include <string_view>

#if __has_include(<grpcpp/version_info.h>)
#include <grpcpp/version_info.h>
#endif

#if GRPC_CPP_VERSION_MINOR >= 65
#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "absl/log/log_sink_registry.h"
#else
#include <grpc/support/log.h>
#endif

namespace tilebase {

// Gives gRPC's own messages to `log`, and not to standard error. Call it once.
inline void TakeGrpcLog(void (*log)(bool is_error, std::string_view message)) {
  static const auto kLog = log;
#if GRPC_CPP_VERSION_MINOR >= 65
  struct Sink : absl::LogSink {
    void Send(const absl::LogEntry& entry) override {
      kLog(entry.log_severity() >= absl::LogSeverity::kError, entry.text_message());
    }
  };
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverityAtLeast::kFatal);
  absl::AddLogSink(new Sink);
#else
  gpr_set_log_function([](gpr_log_func_args* entry) {
    kLog(entry->severity == GPR_LOG_SEVERITY_ERROR, entry->message);
  });
#endif
}

}  // namespace tilebase
