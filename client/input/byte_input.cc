#include "client/input/byte_input.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"

namespace tilebase {
namespace {

constexpr size_t kBlockBytes = size_t{128} << 10;

}  // namespace

bool ByteInput::IsReadable(int milliseconds) const {
  pollfd readable{descriptor_, POLLIN, 0};
  return gzip_has_more_ || TEMP_FAILURE_RETRY(poll(&readable, 1, milliseconds)) != 0;
}

absl::Status ByteInput::Read(TextBuffer& text) {
  const size_t from = text.size();
  text += std::exchange(held_, {});
  const bool is_first = bytes_read_ == 0;
  RETURN_IF_ERROR(gzip_ != nullptr ? Inflate(text) : ReadFile(text));
  if (is_first && text.view().substr(from).starts_with('\x1F')) {
    constexpr int kGzipOnly = 16;
    gzip_.reset(new z_stream{});
    inflateInit2(gzip_.get(), kGzipOnly + MAX_WBITS);
    compressed_ += text.view().substr(from);
    text.Truncate(from);
    gzip_->avail_in = compressed_.size();
    gzip_has_more_ = true;
  }
  if (at_start_ || from_.isValid()) Decode(text, from);
  return absl::OkStatus();
}

absl::Status ByteInput::ReadFile(TextBuffer& bytes) {
  char* const block = bytes.Room(kBlockBytes);
  const ssize_t count = TEMP_FAILURE_RETRY(read(descriptor_, block, kBlockBytes));
  if (count < 0) return absl::DataLossError(absl::StrCat("cannot read: ", std::strerror(errno)));
  bytes.EndAt(block + count);
  bytes_read_ += count;
  at_end_ = count == 0;
  return absl::OkStatus();
}

absl::Status ByteInput::Inflate(TextBuffer& bytes) {
  z_stream& stream = *gzip_;
  if (!gzip_has_more_) {
    compressed_.clear();
    RETURN_IF_ERROR(ReadFile(compressed_));
    stream.avail_in = compressed_.size();
    if (at_end_)
      return stream.total_in == 0 ? absl::OkStatus()
                                  : absl::DataLossError("the gzip file is cut short");
  }
  stream.next_in =
      reinterpret_cast<Bytef*>(compressed_.data() + compressed_.size() - stream.avail_in);
  stream.next_out = reinterpret_cast<Bytef*>(bytes.Room(kBlockBytes));
  stream.avail_out = kBlockBytes;
  const int result = inflate(&stream, Z_NO_FLUSH);
  bytes.EndAt(reinterpret_cast<char*>(stream.next_out));
  gzip_has_more_ = stream.avail_in > 0 || stream.avail_out == 0;
  if (result == Z_STREAM_END) inflateReset(&stream);  // Another may follow.
  const bool sound = result == Z_OK || result == Z_STREAM_END || result == Z_BUF_ERROR;
  return sound ? absl::OkStatus() : absl::DataLossError("the gzip file is damaged");
}

void ByteInput::Decode(TextBuffer& text, size_t from) {
  std::string bytes(text.view().substr(from));
  text.Truncate(from);
  UErrorCode error = U_ZERO_ERROR;
  if (at_start_) {
    // A mark has up to four bytes, and never starts as plain ASCII does.
    if (bytes.size() < 4 && !at_end_ && static_cast<signed char>(bytes[0]) <= 0)
      return held_.swap(bytes);
    at_start_ = false;
    int32_t mark = 0;
    const char* encoding =
        static_cast<signed char>(bytes[0]) > 0
            ? nullptr
            : ucnv_detectUnicodeSignature(bytes.data(), static_cast<int32_t>(bytes.size()), &mark,
                                          &error);
    bytes.erase(0, mark);
    if (encoding == nullptr || encoding == std::string_view("UTF-8")) {
      text += bytes;
      return;
    }
    from_.adoptInstead(ucnv_open(encoding, &error));
    to_.adoptInstead(ucnv_open("UTF-8", &error));
  }
  // The output has room for everything, so nothing stays in the pivot between calls.
  const size_t room = 4 * bytes.size() + 16;
  std::array<UChar, 1024> pivot;
  UChar* pivot_from = pivot.data();
  UChar* pivot_to = pivot.data();
  const char* in = bytes.data();
  char* out = text.Room(room);
  ucnv_convertEx(to_.getAlias(), from_.getAlias(), &out, out + room, &in, in + bytes.size(),
                 pivot.data(), &pivot_from, &pivot_to, pivot.data() + pivot.size(), /*reset=*/0,
                 static_cast<UBool>(at_end_), &error);
  text.EndAt(out);
}

}  // namespace tilebase
