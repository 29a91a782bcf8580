#pragma once

#include <functional>
#include <string>
#include <vector>

#include "daemon/http/server.h"
#include "daemon/service/service.h"

namespace tilebase {

// The page, the API as JSON, metrics and health. Thread-safe.
struct Routes {
  HttpReply Answer(const HttpRequest& request) const;
  // The entry of `allowed_origins` that admits `origin`, or nothing.
  std::string AllowOrigin(std::string_view origin) const;

  Service& service;
  bool tls;
  // If not empty, a request's Host must be this, a loopback name, or an allowed origin's.
  std::string local_host;
  std::vector<std::string> allowed_origins;  // Each from ParseOrigin.
  std::function<std::string()> metrics;
  std::function<bool()> healthy;
};

// A site as browsers name it, such as `https://game.example`; or `*`.
absl::StatusOr<std::string> ParseOrigin(const std::string& text);

}  // namespace tilebase
