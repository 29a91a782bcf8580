#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/puzzle/board_text.h"
#include "daemon/service/call.h"
#include "daemon/service/limits.h"
#include "proto/notation.h"

// Checks the API's requests, and reads them. The six that ask about boards share their field names,
// and each has only the fields that apply to it.

namespace tilebase {

template <class Request>
absl::StatusOr<Clock::duration> TimeLimitOf(const Request& request, const Limits& limits) {
  const absl::Duration limit = request.has_time_limit()
                                   ? absl::Seconds(request.time_limit().seconds()) +
                                         absl::Nanoseconds(request.time_limit().nanos())
                                   : limits.default_time_limit;
  if (limit <= absl::ZeroDuration() || limit > limits.max_time_limit) {
    return absl::InvalidArgumentError(
        absl::StrCat("the time limit must be above 0, and this daemon allows at most ",
                     absl::FormatDuration(limits.max_time_limit)));
  }
  return absl::ToChronoNanoseconds(limit);
}

template <class Request>
absl::StatusOr<Notation> NotationOf(const Request& request) {
  if (!v1::Notation_IsValid(request.notation()))
    return absl::InvalidArgumentError("unknown notation");
  return FromApi(request.notation());
}

template <class Request>
absl::StatusOr<Metric> MetricOf(const Request& request) {
  if (!v1::Metric_IsValid(request.metric())) return absl::InvalidArgumentError("unknown metric");
  return FromApi(request.metric());
}

template <class Request>
absl::StatusOr<Settings> SettingsOf(const Request& request, const Limits& limits) {
  Settings settings;
  Question& question = settings.question;
  ASSIGN_OR_RETURN(settings.time_limit, TimeLimitOf(request, limits));
  ASSIGN_OR_RETURN(question.notation, NotationOf(request));
  if constexpr (requires { request.max_moves(); }) {
    if (request.max_moves() < 0) return absl::InvalidArgumentError("max_moves cannot be negative");
    if (request.has_max_moves()) question.max_moves = request.max_moves();
    question.count = request.count();
    question.all = request.all();
  } else if constexpr (requires { request.best(); }) {
    question.operation = Operation::kHint;
    question.best = request.best();
  } else {
    question.operation = Operation::kCheck;
    question.credit = request.credit() || request.steps();
    question.steps = request.steps();
    question.verdict_only = request.verdict_only();
  }
  if constexpr (requires { request.stats(); }) question.stats = request.stats();
  if (!request.has_effort()) return settings;
  if (request.effort() < 0 || request.effort() > limits.max_effort()) {
    return absl::InvalidArgumentError(
        absl::StrCat("the effort must be from 0 to ", limits.max_effort(),
                     limits.max_effort() < kMaxEffort ? ", for want of memory" : ""));
  }
  if (question.counts_or_lists())
    return absl::InvalidArgumentError("counting or listing solutions needs a proof, not an effort");
  question.effort = request.effort();
  if (!request.has_time_limit())
    settings.time_limit = absl::ToChronoNanoseconds(limits.max_time_limit);
  return settings;
}

template <class Request>
std::string_view MovesOf(const Request& request) {
  if constexpr (requires { request.moves(); }) {
    return request.moves();
  } else {
    return request.known_moves();
  }
}

inline absl::Status CheckLineCount(const char* field, std::string_view lines, size_t boards) {
  const size_t count = CountLines(lines);
  // A last line that is empty and has no line feed cannot be seen.
  if (count == 0 || count == boards || (count + 1 == boards && lines.back() == '\n'))
    return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(field, " has ", count, " lines, and boards has ", boards));
}

// `lines` is a batch's.
template <class Request>
absl::StatusOr<CallTexts> TextsOf(const Request& request, const BoardTexts& lines = {}) {
  CallTexts texts{.lines = lines, .goal = request.goal()};
  ASSIGN_OR_RETURN(texts.metric, MetricOf(request));
  texts.names_tiles = request.notation() == v1::NOTATION_NUMBERS;
  if (!request.size().empty()) {
    ASSIGN_OR_RETURN(texts.size, ParsePuzzle(request.size()));
  }
  if constexpr (requires { request.board(); }) {
    texts.count = 1;
    texts.whole = {{0, {request.board(), {}, MovesOf(request)}}};
  } else {
    // This goal may be read again for every board, so its length is not left to the message limit.
    if (request.goal().size() > kMaxGoalBytes) {
      return absl::InvalidArgumentError(
          absl::StrCat("a goal has at most ", kMaxGoalBytes, " bytes"));
    }
    texts.count = CountLines(lines.board);
    if (texts.count > kMaxBatchBoards) {
      return absl::InvalidArgumentError(absl::StrCat("a batch holds at most ", kMaxBatchBoards,
                                                     " boards, and this has ", texts.count));
    }
    RETURN_IF_ERROR(CheckLineCount("goals", lines.goal, texts.count));
    RETURN_IF_ERROR(CheckLineCount("moves", lines.moves, texts.count));
    for (const v1::MultilineTexts& whole : request.multiline()) {
      const auto place = static_cast<size_t>(whole.place());
      if (place >= texts.count || (!texts.whole.empty() && place <= texts.whole.back().first)) {
        return absl::InvalidArgumentError(
            "the places in multiline must rise, and each needs a line in boards");
      }
      texts.whole.push_back({place, {whole.board(), whole.goal(), whole.moves()}});
    }
  }
  return texts;
}

}  // namespace tilebase
