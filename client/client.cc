#include "client/client.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "client/bulk_run.h"
#include "core/base/files.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/program/address.h"

namespace tilebase {
namespace {

constexpr const char* kServiceConfig = R"({
  "loadBalancingConfig": [{"round_robin": {}}],
  "methodConfig": [{
    "name": [{"service": "tilebase.v1.Solver"}],
    "retryPolicy": {"maxAttempts": 5, "initialBackoff": "0.02s", "maxBackoff": "0.2s",
                    "backoffMultiplier": 2, "retryableStatusCodes": ["UNAVAILABLE"]}
  }]
})";

// gRPC takes one name, or a list of socket files, or a list of numeric addresses of one family.
absl::StatusOr<std::string> TargetOf(const std::vector<Address>& servers) {
  if (servers.size() == 1 && !servers[0].is_unix()) return "dns:///" + servers[0].ToString();
  std::vector<std::string> parts;
  absl::Status unresolved;
  for (const Address& server : servers) {
    if (server.is_unix() != servers[0].is_unix()) {
      return absl::InvalidArgumentError("a list of servers cannot mix unix: sockets and hosts");
    }
    if (server.is_unix()) {
      parts.push_back(server.path);
      continue;
    }
    // One replica whose name is gone must not stop the rest.
    const absl::StatusOr<std::vector<Address>> resolved = server.Resolve();
    unresolved.Update(resolved.status());
    for (Address numeric : resolved.value_or(std::vector<Address>())) {
      if (!numeric.is_ipv6()) numeric.host = "::ffff:" + numeric.host;
      parts.push_back(numeric.ToString());
    }
  }
  if (parts.empty()) return unresolved;
  return (servers[0].is_unix() ? "unix:" : "ipv6:") + absl::StrJoin(parts, ",");
}

absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> CredentialsFor(const TlsOptions& tls) {
  grpc::SslCredentialsOptions pem;
  for (const auto& [path, content] :
       {std::pair(&tls.ca, &pem.pem_root_certs), std::pair(&tls.certificate, &pem.pem_cert_chain),
        std::pair(&tls.key, &pem.pem_private_key)}) {
    if (path->empty()) continue;
    ASSIGN_OR_RETURN(*content, ReadWholeFile(*path));
    // gRPC would take an empty CA file to mean the system's.
    if (content->find("-----BEGIN") == std::string::npos)
      return absl::UnavailableError(*path + " is not a PEM file");
  }
  if (tls.certificate.empty() != tls.key.empty()) {
    return absl::InvalidArgumentError("a client certificate and its key go together");
  }
  return grpc::SslCredentials(pem);
}

}  // namespace

absl::StatusOr<Client> Client::Connect(const std::string& servers,
                                       const std::optional<TlsOptions>& tls) {
  std::vector<Address> addresses;
  for (const absl::string_view server : absl::StrSplit(servers, ',')) {
    ASSIGN_OR_RETURN(addresses.emplace_back(),
                     Address::Parse(std::string(absl::StripAsciiWhitespace(server))));
  }
  grpc::ChannelArguments arguments;
  arguments.SetServiceConfigJSON(kServiceConfig);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_DNS_MIN_TIME_BETWEEN_RESOLUTIONS_MS, 500);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 2000);
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS,
                   5000);  // In fact the time allowed to connect.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 10'000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 10'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  std::shared_ptr<grpc::ChannelCredentials> credentials = grpc::InsecureChannelCredentials();
  if (tls) {
    ASSIGN_OR_RETURN(credentials, CredentialsFor(*tls));
    const std::string first = addresses[0].is_unix() ? "localhost" : addresses[0].ToString();
    arguments.SetSslTargetNameOverride(tls->server_name.empty() ? first : tls->server_name);
  }
  const auto open_channel = [=]() -> absl::StatusOr<std::shared_ptr<grpc::Channel>> {
    ASSIGN_OR_RETURN(const std::string target, TargetOf(addresses));
    return grpc::CreateCustomChannel(target, credentials, arguments);
  };
  ASSIGN_OR_RETURN(const std::shared_ptr<grpc::Channel> channel, open_channel());
  Client client(channel, servers);
  const auto is_name = [](const Address& one) { return !one.is_ipv6() && HasLetters(one.host); };
  if (std::ranges::any_of(addresses, is_name)) client.open_channel_ = open_channel;
  return client;
}

