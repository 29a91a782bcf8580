#include "daemon/http/routes.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "daemon/http/json_reply.h"
#include "daemon/http/json_request.h"
#include "daemon/page/assets.h"
#include "daemon/service/grpc_service.h"

namespace tilebase {
namespace {

int HttpStatusOf(absl::StatusCode code) {
  switch (code) {
    case absl::StatusCode::kInvalidArgument:
    case absl::StatusCode::kOutOfRange:
      return 400;
    case absl::StatusCode::kPermissionDenied:
      return 403;
    case absl::StatusCode::kNotFound:
      return 404;
    case absl::StatusCode::kUnimplemented:
      return 405;
    case absl::StatusCode::kResourceExhausted:
      return 429;
    case absl::StatusCode::kCancelled:
      return 499;
    case absl::StatusCode::kUnavailable:
      return 503;
    case absl::StatusCode::kDeadlineExceeded:
      return 504;
    default:
      return 500;
  }
}

struct Rpc {
  const char* method;
  absl::StatusOr<HttpReply> (*call)(Service& service, const char* method, const HttpRequest& http);
};

template <class Request, class Reply>
absl::StatusOr<HttpReply> CallRpc(Service& service, const char* method, const HttpRequest& http) {
  Request request;
  RETURN_IF_ERROR(ReadJsonRequest(http.body, request));
  Reply reply;
  RETURN_IF_ERROR(service.Handle(method, {.has_left = http.has_left}, request, reply));
  return HttpReply{.body = JsonOf(reply)};
}

// `BatchSolve` is at `/v1/batchSolve`, and `GetInfo` at `/v1/info`.
std::string PathOf(absl::string_view method) {
  std::string name(absl::StripPrefix(method, "Get"));
  name[0] = absl::ascii_tolower(name[0]);
  return "/v1/" + name;
}

const Rpc* RpcAt(std::string_view path) {
#define TILEBASE_ROUTE(Method, Request, Reply) \
  {PathOf(#Method), {#Method, CallRpc<Request, Reply>}},
  static const auto* const rpcs =
      new absl::flat_hash_map<std::string, Rpc>{TILEBASE_FOR_EACH_RPC(TILEBASE_ROUTE)};
#undef TILEBASE_ROUTE
  const auto found = rpcs->find(ToAbsl(path));
  return found != rpcs->end() ? &found->second : nullptr;
}

// Refuses the requests that other sites' pages make.
absl::Status CheckSite(const Routes& routes, const HttpRequest& request) {
  // Another site can point its own name at loopback, and so pass for this origin.
  const std::string host(request.host);
  if (!routes.local_host.empty() && !host.empty()) {
    const std::string name = Address::Parse(host).value_or(Address{.host = host}).host;
    if (name != routes.local_host && !EqualsIgnoringCase(name, "localhost") &&
        name != "127.0.0.1" && name != "::1" &&
        std::ranges::none_of(routes.allowed_origins, [&](const std::string& origin) {
          return origin.ends_with("//" + host);
        })) {
      return absl::PermissionDeniedError(
          "this daemon answers to localhost; name other hosts with --allow-origin");
    }
  }
  if (request.origin.empty() || request.origin == (routes.tls ? "https://" : "http://") + host ||
      !routes.AllowOrigin(request.origin).empty()) {
    return absl::OkStatus();
  }
  return absl::PermissionDeniedError(
      "pages of other sites may not call this daemon; see --allow-origin");
}

absl::StatusOr<HttpReply> Route(const Routes& routes, const HttpRequest& request) {
  const bool gets = request.method == "GET" || request.method == "HEAD";
  if (gets && request.path == "/healthz") {
    return routes.healthy() ? HttpReply{200, "text/plain", "SERVING\n"}
                            : HttpReply{503, "text/plain", "NOT_SERVING\n"};
  }
  RETURN_IF_ERROR(CheckSite(routes, request));
  if (const Rpc* rpc = RpcAt(request.path)) {
    if (request.method == "OPTIONS") return HttpReply{204};
    if (request.method != "POST" && !(gets && request.path == "/v1/info"))
      return absl::UnimplementedError("this endpoint takes POST, with a JSON object");
    return rpc->call(routes.service, rpc->method, request);
  }
  if (gets && request.path == "/metrics")
    return HttpReply{200, "text/plain; version=0.0.4", routes.metrics()};
  for (const Asset& asset : PageAssets()) {
    if (gets && request.path == asset.path)
      return HttpReply{200, asset.type, std::string(asset.content)};
  }
  return absl::NotFoundError("there is no such endpoint; try POST /v1/solve");
}

}  // namespace

HttpReply HttpReply::Error(const absl::Status& status) {
  return {.status = HttpStatusOf(status.code()), .body = JsonOf(status)};
}

HttpReply Routes::Answer(const HttpRequest& request) const {
  absl::StatusOr<HttpReply> routed = Route(*this, request);
  HttpReply reply = routed.ok() ? *std::move(routed) : HttpReply::Error(routed.status());
  reply.allowed_origin = AllowOrigin(request.origin);
  return reply;
}

std::string Routes::AllowOrigin(std::string_view origin) const {
  for (const std::string& allowed : allowed_origins) {
    if (!origin.empty() && (allowed == origin || allowed == "*")) return allowed;
  }
  return "";
}

absl::StatusOr<std::string> ParseOrigin(const std::string& text) {
  if (text == "*" || text == "null") return text;
  const std::string origin = absl::AsciiStrToLower(absl::StripSuffix(text, "/"));
  const size_t slashes = origin.find("://");
  if (slashes == std::string::npos || slashes == 0 || slashes + 3 == origin.size() ||
      origin.find_first_of("/*?#, ", slashes + 3) != std::string::npos) {
    return absl::InvalidArgumentError(
        Quote(text) +
        " is not an origin: use one such as https://game.example, with no path, or *");
  }
  return std::string(absl::StripSuffix(origin, origin.starts_with("https:") ? ":443" : ":80"));
}

}  // namespace tilebase
