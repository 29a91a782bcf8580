// tilebased: serves the tables of a database, and live search, over gRPC and HTTP.

#include <grpcpp/health_check_service_interface.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <condition_variable>
#include <csignal>
#include <future>
#include <limits>
#include <thread>

#include "absl/cleanup/cleanup.h"
#include "core/base/status_macros.h"
#include "core/program/command_line.h"
#include "core/program/runtime.h"
#include "core/store/memory.h"
#include "daemon/grpc_server.h"
#include "daemon/http/routes.h"
#include "daemon/live_tables.h"
#include "daemon/metrics.h"

namespace tilebase {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

constexpr auto kLookForVersionsEvery = seconds(1);
constexpr auto kExitWithin = seconds(4);  // Of the drain's end, whatever callers do.

constexpr const char* kExamples = R"(Examples:
  tilebased                                    gRPC on 127.0.0.1:50051
  tilebased --http 127.0.0.1:8080              and the page, JSON and metrics
  tilebased --listen unix:/run/tilebase.sock
  tilebased --listen 0.0.0.0:50051 --tls-cert server.pem --tls-key server.key)";

struct Flags {
  std::string folder;
  std::string listen = "127.0.0.1:50051";
  std::string http;
  std::string log_level = "info";
  uint64_t table_memory = std::numeric_limits<uint64_t>::max();
  absl::Duration drain = absl::Seconds(5);
  absl::Duration write_timeout = absl::Seconds(30);
  Access access;
  std::vector<std::string> allowed_origins;
  Limits limits;
};

void DefineFlags(CLI::App& app, Flags& flags) {
  AddDatabaseOption(app, flags.folder);
  app.add_option("--listen", flags.listen, "HOST:PORT or unix:PATH for gRPC")
      ->type_name("ADDR")
      ->capture_default_str();
  app.add_option("--http", flags.http, "HOST:PORT for the page, JSON, metrics and health")
      ->type_name("ADDR");
  app.add_option("--allow-origin", flags.allowed_origins,
                 "A site whose pages may call --http, or *")
      ->transform(CLI::Validator(
          [](std::string& text) {
            const absl::StatusOr<std::string> origin = ParseOrigin(text);
            text = origin.value_or(text);
            return std::string(origin.status().message());
          },
          ""))
      ->type_name("URL");
  CLI::Option* certificate =
      app.add_option("--tls-cert", flags.access.certificate, "The daemon's certificate chain")
          ->type_name("PEM");
  CLI::Option* key = app.add_option("--tls-key", flags.access.key, "Its private key")
                         ->type_name("PEM")
                         ->needs(certificate);
  certificate->needs(key);
  CLI::Option* client_ca = app.add_option("--tls-client-ca", flags.access.client_ca,
                                          "Admit only callers that this CA signed")
                               ->type_name("PEM")
                               ->needs(certificate);
  // An unset variable in a script must not switch a protection off.
  for (CLI::Option* file : {certificate, key, client_ca}) {
    file->check([](const std::string& path) { return path.empty() ? "the path is empty" : ""; });
  }
  app.add_flag("--allow-plaintext", flags.access.allow_plaintext,
               "Listen beyond loopback without TLS");
  app.add_option("--workers", flags.limits.workers, "Search threads (default: one a core)")
      ->transform(Decimal(1, 1024));
  app.add_option("--max-queued", flags.limits.queued_searches, "Boards that may wait for a search")
      ->transform(Decimal(1, 1 << 30))
      ->capture_default_str();
  AddDurationOption(app, "--time-limit", flags.limits.default_time_limit,
                    "A board's default time limit (default: 10s)");
  AddDurationOption(app, "--max-time-limit", flags.limits.max_time_limit,
                    "The most that a caller may ask for (default: 10m)");
  AddDurationOption(app, "--drain", flags.drain,
                    "How long searches may go on after SIGTERM (default: 5s)");
  AddDurationOption(app, "--write-timeout", flags.write_timeout,
                    "How long a gRPC caller may leave a reply unread (default: 30s)");
  app.add_option("--table-memory", flags.table_memory, "The most memory for tables, such as 2GiB")
      ->transform(CLI::AsSizeValue(/*kb_is_1000=*/false).description(""))
      ->type_name("SIZE");
  flags.limits.search_memory = std::min(flags.limits.search_memory, AvailableMemory() / 2);
  app.add_option("--search-memory", flags.limits.search_memory,
                 "The most memory for finding moves (default: 1GiB, or half of what is free)")
      ->transform(CLI::AsSizeValue(/*kb_is_1000=*/false).description(""))
      ->type_name("SIZE");
  app.add_option("--log-level", flags.log_level)
      ->check(CLI::IsMember({"debug", "info", "warn", "error"}))
      ->capture_default_str();
}

// Blocks the signals, in the threads started later too, so that only `sigwait` gets them.
sigset_t BlockSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  return signals;
}

