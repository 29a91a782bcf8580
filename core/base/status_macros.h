#pragma once

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

// The usual early returns, which this Abseil does not ship.

#define RETURN_IF_ERROR(expression)                                         \
  do {                                                                      \
    if (absl::Status failure = (expression); !failure.ok()) return failure; \
  } while (false)

#define TILEBASE_JOIN_TOKENS(a, b) a##b
#define TILEBASE_RESULT_AT(line) TILEBASE_JOIN_TOKENS(result_, line)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define ASSIGN_OR_RETURN(target, expression)                                            \
  auto TILEBASE_RESULT_AT(__LINE__) = (expression);                                     \
  if (!TILEBASE_RESULT_AT(__LINE__).ok()) return TILEBASE_RESULT_AT(__LINE__).status(); \
  target = *std::move(TILEBASE_RESULT_AT(__LINE__))
// NOLINTEND(bugprone-macro-parentheses)
