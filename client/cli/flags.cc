#include "client/cli/flags.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/base/text.h"
#include "core/bounded/find_moves.h"
#include "core/program/command_line.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/goal.h"

namespace tilebase {
namespace {

constexpr const char* kExamples = R"(Examples:
  tilebase solve "2 3 4 1 5 x 7 6 8"
  tilebase solve -i boards.csv > answers.csv
  tilebase hint 867254301
  tilebase check 123405786 rd
  tilebase generate 3x3 --distance 20 -n 10

`tilebase COMMAND --help` has more.)";

constexpr const char* kSolveExamples = R"(Examples:
  tilebase solve "2 3 4 1 5 x 7 6 8" --steps
  tilebase solve 10110/01*11/10111/01001/00000
  tilebase solve 867254301 --metric multi
  tilebase solve "0*0/***/1*1" --goal swap
  tilebase solve -i large.txt --effort 4
  tilebase solve -i korf100.txt --goal blank-first
  tilebase solve -i data.jsonl --column state --moves tile
  tilebase solve --judge scoi2005 < knight.in)";

constexpr const char* kHintExamples = R"(Examples:
  tilebase hint 867254301
  tilebase hint -i positions.jsonl --best)";

constexpr const char* kCheckExamples = R"(Examples:
  tilebase check 123405786 rd
  tilebase check -i class.csv --board "8 6 7/2 5 4/3 0 1"
  tilebase check -i run.jsonl --moves-column reply --moves tile
  tilebase check --judge poj1077 -i eight.in --answers contestant.out)";

constexpr const char* kGenerateExamples = R"(Examples:
  tilebase generate 3x3 --distance 20..25 --seed 2027-01-31
  tilebase generate 4x4 -n 1000
  tilebase generate 3x3 --distance 10..max --each -n 100 --label --output csv
  tilebase generate 7x7 -n 100 --label --effort 3 --output csv
  tilebase generate knights --distance 10..18 -n 10 --judge scoi2005)";

void Require(const std::string& flag, const absl::Status& status) {
  if (!status.ok()) throw CLI::ValidationError(flag, std::string(status.message()));
}

// Adds an option whose text `read` takes, and may refuse.
CLI::Option* AddText(CLI::App& app, const std::string& flag, const char* type,
                     const std::string& help,
                     const std::function<absl::Status(const std::string&)>& read) {
  return app
      .add_option_function<std::string>(
          flag, [=](const std::string& text) { Require(flag, read(text)); }, help)
      ->type_name(type);
}

void AddConnectionFlags(CLI::App& app, Flags& flags) {
  CLI::Option* server =
      app.add_option("--server", flags.server,
                     "Daemons to call (default: work alone) (Env:TILEBASE_SERVER)")
          ->type_name("ADDR[,ADDR...]");
  app.add_option("--db", flags.folder, "The database when working alone (Env:TILEBASE_DB)")
      ->type_name("DIR")
      ->excludes(server);
  app.add_option_function<std::string>(
         "--output",
         [&flags](const std::string& text) {
           flags.output = text == "csv"     ? Format::kCsv
                          : text == "jsonl" ? Format::kJsonl
                                            : Format::kPlain;
         },
         "Default: the input's format")
      ->check(CLI::IsMember({"text", "csv", "jsonl"}))
      ->type_name("");
  app.set_version_flag("--version", "tilebase " TILEBASE_VERSION);

  const auto tls = [&flags]() -> TlsOptions& {
    return flags.tls ? *flags.tls : flags.tls.emplace();
  };
  app.add_flag_callback("--tls", tls, "Use TLS, as each flag below does too")->group("TLS");
  const auto add_tls = [&](const char* flag, std::string TlsOptions::*field, const char* type,
                           const char* help) {
    app.add_option_function<std::string>(
           flag, [=](const std::string& text) { tls().*field = text; }, help)
        // An unset variable in a script must not put the system's CAs in the place of one's own.
        ->check([](const std::string& text) { return text.empty() ? "it is empty" : ""; })
        ->type_name(type)
        ->group("TLS");
  };
  add_tls("--tls-ca", &TlsOptions::ca, "PEM",
          "Who signed the daemon's certificate (default: the system's CAs)");
  add_tls("--tls-cert", &TlsOptions::certificate, "PEM", "This client's certificate");
  add_tls("--tls-key", &TlsOptions::key, "PEM", "Its private key");
  add_tls("--tls-name", &TlsOptions::server_name, "NAME",
          "The name in the daemon's certificate (default: its host)");
}

