#pragma once

namespace tilebase {

enum ExitStatus {
  kExitOk = 0,
  kExitSomeFailed = 1,  // Some boards were invalid, missing or out of time, or an answer was wrong.
  kExitBadUsage = 2,
  kExitUnusable = 3,  // The daemon, the database or a file could not be used.
};

}  // namespace tilebase
