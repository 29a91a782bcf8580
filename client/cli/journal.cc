#include "client/cli/journal.h"

#include <fcntl.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>

#include "core/base/status_macros.h"
#include "core/base/text.h"

namespace tilebase {
namespace {

using CheckpointWords = std::array<uint64_t, sizeof(Checkpoint) / sizeof(uint64_t)>;

// An entry is this, its WordChanges, its line hashes, and a hash of all those.
struct EntryHeader {
  uint32_t change_count;
  uint32_t line_count;
};

struct WordChange {
  uint64_t index;
  uint64_t value;
};

template <class T>
std::string_view ViewBytes(const T* items, size_t count = 1) {
  return {reinterpret_cast<const char*>(items), count * sizeof(T)};
}

// Moves `count` items from the front of `bytes` to `items`. False if there are too few.
template <class T>
bool TakeItems(std::string_view& bytes, size_t count, std::vector<T>& items) {
  if (bytes.size() / sizeof(T) < count) return false;
  items.resize(count);
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(items.data()), count * sizeof(T)));
  return true;
}

uint64_t HashBytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

// Ignores a last line that has no line feed.
std::vector<uint16_t> HashLines(std::string_view text) {
  std::vector<uint16_t> hashes;
  for (text = text.substr(0, text.rfind('\n') + 1); !text.empty();)
    hashes.push_back(static_cast<uint16_t>(HashBytes(TakeLine(text))));
  return hashes;
}

}  // namespace

absl::Status MakeWriteError(const std::string& path) {
  return absl::UnavailableError("cannot write " + path + ": " + std::strerror(errno));
}

std::optional<JournalReader> JournalReader::Open(const std::string& path) {
  JournalReader reader;
  reader.content_ = ReadWholeFile(path).value_or("");
  if (reader.content_.size() < sizeof(Checkpoint)) return std::nullopt;
  std::memcpy(&reader.checkpoint_, reader.content_.data(), sizeof(Checkpoint));
  return reader;
}

bool JournalReader::ReadNext() {
  const std::string_view entry = std::string_view(content_).substr(offset_);
  std::string_view rest = entry;
  std::vector<EntryHeader> header;
  std::vector<WordChange> changes;
  std::vector<uint64_t> hash;
  if (!TakeItems(rest, 1, header) || !TakeItems(rest, header[0].change_count, changes) ||
      !TakeItems(rest, header[0].line_count, line_hashes_)) {
    return false;
  }
  const std::string_view hashed = entry.substr(0, entry.size() - rest.size());
  if (!TakeItems(rest, 1, hash) || hash[0] != HashBytes(hashed)) return false;
  auto words = std::bit_cast<CheckpointWords>(checkpoint_);
  for (const auto& [index, value] : changes) {
    if (index >= words.size()) return false;
    words[index] = value;
  }
  checkpoint_ = std::bit_cast<Checkpoint>(words);
  offset_ = content_.size() - rest.size();
  return true;
}

bool JournalReader::IsTruncatedWrite(std::string_view text) const {
  const std::vector<uint16_t> hashes = HashLines(text);
  return hashes.size() < line_hashes_.size() &&
         std::ranges::equal(hashes, std::span(line_hashes_).first(hashes.size()));
}

absl::Status JournalWriter::Open(const std::string& path, const Checkpoint& checkpoint,
                                 size_t offset) {
  path_ = path;
  last_ = checkpoint;
  file_ = FileDescriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (file_.get() < 0 || ftruncate(file_.get(), static_cast<off_t>(offset)) != 0)
    return MakeWriteError(path);
  if (offset == 0) RETURN_IF_ERROR(WriteBytes(ViewBytes(&checkpoint)));
  // No output may outlive a power failure without the start of its journal.
  return fdatasync(file_.get()) == 0 ? absl::OkStatus() : MakeWriteError(path);
}

absl::Status JournalWriter::Append(const Checkpoint& checkpoint, std::string_view text) {
  const auto old_words = std::bit_cast<CheckpointWords>(std::exchange(last_, checkpoint));
  const auto words = std::bit_cast<CheckpointWords>(checkpoint);
  std::vector<WordChange> changes;
  for (size_t index = 0; index < words.size(); ++index) {
    if (words[index] != old_words[index]) changes.push_back({index, words[index]});
  }
  if (changes.empty()) return absl::OkStatus();
  const std::vector<uint16_t> line_hashes = HashLines(text);
  const EntryHeader header = {static_cast<uint32_t>(changes.size()),
                              static_cast<uint32_t>(line_hashes.size())};
  std::string entry(ViewBytes(&header));
  entry += ViewBytes(changes.data(), changes.size());
  entry += ViewBytes(line_hashes.data(), line_hashes.size());
  const uint64_t hash = HashBytes(entry);
  return WriteBytes(entry += ViewBytes(&hash));
}

absl::Status JournalWriter::WriteBytes(std::string_view bytes) const {
  return write(file_.get(), bytes.data(), bytes.size()) == std::ssize(bytes)
             ? absl::OkStatus()
             : MakeWriteError(path_);
}

}  // namespace tilebase
