#include "client/cli/output_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <xxhash.h>
#include <zlib.h>

#include <algorithm>

#include "client/cli/console.h"
#include "core/base/status_macros.h"

namespace tilebase {
namespace {

uint64_t Hash(std::string_view text, uint64_t before) {
  return XXH64(text.data(), text.size(), before);
}

// Unlike that, it does not depend on where the text was cut.
uint64_t Checksum(std::string_view text, uint64_t before) {
  return text.empty() ? before
                      : crc32_z(before, reinterpret_cast<const Bytef*>(text.data()), text.size());
}

// Up to `size` bytes of the output, from `offset` on.
std::string ReadOutput(uint64_t offset, size_t size) {
  std::string text(size, '\0');
  text.resize(
      std::max<ssize_t>(pread(STDOUT_FILENO, text.data(), size, static_cast<off_t>(offset)), 0));
  return text;
}

}  // namespace

std::string OutputFile::GetJournalPath(std::filesystem::path output_path) {
  return output_path.replace_filename("." + output_path.filename().string() + ".tilebase");
}

absl::StatusOr<std::unique_ptr<OutputFile>> OutputFile::Open(const std::string& path, bool resume,
                                                             std::string_view settings) {
  auto output = std::make_unique<OutputFile>();
  output->path_ = path;
  const FileDescriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  struct stat about{};
  if (file.get() < 0 || fstat(file.get(), &about) != 0) return MakeWriteError(path);
  if (!S_ISREG(about.st_mode))
    return absl::InvalidArgumentError("-o takes an ordinary file; for " + path + ", use >");
  if (flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return absl::FailedPreconditionError("another run is writing " + path);
  if (dup2(file.get(), STDOUT_FILENO) < 0) return MakeWriteError(path);

  output->now_.settings = output->earlier_.settings = Hash(settings, 0);
  if (about.st_size == 0) return output;
  std::optional<JournalReader> journal = JournalReader::Open(GetJournalPath(path));
  if (resume) {
    if (!journal) return output->Refusal("it was not written with -o, or its journal is gone");
    RETURN_IF_ERROR(output->FindLastCheckpoint(*journal));
  } else if (journal) {
    while (journal->ReadNext()) continue;
    if (journal->checkpoint().finished == 0 && journal->checkpoint().records > 0)
      return absl::FailedPreconditionError(path + " is unfinished; give --resume, or delete it");
  }
  output->now_.output = output->earlier_.output;
  output->now_.bytes = output->earlier_.bytes;
  return output;
}

absl::Status OutputFile::FindLastCheckpoint(JournalReader& journal) {
  if (journal.checkpoint().settings != now_.settings)
    return Refusal("it was made with other settings; give the same goal, limits and output flags");
  do {
    constexpr uint64_t kMaxReadBytes = uint64_t{64} << 20;  // More than any one write.
    const Checkpoint& next = journal.checkpoint();
    uint64_t checksum = earlier_.output;
    std::string text;
    for (uint64_t offset = earlier_.bytes; offset < next.bytes; offset += text.size()) {
      std::string more = ReadOutput(offset, std::min(kMaxReadBytes, next.bytes - offset));
      if (more.empty()) break;
      checksum = Checksum(text = std::move(more), checksum);
    }
    if (checksum != next.output) {
      // A power failure cuts a file short, or leaves sectors of zeros where it was not yet written.
      constexpr size_t kMinZeroBytes = 64;
      const size_t intact_size = std::min(text.find('\0'), text.size());
      const bool is_lost =
          ReadOutput(earlier_.bytes + intact_size, kMinZeroBytes).find_first_not_of('\0') ==
          std::string::npos;
      return is_lost && journal.IsTruncatedWrite(text.substr(0, intact_size))
                 ? absl::OkStatus()
                 : Refusal("it has been changed");
    }
    earlier_ = next;
    earlier_offset_ = journal.offset();
  } while (journal.ReadNext());
  // Only an unfinished run can have left a part of a record after its last whole one.
  const bool has_grown =
      earlier_.finished != 0 && std::cmp_greater(lseek(STDOUT_FILENO, 0, SEEK_END), earlier_.bytes);
  return has_grown ? Refusal("it has been changed") : absl::OkStatus();
}

void OutputFile::Add(const StoredRecord& record, bool has_fields) {
  ++now_.records;
  for (const std::string_view text :
       {record.board(), record.goal(), record.moves(), record.fault()})
    now_.input = Hash(text, now_.input);
  for (size_t i = 0; has_fields && i < record.field_count(); ++i)
    now_.input = Hash(record.field(i), now_.input);
}

absl::Status OutputFile::CheckSameInput() const {
  return now_.records == earlier_.records && now_.input == earlier_.input
             ? absl::OkStatus()
             : Refusal("it was made from other input");
}

absl::Status OutputFile::Write(std::string_view text, const Progress::Counts& counts,
                               bool is_last) {
  if (!std::exchange(has_begun_, true)) {
    RETURN_IF_ERROR(journal_.Open(GetJournalPath(path_), earlier_, earlier_offset_));
    earlier_.finished = 0;
    RETURN_IF_ERROR(journal_.Append(earlier_, {}));
    if (ftruncate(STDOUT_FILENO, static_cast<off_t>(earlier_.bytes)) != 0)
      return MakeWriteError(path_);
  }
  RETURN_IF_ERROR(WriteOut(text));
  now_.output = Checksum(text, now_.output);
  now_.bytes += text.size();
  now_.finished = static_cast<uint64_t>(is_last);
  now_.counts = counts;
  return journal_.Append(now_, text);
}

absl::Status OutputFile::Refusal(const std::string& cause) const {
  return absl::FailedPreconditionError("cannot resume " + path_ + ": " + cause);
}

}  // namespace tilebase
