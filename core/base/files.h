#pragma once

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <limits>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace tilebase {

// Owns a file descriptor, or -1.
class FileDescriptor {
 public:
  explicit FileDescriptor(int number = -1) : number_(number) {}
  FileDescriptor(FileDescriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  FileDescriptor& operator=(FileDescriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~FileDescriptor() {
    if (number_ >= 0) close(number_);
  }

  int get() const { return number_; }
  // Leaves closing it to the caller.
  int Release() { return std::exchange(number_, -1); }

 private:
  int number_;
};

inline absl::StatusOr<std::string> ReadWholeFile(const std::string& path) {
  std::ostringstream content;
  const std::ifstream file(path, std::ios::binary);
  if (!file) return absl::UnavailableError("cannot read " + path + ": " + std::strerror(errno));
  content << file.rdbuf();
  return content.str();
}

// Reads a file to its end, and keeps none of it.
inline absl::Status CheckReadable(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (file.ignore(std::numeric_limits<std::streamsize>::max())) return absl::OkStatus();
  return absl::UnavailableError("cannot read " + path + ": " + std::strerror(errno));
}

// The names in `folder`, sorted; none if it cannot be read.
inline std::vector<std::string> ListFolder(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace tilebase
