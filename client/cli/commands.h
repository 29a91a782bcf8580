#pragma once

#include "client/cli/flags.h"
#include "client/client.h"

// The CLI's commands. Each returns the exit status.

namespace tilebase {

// `solve`, `hint` and `check`.
int AnswerBoards(const Client& client, const Flags& flags);
int GenerateBoards(const Client& client, const Flags& flags);
int ShowInfo(const Client& client, const Flags& flags);

}  // namespace tilebase
