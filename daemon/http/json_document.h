#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

// A parsed JSON body. RapidJSON's own DOM does not compile with current compilers in the version
// that Debian 12 has, so this stores the events of its SAX reader.

namespace tilebase {

// A node of a JsonDocument. Its descendants follow it in memory, so it is only used by reference.
class JsonValue {
 public:
  // kText is a string or a number: `7` and `"7"` are the same to every field.
  enum class Type : uint8_t { kNull, kFalse, kTrue, kText, kArray, kObject };

  struct Iterator {
    const JsonValue& operator*() const { return *node; }
    void operator++() { node = node->end().node; }
    bool operator==(const Iterator&) const = default;

    const JsonValue* node;
  };

  Type type() const { return type_; }
  // Empty unless the type is kText.
  std::string_view text() const { return {text_, type_ == Type::kText ? size_ : 0}; }

  // The items of an array, or the keys and values of an object in alternation.
  Iterator begin() const { return {this + 1}; }
  Iterator end() const { return {this + 1 + (type_ == Type::kText ? 0 : size_)}; }

 private:
  friend class JsonDocumentBuilder;

  const char* text_ = "";
  uint32_t size_ = 0;  // The length of `text_`, or the number of descendants.
  Type type_ = Type::kNull;
};

// The nodes in preorder; the first is the root.
using JsonDocument = std::vector<JsonValue>;

// Parses `json` in place, so it must outlive the result. InvalidArgument if it is malformed, or
// nested deeper than `max_depth`.
absl::StatusOr<JsonDocument> ParseJson(std::string& json, size_t max_depth);

}  // namespace tilebase
