#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <utility>

#include "absl/container/flat_hash_map.h"

namespace tilebase {

// Keeps the values that were used most lately, within so many bytes. A value that is in use
// is never evicted, since that would free nothing. Not thread-safe.
template <class Key, class Value>
class RecentCache {
 public:
  explicit RecentCache(size_t max_bytes) : max_bytes_(max_bytes) {}

  // Null if there is none.
  std::shared_ptr<Value> Find(const Key& key) {
    const auto place = places_.find(key);
    if (place == places_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, place->second);
    return place->second->value;
  }

  // Leaves `value` out if the values in use leave no room for it.
  void Keep(const Key& key, std::shared_ptr<Value> value, size_t bytes) {
    if (const auto place = places_.find(key); place != places_.end()) Drop(place->second);
    for (auto next = entries_.end(); bytes_ + bytes > max_bytes_ && next != entries_.begin();) {
      const auto entry = std::prev(next);
      entry->value.use_count() == 1 ? Drop(entry) : static_cast<void>(next = entry);
    }
    if (bytes_ + bytes > max_bytes_) return;
    places_[key] = entries_.insert(entries_.begin(), {key, std::move(value), bytes});
    bytes_ += bytes;
  }

  size_t bytes() const { return bytes_; }

 private:
  struct Entry {
    Key key;
    std::shared_ptr<Value> value;
    size_t bytes;
  };
  using Place = typename std::list<Entry>::iterator;

  void Drop(Place entry) {
    bytes_ -= entry->bytes;
    places_.erase(entry->key);
    entries_.erase(entry);
  }

  size_t max_bytes_;
  size_t bytes_ = 0;
  std::list<Entry> entries_;  // Latest first.
  absl::flat_hash_map<Key, Place> places_;
};

}  // namespace tilebase
