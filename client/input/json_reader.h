#pragma once

#include <string>
#include <vector>

#include "client/input/json_object.h"
#include "client/input/line_input.h"
#include "client/input/record_sink.h"

namespace tilebase {

// Where one JSON object ends and the next begins.
enum class JsonLayout {
  kLines,
  kFree,    // In a list, or one after another, over any number of lines.
  kBoards,  // A list of boards, with no objects around them.
};

// A record clashes if `is_taken` holds for one of its keys.
void ReadJson(LineInput& input, JsonLayout layout, const ColumnNames& names, KeyTest is_taken,
              RecordSink& sink);

// The keys of the records in `input` for which `matters` holds, in the order that they come. Unless
// `whole_input`, it looks only at the first record.
std::vector<std::string> FindJsonKeys(LineInput& input, JsonLayout layout, KeyTest matters,
                                      bool whole_input);

}  // namespace tilebase
