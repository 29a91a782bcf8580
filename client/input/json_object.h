#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "client/input/field_roles.h"
#include "client/input/json_template.h"

namespace tilebase {

inline constexpr int kMaxJsonDepth = 100;

using KeyTest = absl::FunctionRef<bool(std::string_view key)>;

struct JsonMember {
  std::string key;
  std::string value;      // A string's content, or else its text.
  std::string_view text;  // All of it, as written.
};

// Of a well-formed object.
std::vector<JsonMember> MembersOf(std::string_view object);

// Picks the fields that have a role out of JSON objects, as text, and builds no document.
class JsonObjectParser {
 public:
  // What an object's keys say.
  struct Keys {
    std::array<int, kNoRole> strengths{};  // Of each role's claim; 0 if it has none.
    bool has_goal = false;                 // The key `goal` itself.
    bool marked = false;                   // `marks` holds for one of its own keys.
  };

  // Both outlive it. Without `roles`, it only shows `marks` the keys.
  JsonObjectParser(const FieldRoles* roles, KeyTest marks) : roles_(roles), marks_(marks) {}

  // Returns why `text` is no JSON object, or nothing if it is one. A control character and a
  // TextBuffer's padding follow `text`.
  std::string_view Parse(std::string_view text);
  const RoleTexts& texts() const { return texts_; }
  const Keys& keys() const { return keys_; }

  // Every field of a well-formed object, nested ones too.
  static std::vector<NamedField> Fields(std::string_view text);

 private:
  struct KnownKey {
    std::string path;
    bool is_own = false;
    FieldRoles::Claim claim;
    bool marked = false;
    bool is_goal = false;
  };

  const FieldRoles* roles_;
  KeyTest marks_;
  std::string fault_;
  std::array<std::string, kNoRole> values_;
  RoleTexts texts_;
  Keys keys_;
  std::vector<KnownKey> known_;
  JsonTemplate template_;
  Keys template_keys_;
  std::array<int, kNoRole> template_places_{};  // Among its strings and numbers, or -1.
};

}  // namespace tilebase
