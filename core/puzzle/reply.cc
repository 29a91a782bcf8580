#include "core/puzzle/reply.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "core/base/text.h"

namespace tilebase {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

size_t FindLast(std::string_view text, std::string_view word) {
  const auto* const found =
      std::find_end(text.begin(), text.end(), word.begin(), word.end(),
                    [](char c, char wanted) { return absl::ascii_tolower(c) == wanted; });
  return found == text.end() ? kNowhere : found - text.begin();
}

std::string_view SkipAny(std::string_view text, std::string_view marks) {
  return text.substr(std::min(text.find_first_not_of(marks), text.size()));
}

// Up to and with the bracket that closes the first one.
std::string_view Bracketed(std::string_view text, char open, char close) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    depth += static_cast<int>(text[at] == open) - static_cast<int>(text[at] == close);
    if (depth == 0) return text.substr(0, at + 1);
  }
  return text;
}

// Narrows `text` to what is marked as the answer. Returns whether something is.
bool NarrowToMarked(std::string_view& text) {
  const auto keep_after = [&](std::string_view tag) {
    const size_t at = FindLast(text, tag);
    if (at != kNowhere) text.remove_prefix(at + tag.size());
    return at != kNowhere;
  };
  const auto keep_before = [&](std::string_view tag) {
    text = text.substr(0, FindLast(text, tag));
  };
  keep_after("</think>");
  keep_after("</thinking>");
  keep_before("<think>");
  keep_before("<thinking>");
  const bool is_tagged = keep_after("<answer>");
  if (is_tagged) keep_before("</answer>");
  const size_t box = text.rfind("\\boxed{");
  if (box != kNowhere) text = Bracketed(text.substr(text.find('{', box)), '{', '}');
  return is_tagged || box != kNowhere;
}

std::string_view BeforeRemark(std::string_view line) {
  return line.substr(0, std::min({line.find(". "), line.find(" ("), line.find(", which")}));
}

// It may be a length as well as a tile.
bool IsLoneNumber(std::string_view text) {
  text = SkipAny(text, " \t\r\n*");
  return IsDigits(text.substr(0, text.find_last_not_of(".,*} \t\r\n") + 1));
}

bool IsFence(std::string_view line) {
  line = Trim(line);
  return line.starts_with("```") && line.find('`', line.find_first_not_of('`')) == kNowhere;
}

// Looks for an answer among prose.
class AnswerFinder {
 public:
  AnswerFinder(std::string_view text, Puzzle puzzle) : text_(text), puzzle_(puzzle) {}

  // What is called the answer comes first; of the rest, whatever stands last.
  std::optional<WrittenAnswer> Find() && {
    FindLabelled("answer", /*takes_number=*/true);
    if (best_) return std::move(best_);
    for (const std::string_view label : {"moves", "solution", "sequence", "path", "actions"})
      FindLabelled(label, /*takes_number=*/false);
    FindLists();
    FindBlocks();
    if (!best_) FindLineEnd();
    if (!best_) FindOpening();
    FindClaim();
    return std::move(best_);
  }

 private:
  void Keep(const char* place, WrittenAnswer answer) {
    if (best_ && place <= place_) return;
    best_ = std::move(answer);
    place_ = place;
  }

  // Returns whether it is an answer.
  bool Offer(std::string_view part) {
    std::optional<WrittenAnswer> answer = ReadWholeAnswer(part, puzzle_);
    if (!answer || (!answer->claims_unsolvable && answer->written.size() == 0)) return false;
    Keep(part.end(), *std::move(answer));
    return true;
  }

  // The lines at the start of `text` that could be part of an answer, up to a fence.
  std::string_view FirstBlock(std::string_view text) const {
    std::string_view rest = text;
    const char* end = text.begin();
    while (!rest.empty()) {
      const std::string_view line = TakeLine(rest);
      const std::optional<ListItem> item = ListItemOf(line);
      if (IsFence(line) || !(HasOnlyCells(item ? item->text : line) ||
                             (!item && ReadMoves(line, puzzle_).fault.empty())))
        break;
      end = line.end();
    }
    return {text.begin(), end};
  }

