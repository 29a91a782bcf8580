#pragma once

#include "core/engine/goal.h"

// Shares a board's budget between the search for a proof and the search for moves.

namespace tilebase {

// Solver::Shortest. If the question has an effort, that fixes how far it searches, within
// `node_limit`.
Bounds Prove(const Question& question, const Goal& goal, const Board& board, int max_moves,
             Budget& budget, TextBuffer* path, uint64_t node_limit = UINT64_MAX);

// The nodes that all steps of one graded reply share: twice the most that one board gets.
uint64_t GetNodeLimitOfSteps(int effort);

// Sets the result's bounds. Unless the lower one passes `max_moves`, it also sets `best` to moves
// of the upper bound's length, which for solvable tiles is always finite. They are no more than the
// problem's own moves, if those solve it. Returns false if they are not the alphabetically first
// shortest solution.
bool ProveOrFindMoves(const Question& question, const Problem& problem, int max_moves,
                      Budget& budget, Result& result);

}  // namespace tilebase
