#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "client/output/fields.h"
#include "client/output/writer.h"
#include "core/base/text.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/goal.h"
#include "proto/names.h"

namespace tilebase {
namespace {

constexpr size_t kScreenWidth = 78;

constexpr const char* kBold = "1";
constexpr const char* kDim = "2";
constexpr const char* kRed = "1;31";
constexpr const char* kGreen = "1;32";
constexpr const char* kYellow = "1;33";

using Lines = std::vector<std::string>;

std::string Plural(int64_t count, const char* noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

// The columns that a drawn line takes: its characters, not its bytes.
size_t WidthOf(std::string_view line) {
  return std::ranges::count_if(line, [](char c) { return (c & 0xC0) != 0x80; });
}

Lines Draw(const Board& board) {
  const Puzzle puzzle = board.puzzle;
  const int cell_width =
      std::ranges::any_of(board.used(), [](int piece) { return piece >= 10 && piece < kLetterA; })
          ? 3
          : 2;
  std::string rule;
  for (int i = 0; i <= puzzle.columns * cell_width; ++i) rule += "─";
  const std::string margin = puzzle.coloured() ? " " : "";
  Lines lines = {margin + "┌" + rule + "┐"};
  for (int row = 0; row < puzzle.rows; ++row) {
    std::string line = (puzzle.coloured() ? absl::StrCat(puzzle.rows - row) : "") + "│";
    for (const int piece :
         board.used().subspan(static_cast<size_t>(row) * puzzle.columns, puzzle.columns)) {
      if (piece == kHole) {
        line += std::string(cell_width - 1, ' ') + "·";
      } else {
        line += !puzzle.coloured()  ? absl::StrFormat("%*s", cell_width, TileName(piece))
                : piece == kMissing ? "  "
                : piece == kBlack   ? " ♞"
                                    : " ♘";
      }
    }
    lines.push_back(line + " │");
  }
  lines.push_back(margin + "└" + rule + "┘");
  if (puzzle.coloured())
    lines.push_back(std::string("   a b c d e f g h", 2 * puzzle.columns + 2) + "  ");
  return lines;
}

std::string NameGoal(const std::string& text, Puzzle puzzle) {
  for (const std::string_view name : kGoalNames) {
    const absl::StatusOr<Board> goal =
        ParseGoal(name, puzzle.jumps() ? puzzle : Puzzle::Tiles(puzzle.rows, puzzle.columns));
    if (goal.ok() && FormatBoard(*goal) == text)
      return puzzle.cells() > 25 ? std::string(name) : absl::StrCat(ToAbsl(name), " (", text, ")");
  }
  return text;
}

// The moves one by one: their words, or else their letters, each with its run length.
Lines SplitMoves(std::string_view moves) {
  if (moves.find(' ') != std::string_view::npos ||
      moves.find_first_not_of("udlr123456789") != std::string_view::npos)
    return absl::StrSplit(ToAbsl(moves), ' ');
  Lines words;
  for (const char symbol : moves)
    (words.empty() || absl::ascii_isalpha(symbol) ? words.emplace_back() : words.back()) += symbol;
  return words;
}

void AppendWrapped(const Lines& words, size_t width, Lines& lines) {
  for (size_t i = 0; i < words.size(); ++i) {
    if (i == 0 || lines.back().size() + words[i].size() >= width) {
      lines.push_back(words[i]);
    } else {
      absl::StrAppend(&lines.back(), " ", words[i]);
    }
  }
}

class TerminalWriter : public Writer {
 public:
  TerminalWriter(OutputOptions options, bool colour)
      : options_(std::move(options)), colour_(colour) {}

  bool wants_credit() const override { return true; }

  void Write(const StoredRecord& record, const AnswerView& answer, TextBuffer& out) override {
    std::string picture;
    AppendPicture(record, answer, picture);
    out += picture;
  }

 private:
  void AppendPicture(const StoredRecord& record, const AnswerView& answer, std::string& out) const {
    const std::optional<Board> board = BoardOf(options_, record, answer);
    if (!board) {
      absl::StrAppend(&out, Paint(kRed, "invalid"), "  ", ToAbsl(answer.detail), "\n");
      return;
    }
    if (options_.marks_files)
      absl::StrAppend(
          &out, Paint(kBold, absl::StrCat(Printable(schema().name), ":", record.line())), "\n");
    const Lines drawing = Draw(*board);
    const size_t indent = WidthOf(drawing[0]);
    Lines notes = {"", Headline(answer),
                   Paint(kDim, "goal: " + NameGoal(answer.source->goal(), board->puzzle))};
    if (options_.stats)
      notes.push_back(
          Paint(kDim, Plural(answer.nodes, "node") + " in " + SecondsOf(answer) + " s"));
    AddNotes(answer, board->puzzle, kScreenWidth - indent - 2, notes);
    for (size_t i = 0; i < std::max(drawing.size(), notes.size()); ++i) {
      out += i < drawing.size() ? drawing[i] : std::string(indent, ' ');
      if (i < notes.size() && !notes[i].empty()) absl::StrAppend(&out, "  ", notes[i]);
      out += '\n';
    }
    if (options_.steps) AppendSteps(StepsOf(options_, record, answer), Captions(answer), out);
  }

  Lines Captions(const AnswerView& answer) const {
    Lines captions;
    if (answer.credit == nullptr) {
      // A run of single slides is a board for each.
      for (const std::string& word : SplitMoves(answer.best_moves())) {
        const bool is_run =
            options_.metric == Metric::kSingle && word.size() == 2 && absl::ascii_isalpha(word[0]);
        captions.insert(captions.end(), is_run ? word[1] - '0' : 1,
                        is_run ? word.substr(0, 1) : word);
      }
      return captions;
    }
    for (size_t step = 0; step < answer.credit->step_distances.size(); ++step)
      captions.push_back("=" + MarkedDistanceOf(answer, step));
    return captions;
  }

  std::string Paint(const char* style, const std::string& text) const {
    return colour_ ? absl::StrCat("\x1B[", style, "m", text, "\x1B[0m") : text;
  }

  std::string Headline(const AnswerView& answer) const {
    if (options_.command == Command::kCheck) {
      const bool right =
          answer.verdict == v1::VERDICT_OPTIMAL || answer.verdict == v1::VERDICT_RIGHT_CLAIM;
      const bool solves =
          answer.verdict == v1::VERDICT_LONGER || answer.verdict == v1::VERDICT_UNPROVED;
      return Paint(right    ? kGreen
                   : solves ? kYellow
                            : kRed,
                   std::string(NameOf(answer.verdict))) +
             (answer.verdict == v1::VERDICT_OPTIMAL ? ": " + Plural(answer.distance, "move") : "");
    }
    if (answer.outcome == v1::OUTCOME_SOLVED) {
      return Paint(kGreen, Plural(answer.distance, "move")) +
             (options_.count && answer.solutions != nullptr
                  ? ", in " + Plural(answer.solutions->count(), "way")
                  : "");
    }
    if (answer.found != nullptr && answer.found->upper_bound() > answer.distance) {
      return Paint(kYellow, Plural(answer.found->upper_bound(), "move")) +
             absl::StrCat("; the shortest has at least ", answer.distance,
                          answer.outcome == v1::OUTCOME_TIMEOUT ? " (timeout)" : "");
    }
    return Paint(kYellow, std::string(NameOf(answer.outcome))) +
           (answer.outcome == v1::OUTCOME_OVER_LIMIT
                ? ": needs at least " + Plural(answer.distance, "move")
                : "");
  }

  void AddNotes(const AnswerView& answer, Puzzle puzzle, size_t width, Lines& notes) const {
    const char* mover = puzzle.coloured() ? "knights"
                        : NamesTile(options_.notation) || options_.notation == Notation::kNumbers
                            ? "tiles"
                            : "blank";
    const auto add_moves = [&](std::string_view moves) {
      Lines words = SplitMoves(moves);
      if (words.empty()) return;
      words.insert(words.begin(), absl::StrCat(mover, ":"));
      AppendWrapped(words, width, notes);
    };
    if (options_.all && answer.solutions != nullptr) {
      std::ranges::for_each(answer.solutions->moves(), add_moves);
    } else if (options_.command == Command::kSolve) {
      add_moves(answer.best_moves());
    }
    if (answer.credit != nullptr && !answer.credit->read_moves.empty()) {
      const std::string read = absl::StrCat("read: ", ToAbsl(answer.credit->read_moves));
      AppendWrapped(absl::StrSplit(read, ' '), width, notes);
    }
    for (const OptionView& option : answer.options) {
      const bool is_found = answer.found != nullptr && &option == answer.options.data();
      const std::string note = absl::StrCat(
          mover, ": ", ToAbsl(option.move), " leaves ", option.proved ? "" : "at least ",
          option.distance,
          is_found && !option.proved ? absl::StrCat(", at most ", answer.found->upper_bound() - 1)
                                     : "");
      const bool is_best = is_found || (option.proved && option.distance < answer.distance);
      notes.push_back(is_best ? Paint(kBold, note) : note);
    }
    // The headline has said all that this detail does.
    if (answer.found != nullptr && answer.detail.starts_with("needs") && answer.remedies.empty())
      return;
    AppendWrapped(absl::StrSplit(ToAbsl(answer.detail), ' ', absl::SkipEmpty()), width, notes);
  }

  // As many boards side by side as fit, each under its move.
  static void AppendSteps(const std::vector<Board>& steps, const Lines& moves, std::string& out) {
    Lines band;
    for (size_t i = 0; i < std::min(steps.size(), moves.size()); ++i) {
      Lines drawing = Draw(steps[i]);
      const size_t width = WidthOf(drawing[0]);
      drawing.insert(drawing.begin(), absl::StrFormat("%-*s", static_cast<int>(width),
                                                      absl::StrCat(i + 1, ". ", moves[i])));
      band.resize(drawing.size());
      for (size_t line = 0; line < band.size(); ++line)
        absl::StrAppend(&band[line], drawing[line], " ");
      if (WidthOf(band[1]) + width <= kScreenWidth && i + 1 < steps.size()) continue;
      for (const std::string& line : std::exchange(band, {}))
        absl::StrAppend(&out, absl::StripTrailingAsciiWhitespace(line), "\n");
    }
  }

  const OutputOptions options_;
  const bool colour_;
};

}  // namespace

std::unique_ptr<Writer> MakeTerminalWriter(const OutputOptions& options, bool colour) {
  return std::make_unique<TerminalWriter>(options, colour);
}

}  // namespace tilebase
