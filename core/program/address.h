#pragma once

#include <netdb.h>

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"

namespace tilebase {

// `HOST:PORT`, `[IPV6]:PORT` or `unix:PATH`.
struct Address {
  static absl::StatusOr<Address> Parse(const std::string& text) {
    if (text.starts_with("unix:") && text.size() > 5) {
      return Address{.path = text.substr(text.starts_with("unix:///") ? 7 : 5)};
    }
    if (text.find("://") != std::string::npos) {
      return absl::InvalidArgumentError("'" + text + "' is a URL: use HOST:PORT alone");
    }
    const size_t colon = text.rfind(':');
    Address address{.host = text.substr(0, colon)};
    address.host = std::string(absl::StripSuffix(absl::StripPrefix(address.host, "["), "]"));
    if (colon == std::string::npos || address.host.empty() ||
        !absl::SimpleAtoi(text.substr(colon + 1), &address.port) || address.port < 0 ||
        address.port > 65535) {
      return absl::InvalidArgumentError("'" + text +
                                        "' is not an address: use HOST:PORT or unix:PATH");
    }
    return address;
  }

  bool is_unix() const { return !path.empty(); }
  bool is_ipv6() const { return host.find(':') != std::string::npos; }

  std::string ToString() const {
    if (is_unix()) return "unix:" + path;
    return (is_ipv6() ? "[" + host + "]" : host) + ":" + std::to_string(port);
  }

  // The numeric addresses that a host's name stands for.
  absl::StatusOr<std::vector<Address>> Resolve() const {
    const addrinfo hints{.ai_socktype = SOCK_STREAM};
    addrinfo* first = nullptr;
    if (const int error = getaddrinfo(host.c_str(), nullptr, &hints, &first); error != 0) {
      return absl::UnavailableError("cannot resolve " + host + ": " + gai_strerror(error));
    }
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(first, freeaddrinfo);
    std::vector<Address> addresses;
    for (const addrinfo* found = first; found != nullptr; found = found->ai_next) {
      std::string number(NI_MAXHOST, '\0');
      getnameinfo(found->ai_addr, found->ai_addrlen, number.data(), number.size(), nullptr, 0,
                  NI_NUMERICHOST);
      number.resize(number.find('\0'));
      addresses.push_back({number, port});
    }
    return addresses;
  }

  std::string host;
  int port = 0;
  std::string path;
};

}  // namespace tilebase
