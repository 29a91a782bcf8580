#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

// What this process's control groups allow it, in version 1 or 2. `root` stands for `/`.

namespace tilebase {

// The number after the word `label` in `file`, or its first number if `label` is empty.
std::optional<uint64_t> ReadNumber(const std::filesystem::path& file,
                                   const std::string& label = "");

// The bytes that it can still take.
uint64_t MemoryLeftInGroup(const std::filesystem::path& root = "/");

// Its quota of CPU time as a number of cores, rounded up.
uint64_t CoresOfGroup(const std::filesystem::path& root = "/");

}  // namespace tilebase
