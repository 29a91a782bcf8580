#pragma once

#include <unicode/ucnv.h>
#include <zlib.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "core/base/text_buffer.h"

namespace tilebase {

// The content of a file or stream as UTF-8, whatever its compression and byte-order mark.
class ByteInput {
 public:
  // Reads from `descriptor`, which it does not own.
  explicit ByteInput(int descriptor) : descriptor_(descriptor) {}

  // Whether Read would return within this time.
  bool IsReadable(int milliseconds) const;
  // Appends what one read gives, which may be nothing.
  absl::Status Read(TextBuffer& text);

  bool at_end() const { return at_end_; }
  // Of the file itself.
  uint64_t bytes_read() const { return bytes_read_; }

 private:
  struct EndInflate {
    void operator()(z_stream* stream) const {
      inflateEnd(stream);
      delete stream;
    }
  };

  absl::Status ReadFile(TextBuffer& bytes);
  absl::Status Inflate(TextBuffer& bytes);
  // Turns the bytes from `from` on into UTF-8.
  void Decode(TextBuffer& text, size_t from);

  int descriptor_;
  uint64_t bytes_read_ = 0;
  bool at_start_ = true;
  bool at_end_ = false;
  std::string held_;  // Too few bytes to tell the encoding by.
  std::unique_ptr<z_stream, EndInflate> gzip_;
  TextBuffer compressed_;
  bool gzip_has_more_ = false;
  icu::LocalUConverterPointer from_;  // Null for UTF-8.
  icu::LocalUConverterPointer to_;
};

}  // namespace tilebase
