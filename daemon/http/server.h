#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "daemon/access.h"

namespace tilebase {

// A whole request. Its texts last until it is answered.
struct HttpRequest {
  std::string_view method;
  std::string_view path;
  std::string_view host;
  std::string_view origin;
  std::string& body;  // The handler may overwrite it.
  std::function<bool()> has_left;
};

struct HttpReply {
  // `{"code": …, "message": …}`, with the status that goes with the code.
  static HttpReply Error(const absl::Status& status);

  int status = 200;
  const char* type = "application/json";
  std::string body;
  std::string allowed_origin;
};

// HTTP/1.1, under the same Access as gRPC. A connection takes a thread only while its request is
// being answered, so the handler may block. docs/operations.md has the limits.
class HttpServer {
 public:
  struct Handler {
    std::function<HttpReply(const HttpRequest&)> answer;
    // What the server itself refuses also goes through this, for its CORS header.
    std::function<std::string(std::string_view origin)> allow_origin;
  };

  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(const Access& access,
                                                           std::unique_ptr<Listener> listener,
                                                           Handler handler);
  // Stops listening, and gives the requests in hand a second.
  virtual ~HttpServer() = default;
};

}  // namespace tilebase
