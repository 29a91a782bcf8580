#pragma once

#include <xxhash.h>

#include <cstdint>
#include <string_view>

namespace tilebase {

// The engine's key for a seed. Users rely on a seed in every release, so this may never change.
inline uint64_t KeyOfSeed(std::string_view seed) { return XXH64(seed.data(), seed.size(), 0); }

}  // namespace tilebase
