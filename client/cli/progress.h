#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string>

#include "client/answer_reader.h"

namespace tilebase {

// Counts a run's answers, for its progress bar, its summary and its exit status.
class Progress {
 public:
  // Powers of two, with room for every value.
  struct Counts {
    std::array<uint64_t, 8> outcomes{};
    std::array<uint64_t, 16> verdicts{};
    // Of graded answers, by the board's distance. The last is for any greater, and for none.
    struct Graded {
      uint64_t answers, solving, optimal;
    };
    std::array<Graded, 161> by_distance{};
  };

  // Carries on from `earlier`.
  explicit Progress(const Counts& earlier);

  void Add(const AnswerView& answer) {
    ++counts_.outcomes[static_cast<size_t>(answer.outcome) % counts_.outcomes.size()];
    if (answer.verdict != v1::VERDICT_UNSPECIFIED) AddGrade(answer);
  }

  const Counts& counts() const { return counts_; }

  // Updates the bar, if the run has become a long one at a terminal. `fraction` is 0 if unknown.
  void Show(double fraction);
  // Shows, in its place, how far the search of the next board has got.
  void ShowBounds(const v1::Bounds& bounds) const;
  // Says what came out: always for `graded` answers, and otherwise after a long run at a terminal.
  void Summarize(bool graded) const;

  // Whether every board was answered, and every graded answer solves its board: in the fewest
  // moves, if `shortest`.
  bool all_well(bool shortest) const;

 private:
  using Steady = std::chrono::steady_clock;

  void AddGrade(const AnswerView& answer);
  void SummarizeByDistance() const;
  uint64_t boards() const;
  bool is_long_at_terminal() const;

  const bool at_terminal_;
  const Steady::time_point start_ = Steady::now();
  Steady::time_point last_shown_;
  Counts counts_;
};

}  // namespace tilebase
