#pragma once

#include "core/engine/goal.h"

namespace tilebase {

// Sets the options of `result`, which has the problem's own bounds and best moves.
// `best_is_first` says that no shortest solution comes before those in the alphabet.
void ListOptions(const Question& question, const Problem& problem, bool best_is_first,
                 Budget& budget, Result& result);

}  // namespace tilebase
