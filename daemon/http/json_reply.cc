#include "daemon/http/json_reply.h"

#include <google/protobuf/util/time_util.h>

#include "core/program/json.h"

namespace tilebase {
namespace {

using google::protobuf::Duration;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// Protocol Buffers' own printer works out the schema anew for each message, which takes longer than
// all the rest of an HTTP lookup.
class Printer {
 public:
  void Print(const Message& message) {
    if (message.GetDescriptor() == Duration::descriptor()) {
      return Text(
          google::protobuf::util::TimeUtil::ToString(static_cast<const Duration&>(message)));
    }
    std::vector<const FieldDescriptor*> fields;
    message.GetReflection()->ListFields(message, &fields);
    json_.StartObject();
    for (const FieldDescriptor* field : fields) {
      Text(field->json_name());
      if (!field->is_repeated()) {
        PrintValue(message, field, -1);
        continue;
      }
      json_.StartArray();
      const int items = message.GetReflection()->FieldSize(message, field);
      for (int item = 0; item < items; ++item) PrintValue(message, field, item);
      json_.EndArray();
    }
    json_.EndObject();
  }

  void Print(const absl::Status& error) {
    json_.StartObject();
    for (const std::string& text : {std::string("code"), absl::StatusCodeToString(error.code()),
                                    std::string("message"), std::string(error.message())}) {
      Text(text);
    }
    json_.EndObject();
  }

  std::string Line() {
    text_.Put('\n');
    return {text_.GetString(), text_.GetSize()};
  }

 private:
  void Text(std::string_view text) { json_.String(text.data(), text.size()); }

  // `item` is -1 unless the field is repeated.
  void PrintValue(const Message& message, const FieldDescriptor* field, int item) {
    const google::protobuf::Reflection& fields = *message.GetReflection();
#define TILEBASE_GET(Type) \
  (item < 0 ? fields.Get##Type(message, field) : fields.GetRepeated##Type(message, field, item))
    switch (field->cpp_type()) {
      case FieldDescriptor::CPPTYPE_BOOL:
        return static_cast<void>(json_.Bool(TILEBASE_GET(Bool)));
      case FieldDescriptor::CPPTYPE_INT32:
        return static_cast<void>(json_.Int(TILEBASE_GET(Int32)));
      case FieldDescriptor::CPPTYPE_INT64:
        return Text(std::to_string(TILEBASE_GET(Int64)));
      case FieldDescriptor::CPPTYPE_ENUM:
        return Text(TILEBASE_GET(Enum)->name());
      case FieldDescriptor::CPPTYPE_STRING:
        return Text(TILEBASE_GET(String));
      default:
        return Print(TILEBASE_GET(Message));
    }
#undef TILEBASE_GET
  }

  JsonBuffer text_;
  JsonSaxWriter json_{text_};
};

std::string LineOf(const auto& value) {
  Printer printer;
  printer.Print(value);
  return printer.Line();
}

}  // namespace

std::string JsonOf(const Message& reply) { return LineOf(reply); }
std::string JsonOf(const absl::Status& error) { return LineOf(error); }

}  // namespace tilebase
