#include "daemon/listener.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <spdlog/spdlog.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <chrono>

#include "core/base/exhaustion.h"
#include "core/base/status_macros.h"

namespace tilebase {
namespace {

constexpr int kStream = SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC;

void SetOption(const FileDescriptor& socket, int level, int option, int value) {
  setsockopt(socket.get(), level, option, &value, sizeof value);
}

absl::Status CannotListen(const Address& address, int error) {
  return absl::UnavailableError(
      error == EADDRINUSE
          ? address.ToString() +
                " is in use: stop what is listening there, or choose another address"
          : "cannot listen on " + address.ToString() + ": " + std::strerror(error));
}

}  // namespace

int HalfOfDescriptors() {
  static const int half = [] {
    constexpr rlim_t kMostDescriptors = 16384;
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = std::min(kMostDescriptors, files.rlim_max);
    setrlimit(RLIMIT_NOFILE, &files);
    return static_cast<int>(files.rlim_cur / 2);
  }();
  return half;
}

absl::StatusOr<std::unique_ptr<Listener>> Listener::Open(const Address& address) {
  std::unique_ptr<Listener> listener(new Listener(address));
  RETURN_IF_ERROR(address.is_unix() ? listener->OpenFile() : listener->OpenPorts());
  return listener;
}

absl::Status Listener::OpenFile() {
  namespace fs = std::filesystem;
  const std::string& path = address_.path;
  sockaddr_un name{.sun_family = AF_UNIX};
  if (path.size() >= sizeof name.sun_path) return CannotListen(address_, ENAMETOOLONG);
  path.copy(name.sun_path, path.size());
  const auto* const generic = reinterpret_cast<sockaddr*>(&name);
  // Keeps two daemons that start together from both finding the file stale.
  const FileDescriptor folder(open(fs::absolute(path).parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  flock(folder.get(), LOCK_EX);
  std::error_code ignored;
  const FileDescriptor probe(socket(AF_UNIX, kStream, 0));
  if (connect(probe.get(), generic, sizeof name) != 0 && errno == ECONNREFUSED &&
      fs::is_socket(path, ignored)) {
    fs::remove(path, ignored);
  }
  FileDescriptor own(socket(AF_UNIX, kStream, 0));
  if (bind(own.get(), generic, sizeof name) != 0 || listen(own.get(), SOMAXCONN) != 0)
    return CannotListen(address_, errno);
  // Connecting takes permission to write, which the usual umask keeps from the group.
  fs::permissions(path, fs::perms::group_read | fs::perms::group_write, fs::perm_options::add,
                  ignored);
  sockets_.push_back(std::move(own));
  return absl::OkStatus();
}

absl::Status Listener::OpenPorts() {
  ASSIGN_OR_RETURN(const std::vector<Address> hosts, address_.Resolve());
  int error = 0;
  for (const Address& host : hosts) {
    const addrinfo hints{.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (getaddrinfo(host.host.c_str(), std::to_string(address_.port).c_str(), &hints, &found) != 0)
      continue;
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> name(found, freeaddrinfo);
    FileDescriptor own(socket(name->ai_family, kStream, 0));
    SetOption(own, SOL_SOCKET, SO_REUSEADDR, 1);
    SetOption(own, IPPROTO_TCP, TCP_NODELAY, 1);  // Connections inherit it.
    SetOption(own, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    if (bind(own.get(), name->ai_addr, name->ai_addrlen) != 0 ||
        listen(own.get(), SOMAXCONN) != 0) {
      // `localhost` may name ::1 on a machine that has no IPv6.
      if ((error = errno) == EADDRINUSE) return CannotListen(address_, error);
      continue;
    }
    getsockname(own.get(), name->ai_addr, &name->ai_addrlen);
    static_assert(offsetof(sockaddr_in, sin_port) == offsetof(sockaddr_in6, sin6_port));
    address_.port = ntohs(reinterpret_cast<sockaddr_in*>(name->ai_addr)->sin_port);
    sockets_.push_back(std::move(own));
  }
  return sockets_.empty() ? CannotListen(address_, error) : absl::OkStatus();
}

void Listener::Start(int spare, Take take) {
  const int ceiling = HalfOfDescriptors() - std::min(spare, HalfOfDescriptors() / 4);
  thread_ = std::jthread([this, ceiling, take = std::move(take)](const std::stop_token& stop) {
    Accept(stop, ceiling, take);
  });
}

void Listener::Stop() {
  if (address_.is_unix() && !sockets_.empty()) unlink(address_.path.c_str());
  thread_.request_stop();
  for (const FileDescriptor& own : sockets_) shutdown(own.get(), SHUT_RDWR);  // Ends the poll.
  thread_ = {};
  sockets_.clear();
}

void Listener::Accept(const std::stop_token& stop, int ceiling, const Take& take) {
  std::vector<pollfd> polled;
  polled.reserve(sockets_.size());
  for (const FileDescriptor& own : sockets_) polled.push_back({own.get(), POLLIN});
  std::chrono::steady_clock::time_point quiet_until;
  const auto warn = [&](const char* cause) {
    const auto now = std::chrono::steady_clock::now();
    if (now < quiet_until) return;
    quiet_until = now + std::chrono::seconds(10);
    spdlog::warn("refusing connections to {}: {}", address_.ToString(), cause);
  };
  while (true) {
    poll(polled.data(), polled.size(), -1);
    if (stop.stop_requested()) return;
    for (const pollfd& own : polled) {
      FileDescriptor socket(accept4(own.fd, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
      // A new descriptor is the lowest free one, so its number tells how many are in use.
      if (socket.get() >= ceiling) {
        warn("too many are open");
      } else if (socket.get() >= 0) {
        const absl::Status status = CatchExhaustion([&] {
          take(std::move(socket), own.fd);
          return absl::OkStatus();
        });
        if (!status.ok()) warn(kExhaustionMessage);
      } else if (errno != EAGAIN && errno != ECONNABORTED && !stop.stop_requested()) {
        warn(std::strerror(errno));
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
      }
    }
  }
}

}  // namespace tilebase
