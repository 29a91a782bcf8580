#include "client/input/json_object.h"

#include <rapidjson/error/en.h>

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "client/input/json_mask.h"
#include "core/base/text.h"
#include "core/program/json.h"

namespace tilebase {
namespace {

// Where one field's value goes, as text: a list has brackets and commas, and no quotes.
struct Slot {
  std::string* text = nullptr;
  // If given: its place among the object's strings and numbers; -1 if it is null; else kNotOne.
  int* place = nullptr;
};
constexpr int kNotOne = -2;

// Asks `choose(path, is_own)` for the slot of each key that is not within a list.
// NOLINTBEGIN(readability-identifier-naming): RapidJSON names the events.
class Walker : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Walker> {
 public:
  using Choose = absl::FunctionRef<Slot(std::string_view path, bool is_own)>;

  // Returns the fault, if there is one.
  static std::string Walk(std::string_view text, Choose choose) {
    constexpr unsigned kFlags = rapidjson::kParseInsituFlag | rapidjson::kParseNanAndInfFlag |
                                rapidjson::kParseNumbersAsStringsFlag;
    thread_local std::string copy;
    MaskUnsupportedJson(copy.assign(text));
    rapidjson::InsituStringStream stream(copy.data());
    Walker walker(choose, text, copy.data());
    const rapidjson::ParseResult result = JsonSaxReader().Parse<kFlags>(stream, walker);
    if (!result.IsError()) return "";
    if (walker.depth_ > kMaxJsonDepth)
      return absl::StrCat("the JSON is nested deeper than the limit of ", kMaxJsonDepth);
    return absl::StrCat("bad JSON at column ", result.Offset() + 1, ": ",
                        rapidjson::GetParseError_En(result.Code()));
  }

  bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    constexpr size_t kLongestPath = 1000;
    if (lists_ > 0) return true;
    path_.resize(path_starts_[depth_]);
    path_.append(text, depth_ == 1 ? size : std::min<size_t>(size, kLongestPath));
    slot_ = depth_ == 1 || path_.size() <= kLongestPath ? choose_(path_, depth_ == 1) : Slot();
    if (slot_.text != nullptr) slot_.text->clear();
    if (slot_.place != nullptr) *slot_.place = -1;
    return true;
  }

  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    return Add({text, size}, scalars_++);
  }
  // NaN and Infinity are words, and so no number of a template's.
  bool RawNumber(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    // Masking may have changed its digits, and blanked its leading ones.
    const size_t offset = text - masked_;
    const size_t start = original_.find_last_not_of("-0123456789", offset - 1) + 1;
    return Add(original_.substr(start, offset + size - start),
               absl::ascii_isdigit(text[size - 1]) ? scalars_++ : kNotOne);
  }
  bool Bool(bool value) { return Add(value ? "true" : "false"); }
  bool Null() { return lists_ == 0 || Add("null"); }

  bool StartObject() {
    if (++depth_ > kMaxJsonDepth) return false;
    if (lists_ == 0 && depth_ > 1) path_ += '.';
    path_starts_[depth_] = path_.size();
    return Add("(object)");
  }
  bool EndObject(rapidjson::SizeType /*members*/) { return --depth_ >= 0; }
  bool StartArray() { return Add("[") && ++lists_ > 0 && ++depth_ <= kMaxJsonDepth; }
  bool EndArray(rapidjson::SizeType /*items*/) {
    if (slot_.text != nullptr) *slot_.text += ']';
    --lists_;
    --depth_;
    return true;
  }

 private:
  Walker(Choose choose, std::string_view original, const char* masked)
      : choose_(choose), original_(original), masked_(masked) {}

  bool Add(std::string_view value, int place = kNotOne) {
    if (slot_.text == nullptr) return true;
    if (lists_ > 0 && slot_.text->back() != '[') *slot_.text += ',';
    *slot_.text += lists_ > 0 && value.empty() ? " " : value;
    if (slot_.place != nullptr) *slot_.place = lists_ > 0 ? kNotOne : place;
    return true;
  }

  Choose choose_;
  std::string_view original_;
  const char* masked_;  // The copy of `original_` that is being parsed.
  Slot slot_;
  std::string path_;
  std::array<size_t, kMaxJsonDepth + 1> path_starts_;  // By depth.
  int depth_ = 0;
  int lists_ = 0;
  int scalars_ = 0;
};

// Keeps the content of the last string or number that is parsed.
struct ScalarCapture : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, ScalarCapture> {
  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    content.assign(text, size);
    return true;
  }

  std::string content;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace

std::vector<JsonMember> MembersOf(std::string_view object) {
  std::string masked(object);
  MaskUnsupportedJson(masked);
  std::string_view rest = Trim(object).substr(1);
  const char* end = nullptr;
  // Takes a key or a value, and the mark after it.
  const auto take = [&] {
    rapidjson::MemoryStream stream(masked.data() + (rest.data() - object.data()), rest.size());
    ScalarCapture capture;
    JsonSaxReader()
        .Parse<rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseNanAndInfFlag |
               rapidjson::kParseNumbersAsStringsFlag>(stream, capture);
    end = rest.data() + stream.Tell();
    const std::string_view written = Trim({rest.data(), end});
    std::string text = written.starts_with('"') ? std::move(capture.content) : std::string(written);
    rest = Trim(rest.substr(stream.Tell()));
    rest.remove_prefix(rest.empty() ? 0 : 1);
    return text;
  };
  std::vector<JsonMember> members;
  while (Trim(rest).starts_with('"')) {
    const char* const start = rest.data();
    members.push_back({take(), take(), {start, end}});
  }
  return members;
}

std::string_view JsonObjectParser::Parse(std::string_view text) {
  if (template_.Matches(text)) {
    for (size_t role = 0; role < texts_.size(); ++role) {
      texts_[role] = template_places_[role] < 0 ? "" : template_.value(template_places_[role]);
    }
    keys_ = template_keys_;
    return {};
  }
  if (!text.starts_with('{')) return "the line is not a JSON object";
  keys_ = {};
  for (std::string& value : values_) value.clear();
  std::array<int, kNoRole> places;
  places.fill(-1);
  size_t keys = 0;
  fault_ = Walker::Walk(text, [&](std::string_view path, bool is_own) -> Slot {
    // Most objects have the keys of the one before.
    if (known_.size() <= keys) known_.emplace_back();
    KnownKey& known = known_[keys++];
    if (known.path != path || known.is_own != is_own) {
      known = {std::string(path), is_own,
               roles_ != nullptr ? roles_->ClaimOf(path) : FieldRoles::Claim(),
               is_own && marks_(path), is_own && EqualsIgnoringCase(path, "goal")};
    }
    keys_.marked |= known.marked;
    keys_.has_goal |= known.is_goal;
    const auto [role, strength] = known.claim;
    if (role == kNoRole || strength < keys_.strengths[role]) return {};
    keys_.strengths[role] = strength;
    return {&values_[role], &places[role]};
  });
  std::ranges::copy(values_, texts_.begin());
  if (fault_.empty() && std::ranges::min(places) != kNotOne && template_.Learn(text)) {
    template_keys_ = keys_;
    template_places_ = places;
  }
  return fault_;
}

std::vector<NamedField> JsonObjectParser::Fields(std::string_view text) {
  std::vector<NamedField> fields;
  const std::string fault = Walker::Walk(text, [&](std::string_view path, bool /*is_own*/) {
    return Slot{&fields.emplace_back(NamedField{std::string(path)}).value};
  });
  if (!fault.empty()) fields.clear();
  return fields;
}

}  // namespace tilebase