Client::Client(const std::shared_ptr<grpc::Channel>& channel, std::string name)
    : stub_(v1::Solver::NewStub(channel)), name_(std::move(name)) {}

absl::Status Client::Explain(const grpc::Status& status) const {
  std::string message = absl::StrReplaceAll(status.error_message(), {{"\n", " "}});
  if (status.error_code() == grpc::StatusCode::UNAVAILABLE) {
    // gRPC's wording ends with the cause.
    const size_t cause = message.rfind(": ");
    message = absl::StrCat("cannot reach the daemon at ", name_, " (",
                           cause == std::string::npos ? message : message.substr(cause + 2),
                           "); start tilebased, or check the address and the TLS settings");
  }
  if (status.error_code() == grpc::StatusCode::UNIMPLEMENTED) {
    message = absl::StrCat("the daemon at ", name_, " is older than this client; upgrade it");
  }
  return {static_cast<absl::StatusCode>(status.error_code()), message};
}

template <class Request, class Reply>
absl::StatusOr<Reply> Client::Call(grpc::Status (v1::Solver::Stub::*rpc)(grpc::ClientContext*,
                                                                         const Request&, Reply*),
                                   const Request& request) const {
  grpc::ClientContext context;
  Reply reply;
  const grpc::Status status = (*stub_.*rpc)(&context, request, &reply);
  if (!status.ok()) return Explain(status);
  return reply;
}

absl::StatusOr<v1::Answer> Client::Solve(const std::string& board, const std::string& goal) const {
  v1::SolveRequest request;
  request.set_board(ValidUtf8(board));
  request.set_goal(ValidUtf8(goal));
  return Solve(request);
}

absl::StatusOr<v1::Answer> Client::Solve(const v1::SolveRequest& request) const {
  return Call(&v1::Solver::Stub::Solve, request);
}
absl::StatusOr<v1::Answer> Client::Hint(const v1::HintRequest& request) const {
  return Call(&v1::Solver::Stub::Hint, request);
}
absl::StatusOr<v1::Answer> Client::Check(const v1::CheckRequest& request) const {
  return Call(&v1::Solver::Stub::Check, request);
}
absl::StatusOr<v1::Info> Client::GetInfo() const {
  return Call(&v1::Solver::Stub::GetInfo, v1::GetInfoRequest());
}

absl::Status Client::Generate(
    v1::GenerateRequest request,
    const std::function<bool(const v1::GenerateResponse&)>& on_page) const {
  for (int64_t offset = request.offset(); true; request.set_offset(offset)) {
    grpc::ClientContext context;
    const auto stream = stub_->StreamGenerate(&context, request);
    bool wants_more = true;
    int64_t total = 0;
    for (v1::GenerateResponse part; wants_more && stream->Read(&part);) {
      request.set_seed(part.seed());
      total = part.total();
      offset += static_cast<int64_t>(CountLines(part.boards()));
      wants_more = on_page(part);
    }
    if (!wants_more) context.TryCancel();
    if (const grpc::Status status = stream->Finish(); wants_more && !status.ok())
      return Explain(status);
    if (!wants_more || offset == request.offset() || offset >= total) return absl::OkStatus();
  }
}

absl::Status Client::SolveAll(const v1::BatchSolveRequest& settings,
                              const std::function<std::optional<std::string_view>()>& next_board,
                              const std::function<void(const AnswerView&)>& on_answer) const {
  BulkRun run(*this, settings, {.deliver_in_parts = true});
  const auto deliver = [&](AnswerReader& answers) {
    while (const AnswerView* answer = answers.Next()) on_answer(*answer);
    return true;
  };
  Batch batch;
  while (const std::optional<std::string_view> board = next_board()) {
    batch.Add(*board);
    if (!run.IsFull(batch)) continue;
    Batch full = std::exchange(batch, {});
    batch.ReserveLike(full);
    if (!run.Submit(std::move(full), deliver)) break;
  }
  run.Submit(std::move(batch), deliver);
  return run.Finish();
}

}  // namespace tilebase
