#pragma once

#include <optional>

#include "core/engine/goal.h"

namespace tilebase {

// The best moves so far for one board, and the search for better ones. Its arguments outlive it.
class MoveFinder {
 public:
  MoveFinder(const Question& question, const Problem& problem, Budget& budget)
      : question_(question), problem_(problem), budget_(budget) {}

  const std::optional<Path>& best() const { return best_; }
  int upper_bound() const { return best_ ? static_cast<int>(best_->size()) : kInfinite; }

  // Starts from the problem's own moves, if they solve it.
  void TakeKnownMoves();

  // The rest are not for the 5x5 knights.

  // Searches at rising efforts up to `top`, or until the moves meet `lower_bound`.
  void Climb(int top, int lower_bound);
  // The least effort is spent however late it is: on tiles milliseconds at most, on knights 50.
  void MakeSureOfMoves();
  // A proof's last pass, which only finds the moves, takes longer than all the others. So this
  // spends a share of each long pass on finding them first, and returns false if it has.
  bool NeedsPass(int bound, uint64_t last_pass);

  // Tells whoever follows the budget.
  void Show(int lower_bound) const;

 private:
  const Question& question_;
  const Problem& problem_;
  Budget& budget_;
  std::optional<Path> best_;
  int next_effort_ = 0;
};

}  // namespace tilebase
