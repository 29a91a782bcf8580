#pragma once

#include <memory>
#include <string>

#include "client/client.h"

namespace tilebase {

// The daemon's own service, in this process. It loads only the tables that a run needs, and builds
// a small one that is missing.
class EmbeddedDaemon {
 public:
  // With `load_all`, it starts as the daemon does: with every table that is there, and the 3x3.
  EmbeddedDaemon(const std::string& folder, bool load_all);
  ~EmbeddedDaemon();

  absl::StatusOr<Client> Connect();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tilebase
