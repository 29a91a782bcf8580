#pragma once

#include "core/engine/goal.h"

namespace tilebase {

// Grades the problem's written moves. Sets the result's grade and detail, and its bounds, which are
// about the board itself.
void GradeMoves(const Question& question, const Problem& problem, Budget& budget, Result& result);

}  // namespace tilebase
