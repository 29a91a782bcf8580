#pragma once

#include <string>

#include "tilebase/v1/solver.pb.h"

namespace tilebase {

// How a front end's user gives a size, or asks for either motion.
struct RemedyWords {
  const char* size = " or give --size";
  const char* tile = " (--moves tile)";
  const char* blank = " (--moves blank)";
};

// Adds the words for `remedy` to the facts in `detail`.
inline void WordRemedy(v1::Remedy remedy, const RemedyWords& words, std::string& detail) {
  if (remedy == v1::REMEDY_BUILD_TABLE) detail.insert(detail.rfind(' ') + 1, "tilebase-build ");
  if (remedy == v1::REMEDY_GIVE_SIZE) detail += words.size;
  if (remedy == v1::REMEDY_TILE_NOTATION) detail += words.tile;
  if (remedy == v1::REMEDY_BLANK_NOTATION) detail += words.blank;
}

}  // namespace tilebase
