#pragma once

#include <functional>
#include <memory>
#include <thread>
#include <vector>

#include "absl/status/statusor.h"
#include "core/base/files.h"
#include "core/program/address.h"

namespace tilebase {

// The lower half of the daemon's descriptors is for gRPC and files, and the upper half for HTTP.
// The first call sets the process's soft limit.
int HalfOfDescriptors();

// Accepts the connections to one address, for gRPC or HTTP. gRPC 1.51's own listener stops for good
// once it has run out of descriptors.
class Listener {
 public:
  // `socket` is non-blocking, and came through the socket `listening`.
  using Take = std::function<void(FileDescriptor socket, int listening)>;

  // Listens on every address that the name stands for. Callers wait until `Start`.
  static absl::StatusOr<std::unique_ptr<Listener>> Open(const Address& address);
  ~Listener() { Stop(); }

  // With the port that was chosen for 0.
  const Address& address() const { return address_; }

  // Calls `take` on a thread of its own. A connection that would use one of the last `spare`
  // descriptors of the lower half is closed instead.
  void Start(int spare, Take take);
  void Stop();

 private:
  explicit Listener(Address address) : address_(std::move(address)) {}

  absl::Status OpenFile();
  absl::Status OpenPorts();
  void Accept(const std::stop_token& stop, int ceiling, const Take& take);

  Address address_;
  std::vector<FileDescriptor> sockets_;
  std::jthread thread_;
};

}  // namespace tilebase
