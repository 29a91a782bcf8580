#include "daemon/access.h"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include <algorithm>
#include <array>

#include "core/base/status_macros.h"

namespace tilebase {

absl::StatusOr<bool> IsLocal(const Address& address) {
  if (address.is_unix()) return true;
  ASSIGN_OR_RETURN(const std::vector<Address> numeric, address.Resolve());
  return std::ranges::all_of(numeric, [](const Address& one) {
    return one.host.starts_with("127.") || one.host == "::1";
  });
}

absl::StatusOr<std::unique_ptr<Listener>> Access::Listen(const std::string& text) const {
  ASSIGN_OR_RETURN(const Address address, Address::Parse(text));
  ASSIGN_OR_RETURN(const bool local, IsLocal(address));
  if (!local && !tls() && !allow_plaintext) {
    return absl::InvalidArgumentError(
        address.ToString() +
        " is open to the network: give --tls-cert and --tls-key, or --allow-plaintext");
  }
  return Listener::Open(address);
}

absl::Status Access::SetUpTls(SSL_CTX* context) const {
  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  // Without a name for its sessions, OpenSSL fails the resumption of one with a client certificate.
  constexpr std::array<uint8_t, 2> kSessions = {'t', 'b'};
  SSL_CTX_set_session_id_context(context, kSessions.data(), kSessions.size());
  if (!client_ca.empty())
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
  if (SSL_CTX_use_certificate_chain_file(context, certificate.c_str()) == 1 &&
      SSL_CTX_use_PrivateKey_file(context, key.c_str(), SSL_FILETYPE_PEM) == 1 &&
      SSL_CTX_check_private_key(context) == 1 &&
      (client_ca.empty() || SSL_CTX_load_verify_file(context, client_ca.c_str()) == 1)) {
    return absl::OkStatus();
  }
  const char* const cause = ERR_reason_error_string(ERR_peek_last_error());
  return absl::UnavailableError(std::string("the TLS files must be PEM, and belong together: ") +
                                (cause != nullptr ? cause : "they cannot be read"));
}

}  // namespace tilebase
