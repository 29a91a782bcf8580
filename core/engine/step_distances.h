#pragma once

#include <vector>

#include "core/engine/goal.h"

namespace tilebase {

// Bounds the distance after each of the first kMaxReportedMoves moves of `path`, which is legal
// from the problem's board. `start` and `end` are the bounds of the boards at its two ends. No
// board is searched twice, and with an effort, all searches share one node limit.
std::vector<Bounds> MeasureSteps(const Question& question, const Problem& problem, const Path& path,
                                 Bounds start, const Board& end_board, Bounds end, Budget& budget);

}  // namespace tilebase