void AddRulesFlags(CLI::App& app, Flags& flags) {
  app.add_option_function<std::string>(
         "--metric",
         [&flags](const std::string& text) {
           flags.metric = text == "multi" ? Metric::kMulti : Metric::kSingle;
         },
         "A move slides one tile (default), or any part of a row or column")
      ->check(CLI::IsMember({"single", "multi"}))
      ->type_name("");
  AddText(app, "--goal", "GOAL",
          "standard (default), blank-first, spiral, first-row, first-column, fringe, swap, or a "
          "board, where ? is any tile",
          [&flags](const std::string& text) {
            flags.goal = text;
            return CheckGoalText(text);
          });
}

void AddPuzzleFlags(CLI::App& app, Flags& flags) {
  AddRulesFlags(app, flags);
  AddDurationOption(app, "--time-limit", flags.time_limit, "For each board (default: 10s)");
  app.add_option_function<int>(
         "--effort", [&flags](int effort) { flags.effort = effort; },
         "Fix the work, not the time, and settle for moves that are not proved shortest")
      ->transform(Decimal(0, kMaxEffort))
      ->type_name("0..9");
}

void AddSpellingFlags(CLI::App& app, Flags& flags) {
  const std::vector<std::string> notations = {"blank", "tile", "numbers", "blank-runs",
                                              "tile-runs"};
  app.add_option_function<std::string>(
         "--moves",
         [&flags, notations](const std::string& text) {
           flags.notation =
               static_cast<Notation>(std::ranges::find(notations, text) - notations.begin());
         },
         "Letters for the blank's motion (default) or the tile's, also as r2dl3; or tiles' numbers")
      ->check(CLI::IsMember(notations))
      ->type_name("");
  AddText(app, "--size", "RxC", "The boards' shape (default: a flat list is square)",
          [&flags](const std::string& text) {
            const absl::StatusOr<Puzzle> size = ParsePuzzle(text);
            if (size.ok()) flags.size = *size;
            return size.status();
          })
      ->group("Input");
}

void AddInputFlags(CLI::App& app, Flags& flags) {
  AddPuzzleFlags(app, flags);
  AddSpellingFlags(app, flags);
  app.add_option("-i", flags.files, "Files to read, or - for standard input (the default)")
      ->type_name("FILE")
      ->group("Input");
  app.add_option("--input", flags.input, "Default: told from the file")
      ->check(CLI::IsMember({"lines", "grids", "csv", "tsv", "jsonl"}))
      ->type_name("")
      ->group("Input");
  app.add_option("--column", flags.column, "The board's column or key, such as metadata.board")
      ->type_name("NAME")
      ->group("Input");
  app.add_option("--goal-column", flags.goal_column, "The goal's column or key")
      ->type_name("NAME")
      ->group("Input");
  app.add_flag("--stats", flags.stats, "Add each board's nodes and seconds");
  CLI::Option* file =
      app.add_option("-o", flags.output_file, "Write to this file")->type_name("FILE");
  app.add_flag("--resume", flags.resume, "Carry on where the run that wrote it stopped")
      ->needs(file);
  app.add_flag_callback(
      "--no-formula-guard", [&flags] { flags.guards_formulas = false; },
      "Do not put ' before CSV fields that a spreadsheet would run");
}

void AddPairsFlag(CLI::App& app, Flags& flags) {
  app.add_flag("--pairs", flags.pairs, "Each board is followed by its goal")
      ->group("Input")
      ->excludes("--goal");
}

void AddKnownFlags(CLI::App& app, Flags& flags) {
  app.add_option("--known", flags.known, "Moves that solve the board; the answer is no longer")
      ->type_name("MOVES")
      ->excludes("-i");
  app.add_option("--known-column", flags.moves_column, "The column or key of such moves")
      ->type_name("NAME")
      ->group("Input")
      ->excludes("--known");
}

// A judge fixes the goal, the limit and the formats, so it excludes the flags that set them.
CLI::Option* AddJudgeFlag(CLI::App& app, Flags& flags, const std::string& help,
                          const std::vector<std::string>& excluded) {
  std::vector<std::string> names;
  for (const Judge& judge : Judges())
    names.insert(names.end(), judge.names.begin(), judge.names.end());
  CLI::Option* option =
      app.add_option_function<std::string>(
             "--judge", [&flags](const std::string& name) { flags.judge = JudgeNamed(name); }, help)
          ->transform(CLI::IsMember(names, CLI::ignore_case))
          ->type_name("");
  for (const char* flag : {"--effort", "--metric", "--stats", "--resume", "--steps"}) {
    if (CLI::Option* other = app.get_option_no_throw(flag)) option->excludes(other);
  }
  for (const std::string& flag : excluded) option->excludes(flag);
  return option;
}

