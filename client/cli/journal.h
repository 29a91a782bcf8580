#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "client/cli/progress.h"
#include "core/base/files.h"

// The journal of an output file is a Checkpoint, and then an entry for each write: the words of the
// Checkpoint that it changed, and a hash of each line that it wrote. Neither file is synced after a
// write, so after a power failure either may be ahead of the other.

namespace tilebase {

// The state of a run after a write.
struct Checkpoint {
  uint64_t settings = 0;  // These three are hashes.
  uint64_t input = 0;
  uint64_t output = 0;
  uint64_t records = 0;
  uint64_t bytes = 0;
  uint64_t finished = 0;
  Progress::Counts counts;
};

// Reads a journal's checkpoints in order, up to the first entry that is incomplete or corrupt.
class JournalReader {
 public:
  // Nothing if `path` holds no journal.
  static std::optional<JournalReader> Open(const std::string& path);

  // Advances to the next checkpoint. False if there is none.
  bool ReadNext();

  const Checkpoint& checkpoint() const { return checkpoint_; }
  // The length of the journal up to and including this checkpoint.
  size_t offset() const { return offset_; }
  // Whether `text` could be what remains of the write that led to this checkpoint: it lacks some
  // of its lines, and each complete line is intact.
  bool IsTruncatedWrite(std::string_view text) const;

 private:
  std::string content_;
  size_t offset_ = sizeof(Checkpoint);
  Checkpoint checkpoint_;
  std::vector<uint16_t> line_hashes_;
};

class JournalWriter {
 public:
  // Continues the journal at `path` from `checkpoint`, which ends at `offset`. With an `offset` of
  // 0, it starts a new one.
  absl::Status Open(const std::string& path, const Checkpoint& checkpoint, size_t offset);
  // `text` is the output since the last checkpoint.
  absl::Status Append(const Checkpoint& checkpoint, std::string_view text);

 private:
  absl::Status WriteBytes(std::string_view bytes) const;

  std::string path_;
  FileDescriptor file_;
  Checkpoint last_;
};

// Unavailable, with the cause from errno.
absl::Status MakeWriteError(const std::string& path);

}  // namespace tilebase
