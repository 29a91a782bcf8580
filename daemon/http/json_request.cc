#include "daemon/http/json_request.h"

#include <google/protobuf/duration.pb.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/time/time.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "daemon/http/json_document.h"
#include "daemon/service/limits.h"
#include "tilebase/v1/solver.pb.h"

namespace tilebase {
namespace {

using google::protobuf::Duration;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using enum JsonValue::Type;

constexpr int kMaxDepth = 16;

// Writes a list as boards and moves may be typed. False if it holds what they cannot.
bool Spell(const JsonValue& value, std::string& text) {
  if (value.type() != kArray) {
    text += value.type() == kNull ? "null" : value.text();
    return value.type() == kNull || value.type() == kText;
  }
  text += '[';
  for (const JsonValue& item : value) {
    if (&item != value.begin().node) text += ',';
    if (!Spell(item, text)) return false;
  }
  text += ']';
  return true;
}

template <class Int>
std::optional<Int> WholeNumber(std::string_view text) {
  if (Int whole = 0; absl::SimpleAtoi(ToAbsl(text), &whole)) return whole;
  double real = 0;  // As in `30.0` and `1e3`.
  const bool fits = absl::SimpleAtod(ToAbsl(text), &real) && real == std::trunc(real) &&
                    std::abs(real) < static_cast<double>(std::numeric_limits<Int>::max());
  return fits ? std::optional(static_cast<Int>(real)) : std::nullopt;
}

// The items of a batch's lists that cannot stand on a line, by their place and their list.
using MultilineItems = std::map<int, std::map<const FieldDescriptor*, std::string>>;

absl::Status ReadObject(const JsonValue& object, Message& message);

// Sets one field of a message.
class FieldReader {
 public:
  FieldReader(Message& message, const FieldDescriptor* field, MultilineItems& multiline)
      : message_(message),
        fields_(*message.GetReflection()),
        field_(field),
        multiline_(multiline) {}

  absl::Status Read(const JsonValue& value) {
    switch (field_->cpp_type()) {
      case FieldDescriptor::CPPTYPE_BOOL: {
        const bool is_true = value.type() == kTrue || value.text() == "true";
        fields_.SetBool(&message_, field_, is_true);
        return Expect(is_true || value.type() == kFalse || value.text() == "false",
                      "true or false");
      }
      case FieldDescriptor::CPPTYPE_INT32: {
        const std::optional<int32_t> number = WholeNumber<int32_t>(value.text());
        fields_.SetInt32(&message_, field_, number.value_or(0));
        return Expect(number.has_value(), "a whole number of up to 9 digits");
      }
      case FieldDescriptor::CPPTYPE_INT64: {
        const std::optional<int64_t> number = WholeNumber<int64_t>(value.text());
        fields_.SetInt64(&message_, field_, number.value_or(0));
        return Expect(number.has_value(), "a whole number of up to 18 digits");
      }
      case FieldDescriptor::CPPTYPE_ENUM:
        return ReadChoice(value.text());
      case FieldDescriptor::CPPTYPE_STRING:
        return ReadText(value);
      default:
        return field_->is_repeated() ? ReadObjects(value) : ReadDuration(value.text());
    }
  }

 private:
  absl::Status Expect(bool holds, std::string_view wanted) const {
    return holds ? absl::OkStatus()
                 : absl::InvalidArgumentError(
                       absl::StrCat(field_->json_name(), " takes ", ToAbsl(wanted)));
  }

  // `NOTATION_TILE`, `tile` or its number.
  absl::Status ReadChoice(std::string_view text) {
    std::string choices = "one of:";
    for (int i = 0; i < field_->enum_type()->value_count(); ++i) {
      const google::protobuf::EnumValueDescriptor* choice = field_->enum_type()->value(i);
      const std::string_view name = choice->name();
      const std::string word =
          absl::StrReplaceAll(ToAbsl(name.substr(name.find('_') + 1)), {{"_", "-"}});
      if (text == name || EqualsIgnoringCase(text, word) ||
          WholeNumber<int>(text) == choice->number()) {
        fields_.SetEnum(&message_, field_, choice);
        return absl::OkStatus();
      }
      if (i > 0) choices += " " + absl::AsciiStrToLower(word);
    }
    return Expect(false, choices);
  }

  absl::Status ReadText(const JsonValue& value) {
    const std::string_view name = field_->name();
    const bool is_lines = name != "goal" && message_.GetDescriptor()->FindFieldByName("boards");
    const bool takes_list =
        name.starts_with("board") || name.starts_with("goal") || name.ends_with("moves");
    std::string text;
    if (value.type() == kArray && takes_list && is_lines) {
      for (int index = 0; const JsonValue& item : value) {
        const size_t start = text.size();
        RETURN_IF_ERROR(
            Expect(item.type() == kNull || Spell(item, text), "a list of texts or of lists"));
        if (text.find('\n', start) != std::string::npos) {
          RETURN_IF_ERROR(
              Expect(ValidUtf8(text.substr(start)) == text.substr(start), "text in UTF-8"));
          multiline_[index][field_] = text.substr(start);
          text.resize(start);
        }
        text += '\n';
        ++index;
      }
    } else {
      RETURN_IF_ERROR(Expect((takes_list || value.type() == kText) && Spell(value, text),
                             takes_list ? "text or a list" : "text"));
    }
    RETURN_IF_ERROR(Expect(ValidUtf8(text) == text, "text in UTF-8"));
    fields_.SetString(&message_, field_, std::move(text));
    return absl::OkStatus();
  }

