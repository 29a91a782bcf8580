#include "client/input/csv_row.h"

#include <algorithm>
#include <utility>

namespace tilebase {
namespace {

size_t LeadingSpaces(std::string_view text) {
  return std::min(text.find_first_not_of(' '), text.size());
}

}  // namespace

CsvRow::State CsvRow::Feed(std::string_view line, std::string_view ending_before) {
  if (!in_quotes_ && line.find('"') == std::string_view::npos) {
    SplitUnquoted(line);
    return State::kWhole;
  }
  if (in_quotes_) text_ += ending_before;
  return SplitQuoted(line, /*strict=*/true);
}

void CsvRow::FeedAlone(std::string_view line) {
  in_quotes_ = false;
  SplitQuoted(line, /*strict=*/false);
}

void CsvRow::SplitUnquoted(std::string_view line) {
  fields_.clear();
  for (size_t start = 0, end = 0; start <= line.size(); start = end + 1) {
    end = std::min(line.find(delimiter_, start), line.size());
    fields_.emplace_back(line.data() + start, end - start);
  }
}

bool CsvRow::TakeQuoted(std::string_view& rest) {
  while (true) {
    const size_t quote = rest.find('"');
    text_ += rest.substr(0, quote);
    if (quote == std::string_view::npos) return false;
    rest.remove_prefix(quote + 1);
    if (!rest.starts_with('"')) break;
    text_ += '"';
    rest.remove_prefix(1);
  }
  rest.remove_prefix(LeadingSpaces(rest));
  return true;
}

CsvRow::State CsvRow::SplitQuoted(std::string_view rest, bool strict) {
  if (!in_quotes_) {
    text_.clear();
    ends_.clear();
  }
  for (bool more = true; more; rest.remove_prefix(more ? 1 : 0)) {
    const std::string_view field = rest;
    const size_t start = text_.size();
    bool quoted = std::exchange(in_quotes_, false);
    if (!quoted && rest.substr(LeadingSpaces(rest)).starts_with('"')) {
      rest.remove_prefix(LeadingSpaces(rest) + 1);
      quoted = true;
    }
    if (quoted) {
      const bool closed = TakeQuoted(rest);
      quoted = closed && (rest.empty() || rest[0] == delimiter_);
      in_quotes_ = strict && !closed;
      if (strict && !quoted) return closed ? State::kStrayQuote : State::kInQuotes;
    }
    if (!quoted) {
      const size_t end = std::min(field.find(delimiter_), field.size());
      text_.replace(start, std::string::npos, field.substr(0, end));
      rest = field.substr(end);
    }
    ends_.push_back(text_.size());
    more = !rest.empty();
  }
  fields_.clear();
  for (size_t start = 0; const size_t end : ends_) {
    fields_.emplace_back(text_.data() + start, end - start);
    start = end;
  }
  return State::kWhole;
}

}  // namespace tilebase
