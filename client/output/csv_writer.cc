#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "client/output/fields.h"
#include "client/output/writer.h"
#include "core/base/text.h"

namespace tilebase {
namespace {

// Whether a spreadsheet would run `text`. A signed number, with either decimal sign, is safe.
bool IsFormula(std::string_view text) {
  if (text.empty() || text[0] > '@' || absl::ascii_isdigit(text[0])) return false;
  if (text[0] == '\t' || text[0] == '\r') return true;
  text = Trim(text);
  if (text.empty() || std::string_view("=+-@").find(text[0]) == std::string_view::npos)
    return false;
  std::string number(text);
  std::erase_if(number, [](char c) { return c == ',' || c == '.' || c == '%'; });
  double ignored = 0;
  return text != "-" && (number.size() < 2 || !absl::ascii_isdigit(number[1]) ||
                         !absl::SimpleAtod(number, &ignored));
}

class CsvWriter : public Writer {
 public:
  CsvWriter(OutputOptions options, std::optional<char> delimiter)
      : options_(std::move(options)), delimiter_(delimiter) {}

  bool wants_fields() const override { return true; }

  void Begin(const Schema& schema, TextBuffer& out) override {
    Writer::Begin(schema, out);
    if (!delimiter_) delimiter_ = schema.delimiter;
    if (schema.columns == columns_) return;
    if (!columns_.empty()) {
      return Refuse(
          "its columns are not those of the input before it; give --output jsonl, or read it in a "
          "run of its own");
    }
    columns_ = schema.columns;
    fields_ = FieldsOf(options_);
    const auto is_goal = [](const std::string& column) {
      return EqualsIgnoringCase(column, NameOf(Field::kGoal));
    };
    if (std::ranges::any_of(columns_, is_goal)) std::erase(fields_, Field::kGoal);
    for (const std::string& column : columns_) AppendField(column, out);
    for (const Field field : fields_)
      AppendField(options_.prefix + std::string(NameOf(field)), out);
    out.back() = '\n';
  }

  void Write(const StoredRecord& record, const AnswerView& answer, TextBuffer& out) override {
    const char delimiter = *delimiter_;
    const size_t own_fields = record.field_count();
    for (size_t i = 0; i < columns_.size(); ++i) {
      i < own_fields ? AppendPaddedField(record.field(i), out)
                     : static_cast<void>(out += delimiter);
    }
    const std::span<const Field> present = UpToLastPresent(fields_, answer);
    const size_t absent = fields_.size() - present.size();
    for (const Field field : present) {
      const Value value = ValueOf(field, options_, schema(), record, answer, scratch_);
      if (value.kind == Value::kList || value.kind == Value::kNumbers ||
          (value.kind == Value::kText && IsUsersText(field))) {
        AppendField(value.text, out);
        continue;
      }
      if (value.kind == Value::kText || value.kind == Value::kDecimal)
        AppendPlainText(field, value, out);
      if (value.kind == Value::kNumber) out.AppendNumber(value.number);
      if (value.kind == Value::kOptions) AppendOptions(answer, out);
      out += delimiter;
    }
    out.EndAt(std::fill_n(out.Room(absent), absent, delimiter));
    // Fields beyond the header go last, where they shift no column.
    for (size_t i = columns_.size(); i < own_fields; ++i) AppendPaddedField(record.field(i), out);
    out.back() = '\n';
  }

  std::string Remark() const override {
    if (guarded_ == 0) return "";
    return absl::StrCat(
        "put ' before ", guarded_, guarded_ == 1 ? " field" : " fields",
        " that a spreadsheet would run; --no-formula-guard leaves them as they are");
  }

 private:
  // A spreadsheet may split at any delimiter, whichever one the file uses.
  bool NeedsQuotes(std::string_view padded) const {
    for (size_t at = 0; at < padded.size(); at += sizeof(Bytes16)) {
      const Bytes16 c = LoadBytes16(padded.data() + at);
      const uint32_t marks = BitsOf((c == '"') | (c == '\n') | (c == '\r') | (c == ',') |
                                    (c == ';') | (c == '\t') | (c == *delimiter_));
      if (marks != 0 && at + std::countr_zero(marks) < padded.size()) return true;
    }
    return padded.starts_with(' ') || padded.ends_with(' ');
  }

  void AppendField(std::string_view text, TextBuffer& out) {
    padded_.clear();
    AppendPaddedField((padded_ += text).view(), out);
  }

  void AppendPaddedField(std::string_view text, TextBuffer& out) {
    const bool quoted = NeedsQuotes(text);
    if (quoted) out += '"';
    if (IsFormula(text) && options_.guards_formulas) {
      out += '\'';
      ++guarded_;
    }
    for (size_t quote = 0; quoted && (quote = text.find('"')) != std::string_view::npos;) {
      (out += text.substr(0, quote + 1)) += '"';
      text.remove_prefix(quote + 1);
    }
    out.AppendPadded(text);
    if (quoted) out += '"';
    out += *delimiter_;
  }

  const OutputOptions options_;
  std::optional<char> delimiter_;
  uint64_t guarded_ = 0;
  TextBuffer padded_;
  std::vector<std::string> columns_;
  std::vector<Field> fields_;
  std::string scratch_;
};

}  // namespace

std::unique_ptr<Writer> MakeCsvWriter(const OutputOptions& options, std::optional<char> delimiter) {
  return std::make_unique<CsvWriter>(options, delimiter);
}

}  // namespace tilebase
