#include "daemon/grpc_server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/security/server_credentials.h>
#include <openssl/ssl.h>
#include <spdlog/spdlog.h>

#include "core/base/files.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/program/grpc_log.h"
#include "daemon/write_watchdog.h"

namespace tilebase {
namespace {

absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> CredentialsFor(const Access& access) {
  if (!access.tls()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  auto& identity = options.pem_key_cert_pairs.emplace_back();
  ASSIGN_OR_RETURN(identity.cert_chain, ReadWholeFile(access.certificate));
  ASSIGN_OR_RETURN(identity.private_key, ReadWholeFile(access.key));
  if (!access.client_ca.empty()) {
    ASSIGN_OR_RETURN(options.pem_root_certs, ReadWholeFile(access.client_ca));
    options.client_certificate_request = GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY;
  }
  // gRPC would find fault with the files only as each caller connects.
  const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> trial(SSL_CTX_new(TLS_server_method()),
                                                                SSL_CTX_free);
  RETURN_IF_ERROR(access.SetUpTls(trial.get()));
  return grpc::SslServerCredentials(options);
}

std::atomic<bool> logging = false;  // gRPC's threads outlive the logger.

void Log(bool is_error, std::string_view message) {
  if (!logging) return;
  // Any caller can cause an error, so a second has room for ten warnings.
  static std::atomic<time_t> second = 0;
  static std::atomic<int> errors = 0;
  if (const time_t now = time(nullptr); second.exchange(now) != now) errors = 0;
  spdlog::log(is_error && ++errors <= 10 ? spdlog::level::warn : spdlog::level::debug, "gRPC: {}",
              absl::CHexEscape(ToAbsl(message)));
}

}  // namespace

GrpcLog::GrpcLog() {
  logging = true;
  TakeGrpcLog(Log);
}

GrpcLog::~GrpcLog() { logging = false; }

absl::StatusOr<std::unique_ptr<grpc::Server>> StartGrpcServer(GrpcService& service,
                                                              const Access& access,
                                                              Listener& listener,
                                                              absl::Duration write_timeout) {
  constexpr int kSpareDescriptors = 64;  // For tables, and for accepting HTTP.
  ASSIGN_OR_RETURN(const auto credentials, CredentialsFor(access));
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  service.AddTo(builder);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, 256);
  // Clients ping during long searches, to notice a replica that has vanished.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 5000);
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, 10'000);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, 300'000);
  // gRPC 1.51 would inflate a message whole, and only then check its size.
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0);
  std::vector<std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>> factories;
  factories.push_back(MakeWriteWatchdog(absl::ToChronoNanoseconds(write_timeout)));
  builder.experimental().SetInterceptorCreators(std::move(factories));
  using Acceptor = grpc::experimental::ExternalConnectionAcceptor;
  const std::shared_ptr<Acceptor> acceptor = builder.experimental().AddExternalConnectionAcceptor(
      grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD, credentials);
  std::unique_ptr<grpc::Server> server = builder.BuildAndStart();
  if (server == nullptr) return absl::UnavailableError("cannot start gRPC");
  server->GetHealthCheckService()->SetServingStatus(v1::Solver::service_full_name(), true);
  listener.Start(kSpareDescriptors, [acceptor](FileDescriptor socket, int listening) {
    Acceptor::NewConnectionParameters connection{.listener_fd = listening, .fd = socket.Release()};
    acceptor->HandleNewConnection(&connection);
  });
  return server;
}

}  // namespace tilebase
