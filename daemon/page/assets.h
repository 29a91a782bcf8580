#pragma once

#include <span>
#include <string_view>

namespace tilebase {

// One of the page's files, which the build copies into the program as they are.
struct Asset {
  const char* path;
  const char* type;
  std::string_view content;
};

std::span<const Asset> PageAssets();

}  // namespace tilebase
