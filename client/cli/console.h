#pragma once

#include <string>
#include <string_view>

#include "absl/status/status.h"

// The process's standard output and standard error. Thread-safe.

namespace tilebase {

// Makes an interrupt wait for a write in progress, and a closed pipe end the process quietly.
void SetUpConsole();

// Writes whole records to standard output.
absl::Status WriteOut(std::string_view records);

// Writes a line to standard error, after the program's name.
void Say(std::string_view message);

// Says what went wrong, and returns the exit status for it.
int ExitStatusFor(const absl::Status& status);

// Shows `line` at the foot of a terminal until something else is written.
void ShowProgress(const std::string& line);

}  // namespace tilebase
