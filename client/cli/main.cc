// tilebase: asks a daemon, or the same service in this process, about boards.

#include <openssl/crypto.h>

#include <optional>

#include "client/cli/commands.h"
#include "client/cli/console.h"
#include "client/cli/embedded.h"
#include "core/base/exhaustion.h"
#include "core/program/grpc_log.h"
#include "core/program/runtime.h"
#include "core/puzzle/picture.h"

namespace tilebase {
namespace {

int Draw(const Flags& flags) {
  const std::vector<std::string>& texts = flags.arguments;
  const absl::StatusOr<std::string> svg =
      DrawPicture({{texts[0], flags.goal, flags.size, flags.metric},
                   texts.size() > 1 ? std::string_view(texts[1]) : "",
                   flags.notation});
  return ExitStatusFor(svg.ok() ? WriteOut(*svg) : absl::OutOfRangeError(svg.status().message()));
}

int Run(const Flags& flags) {
  TuneRuntime();
  // Buffers pass from thread to thread, and each arena would keep its own.
  mallopt(M_ARENA_MAX, 1);
  SetUpConsole();
  if (flags.command == Command::kDraw) return Draw(flags);
  // What matters reaches the user as a status.
  TakeGrpcLog([](bool /*is_error*/, std::string_view /*message*/) {});
  // gRPC's threads may still be using OpenSSL at exit.
  if (flags.tls) OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);
  std::optional<EmbeddedDaemon> embedded;
  const absl::StatusOr<Client> client =
      flags.server.empty()
          ? embedded.emplace(flags.folder, flags.command == Command::kInfo).Connect()
          : Client::Connect(flags.server, flags.tls);
  if (!client.ok()) return ExitStatusFor(client.status());
  if (flags.command == Command::kInfo) return ShowInfo(*client, flags);
  return flags.command == Command::kGenerate ? GenerateBoards(*client, flags)
                                             : AnswerBoards(*client, flags);
}

}  // namespace
}  // namespace tilebase

int main(int argc, char** argv) {
  const std::variant<tilebase::Flags, int> parsed = tilebase::ParseFlags(argc, argv);
  const auto* flags = std::get_if<tilebase::Flags>(&parsed);
  if (flags == nullptr) return *std::get_if<int>(&parsed);
  const absl::StatusOr<int> exit_status =
      tilebase::CatchExhaustion([&]() -> absl::StatusOr<int> { return tilebase::Run(*flags); });
  return exit_status.ok() ? *exit_status : tilebase::ExitStatusFor(exit_status.status());
}