  // As in `The answer is: R, D`, `moves = [5, 6]` and `"moves": "RD"`. A lone number after a word
  // such as `moves` is their count.
  void FindLabelled(std::string_view label, bool takes_number) {
    constexpr int kMostTries = 8;
    size_t at = text_.size();
    for (int tries = 0; tries < kMostTries; ++tries) {
      if ((at = FindLast(text_.substr(0, at), label)) == kNowhere) return;
      std::string_view rest = SkipAny(text_.substr(at + label.size()), " \"'*");
      const bool has_verb = rest.starts_with("is") || rest.starts_with("are");
      if (has_verb) rest = SkipAny(rest.substr(rest[0] == 'i' ? 2 : 3), " *");
      const bool has_mark = rest.starts_with(':') || rest.starts_with('=');
      if ((!has_verb && !has_mark && !rest.starts_with('\n')) || ListsChoices(at)) continue;
      rest = SkipAny(rest.substr(has_mark ? 1 : 0), " \t\r\n*");
      if (std::string_view after = rest; IsFence(TakeLine(after))) rest = after;
      // An earlier answer was taken back, so it never stands in for the last.
      if (OfferStartOf(rest, takes_number) || (takes_number && has_mark)) return;
    }
  }

  // As in `Possible moves: R, D`.
  bool ListsChoices(size_t label) const {
    const std::string before = absl::AsciiStrToLower(
        ToAbsl(Trim(text_.substr(0, label).substr(label - std::min<size_t>(label, 12)))));
    return std::ranges::any_of(std::array{"possible", "legal", "valid", "available"},
                               [&](const char* word) { return before.ends_with(word); }) &&
           (EqualsIgnoringCase(text_.substr(label, 5), "moves") ||
            EqualsIgnoringCase(text_.substr(label, 7), "actions"));
  }

  bool OfferStartOf(std::string_view text, bool takes_number) {
    if (text.starts_with('[')) return Offer(Bracketed(text, '[', ']')) || Offer(FirstBlock(text));
    std::string_view rest = text;
    if (std::optional<WrittenMoves> list = TakeNumberedList(rest, puzzle_)) {
      if (!list->fault.empty() || list->size() == 0) return Offer(FirstBlock(text));
      Keep(text.end() - rest.size(), {.written = *std::move(list)});
      return true;
    }
    const std::string_view block = FirstBlock(text);
    const std::string_view line = TakeLine(rest);
    const std::string_view quoted = line.substr(0, line.starts_with('"') ? line.find('"', 1) : 0);
    const std::string_view sentence = BeforeRemark(line);
    if (!takes_number && IsLoneNumber(sentence)) return false;
    return Offer(block) || Offer(block.substr(0, block.find("\n\n"))) || Offer(line) ||
           Offer(quoted) || Offer(sentence);
  }

  void FindLists() {
    for (std::string_view rest = text_; !rest.empty();) {
      std::string_view after = rest;
      const std::string_view line = TakeLine(after);
      const std::optional<ListItem> item = ListItemOf(line);
      std::optional<WrittenMoves> list = item ? TakeNumberedList(rest, puzzle_) : std::nullopt;
      if (!list) {
        rest = after;
      } else if (list->fault.empty() && list->size() > 0) {
        Keep(rest.empty() ? text_.end() : rest.begin(), {.written = *std::move(list)});
      }
    }
  }

  // Lines of their own, if something sets them apart: a fence, a colon before them, bold type, or
  // the reply's end.
  void FindBlocks() {
    std::string_view before;
    for (std::string_view rest = text_; !(rest = Trim(rest)).empty();
         before = Trim(TakeLine(rest))) {
      const std::string_view block = FirstBlock(rest);
      rest.remove_prefix(block.size());
      rest = Trim(rest);
      const bool is_apart =
          IsFence(before) || before.ends_with(':') || block.starts_with("**") || rest.empty();
      // The rest of a list whose start is unreadable would pass for tiles and their directions.
      std::string_view lines = block;
      const std::optional<ListItem> item = ListItemOf(TakeLine(lines));
      if (!is_apart || (item && item->number > 1) || (best_ && IsLoneNumber(block))) continue;
      if (!Offer(block)) Offer(block.substr(std::min(block.rfind("\n\n"), block.size())));
    }
  }

