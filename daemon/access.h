#pragma once

#include <openssl/types.h>

#include <string>

#include "absl/status/statusor.h"
#include "daemon/listener.h"

namespace tilebase {

// Who may reach the daemon, by gRPC and by HTTP alike.
struct Access {
  // Paths of PEM files. With `client_ca`, callers need a certificate that it signed.
  std::string certificate;
  std::string key;
  std::string client_ca;
  bool allow_plaintext = false;

  bool tls() const { return !certificate.empty(); }

  // Refuses an address that is open to the network without TLS or leave (InvalidArgument), or on
  // which something is listening already.
  absl::StatusOr<std::unique_ptr<Listener>> Listen(const std::string& text) const;

  // Loads the PEM files into a server's `context`.
  absl::Status SetUpTls(SSL_CTX* context) const;
};

// Whether only this machine can reach `address`.
absl::StatusOr<bool> IsLocal(const Address& address);

}  // namespace tilebase