absl::Status ReadDistance(const std::string& text, Flags& flags) {
  flags.any_distance = text == "any";
  flags.farthest = text == "max" || text.ends_with("..max");
  if (flags.any_distance || text == "max") return absl::OkStatus();
  const std::pair<std::string, std::string> ends = absl::StrSplit(text, absl::MaxSplits("..", 1));
  auto& [least, most] = flags.distance.emplace();
  const bool has_most = text.find("..") != std::string::npos && !flags.farthest;
  if (absl::SimpleAtoi(ends.first, &least) &&
      absl::SimpleAtoi(has_most ? ends.second : ends.first, &most) && least >= 0 && least <= most &&
      (!flags.farthest || ends.second == "max")) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError("give a number of moves, max, or a range such as 20..25");
}

absl::Status ReadNumber(const std::string& text, Flags& flags) {
  flags.number.reset();
  return text == "all" || (IsDigits(text) && absl::SimpleAtoi(text, &flags.number.emplace()) &&
                           flags.number > 0)
             ? absl::OkStatus()
             : absl::InvalidArgumentError("give a whole number from 1, or all");
}

void DefineCommands(CLI::App& app, Flags& flags) {
  const auto add_command = [&](Command which, const char* name, const char* help,
                               const char* examples) -> CLI::App& {
    CLI::App& command = *app.add_subcommand(name, help)->footer(examples);
    command.preparse_callback([&flags, which](size_t) { flags.command = which; });
    AddConnectionFlags(command, flags);
    return command;
  };
  // CLI11 would read `[[4,1,2],[5,0,3]]` as a list of arguments, so boards are left to the extras.
  const auto take_boards = [](CLI::App& command) { command.allow_extras(); };

  CLI::App& solve = add_command(Command::kSolve, "solve",
                                "Find shortest solutions: solve [BOARD...]", kSolveExamples);
  take_boards(solve);
  AddInputFlags(solve, flags);
  AddPairsFlag(solve, flags);
  AddKnownFlags(solve, flags);
  solve
      .add_option_function<int>(
          "--max-moves", [&flags](int moves) { flags.max_moves = moves; },
          "Answer over-limit beyond this many moves")
      ->transform(Decimal(0, std::numeric_limits<int>::max()))
      ->type_name("N");
  solve.add_flag("--steps", flags.steps, "Show the board after each move");
  solve.add_flag("--all", flags.all, "List the shortest solutions, up to 2,000")
      ->excludes("--effort");
  solve.add_flag("--count", flags.count, "Count the shortest solutions")->excludes("--effort");
  AddJudgeFlag(solve, flags, "Read and write as this judge's solutions do",
               {"--goal", "--moves", "--input", "--size", "--column", "--output", "--max-moves",
                "--all", "--count", "--pairs", "--goal-column", "--known", "--known-column"});

  CLI::App& hint =
      add_command(Command::kHint, "hint",
                  "List each move with the distance it leaves: hint [BOARD...]", kHintExamples);
  take_boards(hint);
  AddInputFlags(hint, flags);
  AddPairsFlag(hint, flags);
  AddKnownFlags(hint, flags);
  hint.add_flag("--best", flags.best, "Prove only the best move");

  CLI::App& check = add_command(Command::kCheck, "check",
                                "Grade someone's moves: check [BOARD MOVES]", kCheckExamples);
  take_boards(check);
  AddInputFlags(check, flags);
  check
      .add_option("--moves-column", flags.moves_column, "The moves' column or key (default: moves)")
      ->type_name("NAME")
      ->group("Input");
  check.add_option("--board", flags.board, "The board that all answers are for")
      ->type_name("BOARD")
      ->group("Input")
      ->excludes("--column");
  check.add_flag("--shortest", flags.shortest, "Fail an answer that is longer than the shortest");
  check.add_flag("--steps", flags.steps, "Show the distance after each move; ! marks lost ground");
  check.add_flag("--verdict-only", flags.verdict_only,
                 "Wait for no proof that the verdict does not need, as for text output");
  CLI::Option* answers =
      check.add_option("--answers", flags.answers, "A contestant's output")->type_name("FILE");
  answers->needs(AddJudgeFlag(check, flags, "Grade --answers as this judge's checker",
                              {"--goal", "--moves", "--input", "--size", "--column",
                               "--moves-column", "--board", "--goal-column"})
                     ->needs(answers));

  CLI::App& generate = add_command(Command::kGenerate, "generate",
                                   "Draw different boards at random", kGenerateExamples);
  AddText(generate, "PUZZLE", "", "ROWSxCOLUMNS or knights", [&flags](const std::string& text) {
    flags.arguments = {text};
    return ParsePuzzle(text).status();
  })->required();
  AddPuzzleFlags(generate, flags);
  CLI::Option* distance =
      AddText(generate, "--distance", "N[..M]|max|any",
              "Moves from the goal (default: any, or what suits --judge)",
              [&flags](const std::string& text) { return ReadDistance(text, flags); });
  generate.add_flag("--unsolvable", flags.unsolvable, "Draw unsolvable boards")->excludes(distance);
  generate.add_flag("--label", flags.label, "Add each board's distance, or else its two bounds")
      ->excludes("--unsolvable");
  generate.get_option("--effort")->needs("--label");
  AddText(generate, "-n", "N|all", "How many (default: 1)",
          [&flags](const std::string& text) { return ReadNumber(text, flags); });
  generate.add_flag("--each", flags.each, "That many at each distance, or as many as lie there")
      ->excludes("--unsolvable");
  generate.add_option("--seed", flags.seed, "Any text; the same seed gives the same boards")
      ->type_name("TEXT");
  AddJudgeFlag(generate, flags, "Write this judge's input file", {"--goal", "--output", "--label"});

  CLI::App& draw =
      *app.add_subcommand("draw", "Write an SVG of a board, or of moves: draw BOARD [MOVES]")
           ->footer(
               "Examples:\n  tilebase draw 867254301 > board.svg\n"
               "  tilebase draw 123405786 rd > solution.svg");
  draw.preparse_callback([&flags](size_t) { flags.command = Command::kDraw; });
  take_boards(draw);
  AddRulesFlags(draw, flags);
  AddSpellingFlags(draw, flags);

  CLI::App& info = add_command(Command::kInfo, "info", "Show the tables and the limits",
                               "Examples:\n  tilebase info --server 127.0.0.1:50051\n"
                               "  tilebase info --histogram 3x3.corner");
  info.add_option("TABLE", flags.arguments, "Only these, such as 3x3 or 3x3.corner")->type_name("");
  info.add_flag("--histogram", flags.histogram, "Show how many entries lie at each distance");
}

