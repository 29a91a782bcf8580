#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "client/batch.h"
#include "client/output/fields.h"
#include "client/output/writer.h"
#include "core/base/text.h"
#include "core/program/json.h"

namespace tilebase {
namespace {

// Returns false if `text` is not UTF-8, and so has lost bytes.
bool AppendString(std::string_view text, TextBuffer& out) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c != '"' && c != '\\'; })) {
    ((out += '"') += text) += '"';
    return true;
  }
  const std::string valid = ValidUtf8(std::string(text));
  JsonBuffer buffer;
  JsonSaxWriter(buffer).String(valid.data(), valid.size());
  out += {buffer.GetString(), buffer.GetSize()};
  return valid == text;
}

// `"name":`
TextBuffer Key(std::string_view name) {
  TextBuffer key;
  AppendString(name, key);
  key += ':';
  return key;
}

// Each member is written with a comma after it, and the last comma becomes the closing bracket.
void Close(char bracket, TextBuffer& out) {
  out.back() == ',' ? static_cast<void>(out.back() = bracket) : static_cast<void>(out += bracket);
}

using KeyedField = std::pair<Field, TextBuffer>;

class JsonlWriter : public Writer {
 public:
  explicit JsonlWriter(OutputOptions options) : options_(std::move(options)) {
    for (const Field field : FieldsOf(options_))
      fields_.emplace_back(field, Key(options_.prefix + std::string(NameOf(field))));
  }

  bool wants_fields() const override { return true; }

  void Begin(const Schema& schema, TextBuffer& out) override {
    Writer::Begin(schema, out);
    keys_.clear();
    has_goal_column_ = false;
    std::set<std::string> used;
    for (std::string name : schema.columns) {
      has_goal_column_ |= EqualsIgnoringCase(name, NameOf(Field::kGoal));
      if (ValidUtf8(name) != name) RefuseBytes(name);
      // Two columns of one name would be one key.
      while (!used.insert(name).second) absl::StrAppend(&name, "_", keys_.size() + 1);
      keys_.push_back(Key(name));
    }
  }

  void Write(const StoredRecord& record, const AnswerView& answer, TextBuffer& out) override {
    const bool has_own_goal = AppendUsersFields(record, out);
    for (const auto& [field, key] : UpToLastPresent(fields_, answer, &KeyedField::first)) {
      if (field == Field::kGoal && has_own_goal) continue;
      const Value value = ValueOf(field, options_, schema(), record, answer, scratch_);
      if (value.kind == Value::kAbsent && field != Field::kDistance && field != Field::kMoves)
        continue;
      out.AppendPadded(key.view());
      AppendValue(field, value, answer, out);
      out += ',';
    }
    out.back() = '}';
    out += '\n';
  }

 private:
  void RefuseBytes(std::string_view text) {
    Refuse(Quote(text) +
           " is not UTF-8, which JSON must be; save the file as UTF-8, or give --output csv");
  }

  void AppendUsersText(std::string_view text, TextBuffer& out) {
    if (!AppendString(text, out)) RefuseBytes(text);
  }

  // Opens the object. Returns whether it has the user's `goal`.
  bool AppendUsersFields(const StoredRecord& record, TextBuffer& out) {
    if (schema().format == Format::kJsonl) {
      const std::string_view text = record.field(record.field_count() - 1);
      const JsonTraits json = record.json();
      if (json.is_object && !json.clashes) {
        out += Trim(text.substr(0, text.size() - 1));
        if (out.back() != '{') out += ',';
        return json.has_goal_key;
      }
      // What cannot take the answer's fields is kept whole beside them.
      out += R"({"record":)";
      json.is_object ? static_cast<void>(out += text) : AppendUsersText(text, out);
      out += ',';
      return false;
    }
    out += '{';
    for (size_t i = 0; i < record.field_count(); ++i) {
      out += i < keys_.size() ? keys_[i].view() : Key(absl::StrCat("field_", i + 1)).view();
      AppendUsersText(record.field(i), out);
      out += ',';
    }
    return has_goal_column_;
  }

  [[gnu::always_inline]] static void AppendValue(Field field, const Value& value,
                                                 const AnswerView& answer, TextBuffer& out) {
    switch (value.kind) {
      case Value::kAbsent:
        out += "null";
        return;
      case Value::kNumber:
        return out.AppendNumber(value.number);
      case Value::kDecimal:
        out += value.text;
        return;
      case Value::kText:
        if (IsUsersText(field)) return static_cast<void>(AppendString(value.text, out));
        out += '"';
        AppendPlainText(field, value, out);
        out += '"';
        return;
      case Value::kList:
        out += '[';
        for (const absl::string_view item : absl::StrSplit(ToAbsl(value.text), ',')) {
          if (value.number > 0) out += absl::StrCat("\"", item, "\",");
        }
        return Close(']', out);
      case Value::kNumbers:
        out += absl::StrCat("[", absl::StrReplaceAll(ToAbsl(value.text), {{"?", "null"}}), "]");
        return;
      case Value::kOptions:
        out += '[';
        for (const OptionView& option : answer.options) {
          (out += R"({"move":")") += option.move;
          out += option.proved ? R"(","distance":)" : R"(","distance":null,"lower_bound":)";
          out.AppendNumber(option.distance);
          out += "},";
        }
        return Close(']', out);
    }
  }

  const OutputOptions options_;
  std::vector<KeyedField> fields_;
  std::vector<TextBuffer> keys_;
  bool has_goal_column_ = false;
  std::string scratch_;
};

}  // namespace

std::unique_ptr<Writer> MakeJsonlWriter(const OutputOptions& options) {
  return std::make_unique<JsonlWriter>(options);
}

}  // namespace tilebase
