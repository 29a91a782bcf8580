#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "client/client.h"
#include "client/input/record_block.h"
#include "client/python/watch.h"

namespace tilebase::python {

// Some rows that go out together.
struct Chunk {
  explicit Chunk(size_t first) : first_row(first) {}

  size_t first_row;
  RecordBlock records{nullptr, /*keeps_fields=*/false};
  size_t answered = 0;
};

// Both functions may run on several threads at once, for different chunks.
struct Work {
  const v1::StreamRequest& settings;
  size_t rows;
  absl::FunctionRef<void(Chunk&, size_t rows)> fill;  // Adds the chunk's next rows.
  // Takes the chunk's next answers, and counts them. False means that no later row is wanted.
  absl::FunctionRef<bool(Chunk&, AnswerReader&)> take;
};

// The service, in this process or in a daemon. Its calls are made without the GIL. Thread-safe.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual absl::Status Answer(const Work& work, Watch& watch) = 0;
  // Gives all pages as one.
  virtual absl::Status Generate(const v1::GenerateRequest& request, v1::GenerateResponse& all,
                                Watch& watch) = 0;
  // In the child of a `fork`, where the parent's threads are gone.
  virtual void AfterFork() {}
};

inline void JoinPage(const v1::GenerateResponse& page, v1::GenerateResponse& all) {
  std::string boards = std::move(*all.mutable_boards());
  all = page;
  all.set_boards(std::move(boards += page.boards()));
}

// It reads the database in `folder`, and never writes to it.
std::unique_ptr<Backend> LocalBackend(const std::string& folder);

absl::StatusOr<std::unique_ptr<Backend>> RemoteBackend(const std::string& servers,
                                                       const std::optional<TlsOptions>& tls);

}  // namespace tilebase::python
