#pragma once

#include <sys/socket.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <list>
#include <mutex>

namespace tilebase {

// The open HTTP connections. It ends those that have had their time, by shutting their sockets, so
// that no read or write needs a timer. Thread-safe.
class ConnectionTable {
 public:
  using Steady = std::chrono::steady_clock;

  struct Entry {
    Entry(int number, Steady::duration time) : socket(number), patience(time) {}

    // Starts a wait for the other end, which may take `time`.
    void Allow(Steady::duration time) {
      StopWaiting();
      patience = time;
      waiting_since = Steady::now();
    }
    void StopWaiting() { waiting_since = Steady::time_point::max(); }

    const int socket;
    std::atomic<Steady::duration> patience;
    std::atomic<Steady::time_point> waiting_since = Steady::now();
    std::atomic<bool> owes_reply = false;
    bool ended = false;
  };
  using Place = std::list<Entry>::iterator;

  explicit ConnectionTable(size_t most) : most_(most) {}

  // If the table is full, this ends the connection that has been waited for longest.
  Place Add(int socket, Steady::duration time) {
    const std::lock_guard lock(mutex_);
    if (open_.size() >= most_) {
      End(std::ranges::min_element(open_, {},
                                   [](const Entry& entry) { return entry.waiting_since.load(); }));
    }
    return open_.emplace(open_.end(), socket, time);
  }

  // Call it before the socket is closed.
  void Remove(Place place) {
    const std::lock_guard lock(mutex_);
    (place->ended ? ended_ : open_).erase(place);
  }

  void EndOverdue() {
    const Steady::time_point now = Steady::now();
    const std::lock_guard lock(mutex_);
    for (auto next = open_.begin(); next != open_.end();) {
      const auto place = next++;
      const Steady::duration patience = place->patience;  // First, as Allow sets it first.
      if (place->waiting_since.load() < now - patience) End(place);
    }
  }

  bool OwesReplies() const {
    const std::lock_guard lock(mutex_);
    return std::ranges::any_of(open_, [](const Entry& entry) { return entry.owes_reply.load(); });
  }

 private:
  void End(Place place) {
    shutdown(place->socket, SHUT_RDWR);
    place->ended = true;
    ended_.splice(ended_.end(), open_, place);
  }

  const size_t most_;
  mutable std::mutex mutex_;
  std::list<Entry> open_;
  std::list<Entry> ended_;
};

}  // namespace tilebase
