#pragma once

#include "client/input/line_input.h"
#include "client/input/record_sink.h"

namespace tilebase {

// Reads answers to grade, one a line: `BOARD<TAB>MOVES`, or the moves alone for a shared board.
// Their length may come before the moves, and a note after them.
void ReadPlainAnswers(LineInput& input, const ColumnNames& names, RecordSink& sink);

}  // namespace tilebase
