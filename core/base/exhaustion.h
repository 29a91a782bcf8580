#pragma once

#include <new>
#include <string_view>
#include <system_error>
#include <type_traits>

#include "absl/status/status.h"

// A failed allocation or thread start fails the call that needed it, and nothing else.

namespace tilebase {

// The message that distinguishes such a failure from a full queue, which has the same code.
inline constexpr const char* kExhaustionMessage = "out of memory, or a thread could not be started";

inline absl::Status MakeExhaustionError() {
  return absl::ResourceExhaustedError(kExhaustionMessage);
}

// Returns `work()`, a Status or a StatusOr, or MakeExhaustionError() if it throws for either cause.
template <class Work>
std::invoke_result_t<Work> CatchExhaustion(Work work) try {
  return work();
} catch (const std::bad_alloc&) {
  return MakeExhaustionError();
} catch (const std::system_error& error) {
  if (error.code() != std::errc::resource_unavailable_try_again) throw;
  return MakeExhaustionError();
}

}  // namespace tilebase
