#include "client/cli/console.h"

#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <mutex>

#include "absl/strings/str_cat.h"
#include "client/output/writer.h"
#include "core/program/exit_status.h"

namespace tilebase {
namespace {

// kIdle, kWriting, or the signal that is ending the process.
constexpr int kIdle = 0;
constexpr int kWriting = -1;
std::atomic<int> output_state = kIdle;

std::mutex console_mutex;
bool shows_progress = false;

// The handler is reset as it is called, so a second interrupt does not wait.
void OnInterrupt(int signal) {
  if (output_state.exchange(signal) != kWriting) raise(signal);
}

bool WriteAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (pollfd writable{descriptor, POLLOUT, 0}; errno == EAGAIN) {
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

void ClearProgress() {
  if (std::exchange(shows_progress, false)) WriteAll(STDERR_FILENO, "\r\x1B[K");
}

}  // namespace

void SetUpConsole() {
  std::signal(SIGPIPE, SIG_IGN);  // A lost daemon must not end the run; WriteOut raises it itself.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) continue;
    action.sa_handler = OnInterrupt;
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

absl::Status WriteOut(std::string_view records) {
  static const bool kToTerminal = isatty(STDOUT_FILENO) != 0;
  const std::lock_guard lock(console_mutex);
  if (kToTerminal) ClearProgress();
  int signal = output_state.exchange(kWriting);
  const int error = signal != kIdle || WriteAll(STDOUT_FILENO, records) ? 0 : errno;
  if (signal == kIdle) signal = output_state.exchange(kIdle);
  if (error == EPIPE) signal = SIGPIPE;
  if (signal > 0) {
    std::signal(signal, SIG_DFL);
    raise(signal);
  }
  return error == 0 ? absl::OkStatus()
                    : absl::UnavailableError(
                          absl::StrCat("cannot write the output: ", std::strerror(error)));
}

void Say(std::string_view message) {
  const std::lock_guard lock(console_mutex);
  ClearProgress();
  WriteAll(STDERR_FILENO, "tilebase: " + Printable(message) + "\n");
}

int ExitStatusFor(const absl::Status& status) {
  if (status.ok()) return kExitOk;
  Say(std::string(status.message()));
  if (absl::IsInvalidArgument(status)) return kExitBadUsage;
  return absl::IsOutOfRange(status) ? kExitSomeFailed : kExitUnusable;
}

void ShowProgress(const std::string& line) {
  const std::lock_guard lock(console_mutex);
  shows_progress = true;
  WriteAll(STDERR_FILENO, "\r" + line + "\x1B[K");
}

}  // namespace tilebase
