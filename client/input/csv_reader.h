#pragma once

#include "client/input/csv_header.h"
#include "client/input/record_sink.h"

namespace tilebase {

// Reads the records below `header`. Empty rows are not records.
void ReadCsv(LineInput& input, const CsvHeader& header, const ColumnNames& names, RecordSink& sink);

}  // namespace tilebase