  // Bold type, code or a colon sets the end of a line apart. Several such lines may each be a step.
  void FindLineEnd() {
    std::vector<std::string_view> ends;
    for (std::string_view rest = text_; !rest.empty() && ends.size() < 2;) {
      std::string_view line = TakeLine(rest);
      if (ListItemOf(line)) continue;
      line = line.substr(0, line.find_last_not_of("*`.! \t\r") + 1);
      const std::string_view end = Trim(line.substr(line.find_last_of("*`:") + 1));
      const std::optional<WrittenAnswer> answer =
          end.size() < Trim(line).size() && !IsLoneNumber(end) ? ReadWholeAnswer(end, puzzle_)
                                                               : std::nullopt;
      if (answer && answer->written.size() > 0 && !ListsChoices(FindLabelOf(end)))
        ends.push_back(end);
    }
    if (ends.size() == 1) Offer(ends[0]);
  }

  // A reply may start with its moves, and then explain. One word such as `Right` may just be talk.
  void FindOpening() {
    std::string_view rest = Trim(text_);
    const std::string_view line = TakeLine(rest);
    const size_t remark = line.find(" (");
    if (ListItemOf(line) || (remark == kNowhere && !Trim(TakeLine(rest)).empty())) return;
    const WrittenMoves written = ReadMoves(line.substr(0, remark), puzzle_);
    if (written.size() > 1 && !IsLoneNumber(line.substr(0, remark))) Offer(line.substr(0, remark));
  }

  // Where the word before `part` starts.
  size_t FindLabelOf(std::string_view part) const {
    const std::string_view before(text_.begin(), part.begin());
    return before.substr(0, before.find_last_not_of("*`: ") + 1).find_last_of(" \n") + 1;
  }

  void FindClaim() {
    for (const absl::string_view part : absl::StrSplit(ToAbsl(text_), absl::ByAnyChar(".!\n"))) {
      std::string_view sentence(part.data(), part.size());
      // `Up: impossible` is about one move.
      const size_t colon = sentence.find(':');
      const std::string_view label = sentence.substr(0, colon);
      if (colon != kNowhere &&
          (FindLast(label, "conclusion") != kNowhere || FindLast(label, "result") != kNowhere))
        sentence.remove_prefix(colon + 1);
      const size_t conclusion = sentence.rfind(", so ");
      if (HasLetters(sentence) &&
          ClaimsUnsolvable(sentence.substr(conclusion == kNowhere ? 0 : conclusion)))
        Keep(sentence.end(), {.claims_unsolvable = true});
    }
  }

  const std::string_view text_;
  const Puzzle puzzle_;
  std::optional<WrittenAnswer> best_;
  const char* place_ = nullptr;  // Where it ends.
};

}  // namespace

WrittenAnswer ReadReply(std::string_view text, Puzzle puzzle) {
  if (std::optional<WrittenAnswer> whole = ReadWholeAnswer(text, puzzle)) return *std::move(whole);
  const bool is_marked = NarrowToMarked(text);
  std::optional<WrittenAnswer> found =
      is_marked || !Trim(text).empty() ? ReadWholeAnswer(text, puzzle) : std::nullopt;
  if (found) return *std::move(found);

  // Moves with a slip in them are graded as far as that, and are not searched for a better part.
  std::string_view rest = text;
  std::optional<WrittenMoves> list = TakeNumberedList(rest, puzzle);
  WrittenMoves written = list ? *list : ReadMoves(text, puzzle);
  const std::string_view unread(written.unread.empty() ? text.end() : written.unread.begin(),
                                text.end());
  size_t words = 0;
  for (const absl::string_view word :
       absl::StrSplit(ToAbsl(unread), absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty())) {
    const std::string_view piece(word.data(), word.size());
    words += static_cast<size_t>(HasLetters(piece) && !ReadMoves(piece, puzzle).fault.empty());
  }
  const bool has_slip =
      !written.fault.empty() && words <= 1 && FindLast(text, "answer") == kNowhere &&
      (list || text.find_first_of("(:") == kNowhere) && (written.size() > 0 || ListItemOf(text));
  if (!has_slip) found = AnswerFinder(text, puzzle).Find();
  if (found) return *std::move(found);
  const bool is_prose = written.fault.empty() || words > std::max<size_t>(written.size(), 1);
  return {.written = is_prose ? WrittenMoves{.fault = "no answer was found in the text"} : written};
}

}  // namespace tilebase
