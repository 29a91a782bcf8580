#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilebase {

// Splits CSV (RFC 4180) into fields, a line at a time, and keeps every byte of them. Spaces may
// stand around a field's quotes.
class CsvRow {
 public:
  enum class State { kWhole, kInQuotes, kStrayQuote };

  explicit CsvRow(char delimiter) : delimiter_(delimiter) {}

  // Reads a line of well-formed CSV, which goes on the row before if that is still in quotes.
  State Feed(std::string_view line, std::string_view ending_before);
  // Reads a line as a row by itself. Quotes that are not well formed are text.
  void FeedAlone(std::string_view line);

  char delimiter() const { return delimiter_; }
  // Of a whole row. They last as long as its last line does, and until the next is fed.
  std::span<const std::string_view> fields() const { return fields_; }

 private:
  void SplitUnquoted(std::string_view line);
  // Reads quoted text up to its closing quote, and the spaces after that. False if there is none.
  bool TakeQuoted(std::string_view& rest);
  State SplitQuoted(std::string_view rest, bool strict);

  char delimiter_;
  bool in_quotes_ = false;
  std::string text_;  // The fields of a row that has quotes, end to end.
  std::vector<size_t> ends_;
  std::vector<std::string_view> fields_;
};

}  // namespace tilebase