// The rules that span several flags.
void Complete(const CLI::App& command, Flags& flags) {
  for (const std::string& extra : command.remaining()) {
    if (extra == "--") continue;
    // `-1` is an answer to check, and a board may start with a dash for its blank or a missing
    // square.
    if (extra.starts_with('-') && extra.size() > 1 && extra.find('*') == std::string::npos &&
        (extra[1] == '-' || absl::ascii_isalpha(extra[1])))
      throw CLI::ExtrasError({extra});
    flags.arguments.push_back(extra);
  }
  // No board is as short as two characters, so these are one board's tiles, typed without quotes.
  if (flags.command != Command::kCheck && flags.arguments.size() >= 4 &&
      std::ranges::all_of(flags.arguments,
                          [](const std::string& word) { return word.size() <= 2; })) {
    flags.arguments = {absl::StrJoin(flags.arguments, " ")};
  }
  if (flags.command == Command::kCheck && !flags.arguments.empty()) {
    if (!flags.board.empty()) flags.arguments.insert(flags.arguments.begin(), flags.board);
    if (flags.arguments.size() != 2 || !flags.files.empty() || flags.judge != nullptr) {
      throw CLI::ValidationError(
          "check takes BOARD MOVES, each in quotes if it has spaces, or else -i FILE");
    }
  }
  if (flags.command == Command::kDraw && (flags.arguments.empty() || flags.arguments.size() > 2))
    throw CLI::ValidationError("draw takes BOARD [MOVES], each in quotes if it has spaces");
  if (flags.command == Command::kCheck && flags.judge != nullptr && flags.files.size() > 1) {
    throw CLI::ValidationError("--answers belongs to one input file");
  }
  if (flags.judge != nullptr) {
    flags.goal = flags.judge->goal;
    flags.max_moves = flags.judge->max_moves;
    flags.size = flags.judge->size;
  }
  if (!flags.known.empty() && flags.arguments.size() != (flags.pairs ? 2 : 1))
    throw CLI::ValidationError("--known goes with one board; for a file, give --known-column");
  if (flags.pairs && flags.arguments.size() % 2 != 0)
    throw CLI::ValidationError("--pairs takes a goal after each board");
  // A flag outranks the other flag's variable.
  const auto from_environment = [](const char* name, std::string& value) {
    if (const char* text = std::getenv(name)) value = text;
  };
  if (flags.server.empty() && flags.folder.empty()) {
    from_environment("TILEBASE_SERVER", flags.server);
    from_environment("TILEBASE_DB", flags.folder);
  }
  if (flags.tls && flags.server.empty()) throw CLI::ValidationError("TLS needs --server");
}

}  // namespace

std::variant<Flags, int> ParseFlags(int argc, char** argv) {
  CLI::App app("Provably shortest solutions of sliding-tile and knight puzzles.", "tilebase");
  app.footer(kExamples)->require_subcommand(1);
  Flags flags;
  DefineCommands(app, flags);
  app.callback([&] { Complete(*app.get_subcommands().front(), flags); });
  if (const std::optional<int> done = ParseCommandLine(app, argc, argv)) return *done;
  return flags;
}

}  // namespace tilebase
