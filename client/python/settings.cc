#include "client/python/settings.h"

#include <google/protobuf/util/time_util.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "client/python/watch.h"
#include "core/puzzle/board_text.h"
#include "proto/notation.h"

namespace tilebase::python {

namespace py = pybind11;

void SetFields(const py::dict& values, google::protobuf::Message& message) {
  using google::protobuf::FieldDescriptor;
  const google::protobuf::Reflection& fields = *message.GetReflection();
  for (const auto& [key, value] : values) {
    const auto name = key.cast<std::string>();
    const FieldDescriptor* const field = message.GetDescriptor()->FindFieldByName(name);
    if (field == nullptr) throw py::type_error("there is no option " + name);
    if (value.is_none()) continue;
    try {
      switch (field->cpp_type()) {
        case FieldDescriptor::CPPTYPE_BOOL:
          fields.SetBool(&message, field, value.cast<bool>());
          break;
        case FieldDescriptor::CPPTYPE_INT32:
          fields.SetInt32(&message, field, value.cast<int32_t>());
          break;
        case FieldDescriptor::CPPTYPE_INT64:
          fields.SetInt64(&message, field, value.cast<int64_t>());
          break;
        case FieldDescriptor::CPPTYPE_STRING:
          fields.SetString(&message, field, value.cast<std::string>());
          break;
        case FieldDescriptor::CPPTYPE_ENUM:
          fields.SetEnumValue(&message, field,
                              name == "metric"
                                  ? static_cast<int>(ToApi(MetricNamed(value.cast<std::string>())))
                                  : ToApi(NotationNamed(value.cast<std::string>())));
          break;
        default:
          const double seconds = value.cast<double>();
          fields.MutableMessage(&message, field)
              ->CopyFrom(google::protobuf::util::TimeUtil::MicrosecondsToDuration(
                  static_cast<int64_t>(seconds > 0 ? std::min(seconds, 1e9) * 1e6 : 0)));
      }
    } catch (const py::cast_error&) {
      throw py::type_error(name + " cannot be " + py::repr(value).cast<std::string>());
    }
  }
}

Notation NotationNamed(const std::string& name) {
  v1::Notation notation = v1::NOTATION_UNSPECIFIED;
  v1::Notation_Parse("NOTATION_" + absl::StrReplaceAll(absl::AsciiStrToUpper(name), {{"-", "_"}}),
                     &notation);
  if (notation == v1::NOTATION_UNSPECIFIED)
    throw py::value_error("moves must be 'blank', 'tile', 'numbers', 'blank-runs' or 'tile-runs'");
  return FromApi(notation);
}

Metric MetricNamed(const std::string& name) {
  if (name != "single" && name != "multi")
    throw py::value_error("metric must be 'single' or 'multi'");
  return name == "multi" ? Metric::kMulti : Metric::kSingle;
}

std::optional<Puzzle> SizeNamed(const std::string& name) {
  if (name.empty()) return std::nullopt;
  const absl::StatusOr<Puzzle> size = ParsePuzzle(name);
  Watch::Raise(size.status());
  return *size;
}

Settings::Settings(const std::string& operation, const py::dict& options) {
  const auto read = [&](auto& batch) {
    SetFields(options, batch);
    output.stats = batch.stats();
    output.notation = FromApi(batch.notation());
    output.metric = FromApi(batch.metric());
    output.size = SizeNamed(batch.size());
  };
  if (operation == "solve") {
    output.steps = options.attr("pop")("steps", false).cast<bool>();
    read(*request.mutable_solve());
    output.count = request.solve().count();
    output.all = request.solve().all();
  } else if (operation == "hint") {
    output.command = Command::kHint;
    read(*request.mutable_hint());
  } else {
    output.command = Command::kCheck;
    read(*request.mutable_check());
    request.mutable_check()->set_credit(output.credit = true);
    output.steps = request.check().steps();
  }
  for (const Field field : FieldsOf(output)) {
    PyObject* const name = PyUnicode_InternFromString(std::string(NameOf(field)).c_str());
    fields.emplace_back(field, py::reinterpret_steal<py::str>(name));
  }
  if (output.notation != Notation::kBlank) shared["notation"] = options["notation"];
  if (output.metric != Metric::kSingle) shared["metric"] = options["metric"];
}

}  // namespace tilebase::python
