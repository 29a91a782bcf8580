#include "daemon/write_watchdog.h"

#include <grpcpp/server_context.h>

#include <condition_variable>
#include <list>
#include <mutex>
#include <optional>
#include <ranges>
#include <string_view>
#include <thread>

#include "core/search/budget.h"

namespace tilebase {
namespace {

using grpc::experimental::InterceptionHookPoints;

class WriteWatchdog final : public grpc::experimental::ServerInterceptorFactoryInterface {
 public:
  explicit WriteWatchdog(Clock::duration timeout) : timeout_(timeout) {}

  grpc::experimental::Interceptor* CreateServerInterceptor(
      grpc::experimental::ServerRpcInfo* call) override {
    const std::string_view method = call->method() != nullptr ? call->method() : "";
    const bool is_watched = method.starts_with("/tilebase.") && !method.ends_with("/Solve") &&
                            !method.ends_with("/Hint") && !method.ends_with("/Check");
    return is_watched ? new WriteInterceptor(*this, call->server_context()) : nullptr;
  }

 private:
  struct PendingWrite {
    grpc::ServerContextBase* context;
    Clock::time_point start_time;
    bool is_final;  // The handler has returned, and freed the call's other memory.
  };

  class WriteInterceptor final : public grpc::experimental::Interceptor {
   public:
    WriteInterceptor(WriteWatchdog& watchdog, grpc::ServerContextBase* context)
        : watchdog_(watchdog), context_(context) {}
    ~WriteInterceptor() override { EndWrite(); }

    void Intercept(grpc::experimental::InterceptorBatchMethods* batch) override {
      if (batch->QueryInterceptionHookPoint(InterceptionHookPoints::PRE_SEND_MESSAGE)) {
        const bool is_final =
            batch->QueryInterceptionHookPoint(InterceptionHookPoints::PRE_SEND_STATUS);
        const std::lock_guard lock(watchdog_.mutex_);
        write_ =
            watchdog_.writes_.insert(watchdog_.writes_.end(), {context_, Clock::now(), is_final});
      }
      if (batch->QueryInterceptionHookPoint(InterceptionHookPoints::POST_SEND_MESSAGE)) EndWrite();
      batch->Proceed();
    }

   private:
    void EndWrite() {
      if (!write_) return;
      const std::lock_guard lock(watchdog_.mutex_);
      watchdog_.writes_.erase(*write_);
      write_.reset();
    }

    WriteWatchdog& watchdog_;
    grpc::ServerContextBase* const context_;
    std::optional<std::list<PendingWrite>::iterator> write_;
  };

  void Run(const std::stop_token& stop) {
    constexpr auto kPollInterval = std::chrono::milliseconds(250);
    std::condition_variable_any stop_requested;
    std::unique_lock lock(mutex_);
    while (
        !stop_requested.wait_for(lock, stop, kPollInterval, [&] { return stop.stop_requested(); }))
      CancelBlockedWrites();
  }

  // A blocked write holds a thread, and unless it is final, the results of up to a whole batch.
  // Past either count, the oldest are cancelled.
  void CancelBlockedWrites() {
    constexpr auto kBlockedAfter = std::chrono::seconds(2);
    constexpr int kMaxBlockedFinalWrites = 128;
    constexpr int kMaxBlockedOtherWrites = 8;
    const Clock::time_point now = Clock::now();
    int final_count = 0;
    int other_count = 0;
    for (const PendingWrite& write : writes_ | std::views::reverse) {
      const Clock::duration age = now - write.start_time;
      const bool is_in_excess =
          age >= kBlockedAfter && (write.is_final ? ++final_count > kMaxBlockedFinalWrites
                                                  : ++other_count > kMaxBlockedOtherWrites);
      if (age >= timeout_ || is_in_excess) write.context->TryCancel();
    }
  }

  const Clock::duration timeout_;
  std::mutex mutex_;
  std::list<PendingWrite> writes_;  // Oldest first. Guarded by `mutex_`.
  std::jthread thread_{[this](const std::stop_token& stop) { Run(stop); }};
};

}  // namespace

std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface> MakeWriteWatchdog(
    std::chrono::nanoseconds timeout) {
  return std::make_unique<WriteWatchdog>(timeout);
}

}  // namespace tilebase