  absl::Status ReadDuration(std::string_view text) {
    absl::Duration duration;
    RETURN_IF_ERROR(Expect(absl::ParseDuration(ToAbsl(text), &duration),
                           R"(a time with its unit, such as "500ms" or "2s")"));
    auto& set = static_cast<Duration&>(*fields_.MutableMessage(&message_, field_));
    const timespec parts = absl::ToTimespec(duration);
    set.set_seconds(parts.tv_sec);
    set.set_nanos(static_cast<int32_t>(parts.tv_nsec));
    return absl::OkStatus();
  }

  absl::Status ReadObjects(const JsonValue& value) {
    RETURN_IF_ERROR(Expect(value.type() == kArray, "a list of objects"));
    for (size_t count = 0; const JsonValue& item : value) {
      RETURN_IF_ERROR(Expect(item.type() == kObject && ++count <= kMaxBatchBoards,
                             "a list of objects, no more than a batch has boards"));
      RETURN_IF_ERROR(ReadObject(item, *fields_.AddMessage(&message_, field_)));
    }
    return absl::OkStatus();
  }

  Message& message_;
  const google::protobuf::Reflection& fields_;
  const FieldDescriptor* field_;
  MultilineItems& multiline_;
};

absl::StatusOr<const FieldDescriptor*> FindField(const Message& message, std::string_view key) {
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  for (int i = 0; i < type.field_count(); ++i) {
    if (key == type.field(i)->json_name() || key == type.field(i)->name()) return type.field(i);
  }
  std::string known = type.field_count() == 0 ? " none" : "";
  for (int i = 0; i < type.field_count(); ++i)
    absl::StrAppend(&known, i == 0 ? " " : ", ", type.field(i)->json_name());
  return absl::InvalidArgumentError("there is no field " + Quote(key) + "; this takes" + known);
}

// An entry of `multiline` stands in for all of its board's lines, so it takes the others too.
void AddMultiline(const MultilineItems& items, Message& batch) {
  const google::protobuf::Reflection& fields = *batch.GetReflection();
  const google::protobuf::Descriptor& type = *batch.GetDescriptor();
  const std::array lists = {
      type.FindFieldByName("boards"), type.FindFieldByName("goals"),
      type.FindFieldByName(type.FindFieldByName("moves") != nullptr ? "moves" : "known_moves")};
  std::array<std::string, 3> texts;
  std::ranges::transform(lists, texts.begin(),
                         [&](auto* list) { return fields.GetString(batch, list); });
  std::array<std::string_view, 3> rest = {texts[0], texts[1], texts[2]};
  for (int next = 0; const auto& [place, whole] : items) {
    std::array<std::string, 3> lines;
    for (; next <= place; ++next) std::ranges::transform(rest, lines.begin(), TakeLine);
    for (const auto& [list, text] : whole)
      lines[std::ranges::find(lists, list) - lists.begin()] = text;
    auto& entry = static_cast<v1::MultilineTexts&>(
        *fields.AddMessage(&batch, type.FindFieldByName("multiline")));
    entry.set_place(place);
    entry.set_board(lines[0]);
    entry.set_goal(lines[1]);
    entry.set_moves(lines[2]);
  }
}

absl::Status ReadObject(const JsonValue& object, Message& message) {
  MultilineItems multiline;
  for (auto child = object.begin(); child != object.end(); ++child) {
    const std::string_view key = (*child).text();
    ++child;
    const JsonValue& value = *child;
    ASSIGN_OR_RETURN(const FieldDescriptor* field, FindField(message, key));
    if (value.type() != kNull) RETURN_IF_ERROR(FieldReader(message, field, multiline).Read(value));
  }
  if (!multiline.empty()) AddMultiline(multiline, message);
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadJsonRequest(std::string& json, Message& request) {
  if (Trim(json).empty()) return absl::OkStatus();
  if (json.find('\0') != std::string::npos)
    return absl::InvalidArgumentError("bad JSON: send it as UTF-8");
  // Some editors and shells put a byte-order mark first.
  if (json.starts_with("\xEF\xBB\xBF")) json.replace(0, 3, "   ");
  ASSIGN_OR_RETURN(const JsonDocument document, ParseJson(json, kMaxDepth));
  if (document.front().type() != kObject)
    return absl::InvalidArgumentError(R"(bad JSON: send an object, such as {"board":"123405786"})");
  return ReadObject(document.front(), request);
}

}  // namespace tilebase
