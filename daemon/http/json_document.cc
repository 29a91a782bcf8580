#include "daemon/http/json_document.h"

#include <rapidjson/error/en.h>

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/program/json.h"

namespace tilebase {

// NOLINTBEGIN(readability-identifier-naming): RapidJSON names the events.
class JsonDocumentBuilder
    : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonDocumentBuilder> {
 public:
  using enum JsonValue::Type;

  explicit JsonDocumentBuilder(size_t max_depth) : max_depth_(max_depth) {}

  bool is_too_deep() const { return open_nodes_.size() > max_depth_; }
  JsonDocument TakeDocument() { return std::move(nodes_); }

  bool Null() { return AddNode(kNull); }
  bool Bool(bool value) { return AddNode(value ? kTrue : kFalse); }
  // The base class forwards keys and numbers here.
  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    return AddNode(kText, text, size);
  }
  bool StartArray() { return OpenNode(kArray); }
  bool StartObject() { return OpenNode(kObject); }
  bool EndArray(rapidjson::SizeType /*item_count*/) { return CloseNode(); }
  bool EndObject(rapidjson::SizeType /*member_count*/) { return CloseNode(); }

 private:
  bool AddNode(JsonValue::Type type, const char* text = "", uint32_t size = 0) {
    JsonValue& node = nodes_.emplace_back();
    node.text_ = text;
    node.size_ = size;
    node.type_ = type;
    return true;
  }

  bool OpenNode(JsonValue::Type type) {
    open_nodes_.push_back(nodes_.size());
    return AddNode(type) && !is_too_deep();
  }

  bool CloseNode() {
    nodes_[open_nodes_.back()].size_ = nodes_.size() - open_nodes_.back() - 1;
    open_nodes_.pop_back();
    return true;
  }

  size_t max_depth_;
  JsonDocument nodes_;
  std::vector<size_t> open_nodes_;  // Indexes of the enclosing arrays and objects.
};
// NOLINTEND(readability-identifier-naming)

absl::StatusOr<JsonDocument> ParseJson(std::string& json, size_t max_depth) {
  constexpr unsigned kFlags = rapidjson::kParseInsituFlag | rapidjson::kParseTrailingCommasFlag |
                              rapidjson::kParseNumbersAsStringsFlag;
  rapidjson::InsituStringStream stream(json.data());
  JsonDocumentBuilder builder(max_depth);
  const rapidjson::ParseResult result = JsonSaxReader().Parse<kFlags>(stream, builder);
  if (builder.is_too_deep()) {
    return absl::InvalidArgumentError(
        absl::StrCat("bad JSON: it is nested deeper than the limit of ", max_depth));
  }
  if (result.IsError()) {
    return absl::InvalidArgumentError(absl::StrCat("bad JSON at byte ", result.Offset() + 1, ": ",
                                                   rapidjson::GetParseError_En(result.Code())));
  }
  return builder.TakeDocument();
}

}  // namespace tilebase
