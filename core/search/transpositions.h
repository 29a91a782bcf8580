#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>

#include "core/base/page_array.h"

namespace tilebase {

// Never 0, and never the same twice.
inline uint64_t NewTranspositionPass() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

// The boards that one thread has met lately in one pass of a search. A board met again with no more
// moves left can be pruned: it was either reached by a shorter path, or by an equally long one that
// is alphabetically earlier.
template <class Key>
class Transpositions {
 public:
  // Forgets everything, unless `pass` is the one in hand.
  void Join(uint64_t pass) {
    if (pass == pass_ && slots_.size() > 0) return;
    // A new stamp voids every slot without touching it, until the stamps run out.
    if (stamp_ + kStampUnit == 0 || slots_.size() == 0) {
      slots_ = PageArray<Slot>(size_t{1} << kSlotBits);
      stamp_ = 0;
    }
    stamp_ += kStampUnit;
    pass_ = pass;
  }

  // Notes the board, and returns whether it has more moves left than when last met.
  bool IsNew(const Key& key, int moves_left) {
    Slot& slot = slots_[Hash(key) >> (32 - kSlotBits)];
    const uint32_t mark = stamp_ + moves_left;
    const bool is_new = (std::memcmp(&slot.key, &key, sizeof key) != 0) | (slot.mark < mark);
    slot = {key, is_new ? mark : slot.mark};
    return is_new;
  }

 private:
  static constexpr int kSlotBits = 15;
  static constexpr uint32_t kStampUnit = 4096;  // Above any number of moves left.

  struct Slot {
    Key key;
    uint32_t mark;  // The stamp, plus the moves left.
  };

  static uint32_t Hash(const Key& key) {
    if constexpr (std::same_as<Key, uint32_t>) {
      return key * 0x9E3779B1U;
    } else {
      // Not absl::Hash, whose seed would change the nodes of a search from run to run.
      std::array<uint64_t, (sizeof key + 7) / 8> words{};
      std::memcpy(words.data(), &key, sizeof key);
      uint64_t hash = 0;
      for (const uint64_t word : words) hash = (std::rotl(hash, 29) ^ word) * 0x9E3779B97F4A7C15;
      return hash >> 32;
    }
  }

  uint64_t pass_ = 0;
  uint32_t stamp_ = 0;
  PageArray<Slot> slots_;
};

}  // namespace tilebase