// On a thread of its own, loads the remaining tables. It then refreshes all every so often, and at
// once when woken.
class Reloader {
 public:
  explicit Reloader(LiveTables& tables)
      : thread_([this, &tables](const std::stop_token& stop) {
          tables.LoadRemaining();
          has_loaded_.set_value();
          while (true) {
            std::unique_lock lock(mutex_);
            const bool woken = wake_.wait_for(lock, stop, kLookForVersionsEvery,
                                              [&] { return std::exchange(woken_, false); });
            lock.unlock();
            if (stop.stop_requested()) return;
            // The next round tries again.
            CatchExhaustion([&] {
              tables.Refresh(/*retry=*/woken);
              return absl::OkStatus();
            }).IgnoreError();
          }
        }) {}

  void WaitUntilLoaded(milliseconds timeout) const { loaded_future_.wait_for(timeout); }

  void Wake() {
    const std::lock_guard lock(mutex_);
    woken_ = true;
    wake_.notify_one();
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any wake_;
  bool woken_ = false;
  std::promise<void> has_loaded_;
  std::future<void> loaded_future_ = has_loaded_.get_future();
  std::jthread thread_;
};

void Drain(grpc::Server& server, Listener& listener, Service& service, absl::Duration timeout) {
  server.GetHealthCheckService()->Shutdown();
  spdlog::info("draining");
  const Clock::time_point end = Clock::now() + absl::ToChronoNanoseconds(timeout);
  while (service.queued_boards() > 0 && Clock::now() < end)
    std::this_thread::sleep_for(milliseconds(10));
  service.StopSearching();
  listener.Stop();
  // A large table may be loading, and nothing needs saving.
  std::signal(SIGALRM, [](int) { _exit(kExitOk); });
  alarm(kExitWithin.count());
  server.Shutdown(std::chrono::system_clock::now() + seconds(1));
}

absl::Status Serve(const Flags& flags) {
  TuneRuntime();
  const sigset_t signals = BlockSignals();
  // Before the wait for the tables, so that a taken address is refused at once.
  ASSIGN_OR_RETURN(const auto listener, flags.access.Listen(flags.listen));
  std::unique_ptr<Listener> http_listener;
  if (flags.http.starts_with("unix:")) return absl::InvalidArgumentError("--http takes HOST:PORT");
  if (!flags.http.empty()) {
    ASSIGN_OR_RETURN(http_listener, flags.access.Listen(flags.http));
  }
  LiveTables tables(Database(flags.folder), flags.table_memory);
  RETURN_IF_ERROR(tables.Start());
  Reloader reloader(tables);
  // Most databases load within this, so the first GetInfo lists all their tables.
  reloader.WaitUntilLoaded(milliseconds(500));

  Metrics metrics;
  Observer unobserved;
  const bool observed = !flags.http.empty() || flags.log_level == "debug";
  Service service(tables.source(), flags.limits, observed ? metrics : unobserved);
  GrpcService grpc_service(service);
  ASSIGN_OR_RETURN(const auto server,
                   StartGrpcServer(grpc_service, flags.access, *listener, flags.write_timeout));
  const absl::Cleanup stop_listening = [&] { listener->Stop(); };

  std::atomic<bool> serving = true;
  std::unique_ptr<HttpServer> http;
  if (http_listener != nullptr) {
    const Address address = http_listener->address();
    ASSIGN_OR_RETURN(const bool local, IsLocal(address));
    const bool tls = flags.access.tls();
    const Routes routes = {service,
                           tls,
                           local && !tls ? address.host : "",
                           flags.allowed_origins,
                           [&] { return metrics.Render(service, tables); },
                           [&] { return serving.load(); }};
    ASSIGN_OR_RETURN(http, HttpServer::Start(flags.access, std::move(http_listener),
                                             {std::bind_front(&Routes::Answer, routes),
                                              std::bind_front(&Routes::AllowOrigin, routes)}));
    spdlog::info("the page is at {}://{}/", tls ? "https" : "http", address.ToString());
  }
  spdlog::info("listening on {}", listener->address().ToString());

  for (int signal = 0; sigwait(&signals, &signal) == 0 && signal == SIGHUP;) reloader.Wake();
  serving = false;
  Drain(*server, *listener, service, flags.drain);
  return absl::OkStatus();
}

int Main(int argc, char** argv) {
  CLI::App app("Serves provably shortest puzzle solutions.", "tilebased");
  app.footer(kExamples);
  Flags flags;
  DefineFlags(app, flags);
  if (const std::optional<int> done = ParseCommandLine(app, argc, argv)) return *done;
  flags.limits.default_time_limit =
      std::min(flags.limits.default_time_limit, flags.limits.max_time_limit);

  spdlog::set_default_logger(spdlog::stderr_color_mt(
      "tilebased", std::getenv("NO_COLOR") != nullptr ? spdlog::color_mode::never
                                                      : spdlog::color_mode::automatic));
  spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%e%z %^%l%$ %v");
  spdlog::set_level(spdlog::level::from_str(flags.log_level));
  const GrpcLog grpc_log;

  const absl::Status status = CatchExhaustion([&] { return Serve(flags); });
  if (status.ok()) return kExitOk;
  spdlog::error("{}", std::string(status.message()));
  return absl::IsInvalidArgument(status) ? kExitBadUsage : kExitUnusable;
}

}  // namespace
}  // namespace tilebase

int main(int argc, char** argv) { return tilebase::Main(argc, argv); }
