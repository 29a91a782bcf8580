#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#include "client/cli/commands.h"
#include "client/cli/console.h"
#include "client/cli/earlier_answers.h"
#include "client/cli/pipeline.h"
#include "client/input/input_file.h"
#include "client/judge/special_judge.h"
#include "client/output/fields.h"
#include "core/base/status_macros.h"
#include "core/program/exit_status.h"
#include "core/tables/catalogue.h"

namespace tilebase {
namespace {

InputOptions InputOptionsFor(const Flags& flags) {
  if (flags.judge != nullptr) return {.format = "lines", .plain = flags.judge->InputOptions()};
  InputOptions options{.format = flags.input, .plain = {.size = flags.size, .pairs = flags.pairs}};
  if (flags.input == "lines") options.plain.layout = PlainOptions::Layout::kLines;
  if (flags.input == "grids") options.plain.layout = PlainOptions::Layout::kGrids;
  ColumnNames& names = options.names;
  names.is_chosen =
      !flags.column.empty() || !flags.moves_column.empty() || !flags.goal_column.empty();
  names.board = flags.column;
  names.goal = flags.goal_column;
  names.has_default_goal = !flags.goal.empty();
  options.plain.goal = flags.goal;
  names.moves = flags.moves_column;
  if (flags.command == Command::kCheck && names.moves.empty()) names.moves = "moves";
  if (flags.command != Command::kCheck) names.moves_flag = "--known-column";
  names.shared_board = flags.board;
  return options;
}

OutputOptions OutputOptionsFor(const Flags& flags) {
  return {.command = flags.command,
          .count = flags.count,
          .all = flags.all,
          .steps = flags.steps,
          .stats = flags.stats,
          .credit = flags.command == Command::kCheck && flags.judge == nullptr,
          .marks_files = flags.files.size() > 1,
          .guards_formulas = flags.guards_formulas,
          .notation = flags.notation,
          .size = flags.size,
          .metric = flags.metric};
}

std::unique_ptr<Writer> WriterFor(const Flags& flags, const OutputOptions& output_options,
                                  Format format) {
  if (flags.judge != nullptr && output_options.command == Command::kSolve)
    return MakeJudgeWriter(*flags.judge);
  if (format != Format::kPlain || isatty(STDOUT_FILENO) == 0)
    return MakeWriter(format, output_options, flags.output ? std::optional(',') : std::nullopt);
  const char* no_colour = std::getenv("NO_COLOR");
  return MakeTerminalWriter(output_options, no_colour == nullptr || *no_colour == '\0');
}

// No file that the run reads may be its output: `-o` would replace it, and appending to an input
// would feed the run its own answers for ever.
absl::Status CheckOutputIsNotRead(const Flags& flags) {
  namespace fs = std::filesystem;
  std::error_code unknown;
  if (!fs::is_regular_file("/dev/stdout", unknown)) return absl::OkStatus();
  std::vector<std::string> paths = flags.files;
  if (flags.files.empty() && flags.arguments.empty()) paths.emplace_back("-");
  paths.push_back(flags.answers);
  // An argument that names a file was meant as an input.
  paths.append_range(flags.arguments);
  if (flags.tls)
    paths.append_range(std::array{flags.tls->ca, flags.tls->certificate, flags.tls->key});
  const std::string journal = OutputFile::GetJournalPath(flags.output_file);
  for (const std::string& path : paths) {
    const fs::path file = path == "-" ? "/dev/stdin" : path;
    if (fs::equivalent(file, "/dev/stdout", unknown) ||
        (!flags.output_file.empty() && fs::equivalent(file, journal, unknown))) {
      return absl::FailedPreconditionError((path == "-" ? "stdin" : path) +
                                           " is also the output; write to another file");
    }
  }
  // A table's files are at DATABASE/TABLE/VERSION/FILE.
  const fs::path version = fs::canonical("/dev/stdout", unknown).parent_path();
  if (TableNamed(version.parent_path().filename().string()) &&
      fs::exists(version / "CURRENT", unknown))
    return absl::FailedPreconditionError(
        "the output is within a stored table; write to another file");
  return absl::OkStatus();
}

// One run of `solve`, `hint` or `check`.
class BoardRun {
 public:
  explicit BoardRun(const Flags& flags)
      : flags_(flags),
        options_(InputOptionsFor(flags)),
        output_options_(OutputOptionsFor(flags)),
        field_names_(output_options_),
        output_(flags.output) {
    for (const std::string& path : flags.files) inputs_.push_back({path});
    if (flags.files.empty() && flags.arguments.empty()) inputs_.push_back({"-"});
  }

  int Run(const Client& client) {
    if (isatty(STDIN_FILENO) != 0 && !inputs_.empty() && inputs_[0].path == "-") {
      Say("reading from the keyboard, one board a line; end with Ctrl-D");
    }
    absl::StatusOr<std::unique_ptr<OutputFile>> file = nullptr;
    if (!flags_.output_file.empty())
      file = OutputFile::Open(flags_.output_file, flags_.resume, Pipeline::SettingsText(flags_));
    if (!file.ok()) return ExitStatusFor(file.status());
    if (const absl::Status status = CheckOutputIsNotRead(flags_); !status.ok())
      return ExitStatusFor(status);
    Survey();
    Pipeline pipeline(client, flags_,
                      WriterFor(flags_, output_options_, output_.value_or(Format::kPlain)),
                      total_bytes_, file->get());
    AddArguments(pipeline);
    std::vector<absl::Status> failures;
    for (Input& input : inputs_) {
      if (pipeline.ended()) break;
      if (const absl::Status status = Read(input, pipeline); !status.ok())
        failures.push_back(status);
    }
    int exit_status = pipeline.Finish(failures.empty());
    for (const absl::Status& failure : failures)
      exit_status = std::max(exit_status, ExitStatusFor(failure));
    return exit_status;
  }

 private:
  struct Input {
    std::string path;
    // Holds null for a file that is to be opened, or opened again, in its turn.
    absl::StatusOr<std::unique_ptr<InputFile>> file = nullptr;
    std::optional<std::string> earlier_prefix;  // Set if it holds answers to replace.
    bool has_earlier_goal = false;              // It holds other answers, whose `goal` is kept.
  };

  // Looks at every input first, to settle the output's format and one prefix for the whole run.
  void Survey() {
    std::set<std::string, std::less<>> names;
    bool sizes_known = true;
    for (Input& input : inputs_) {
      input.file = InputFile::Open(input.path, options_);
      if (!input.file.ok()) continue;
      InputFile& file = **input.file;
      if (!output_) output_ = file.format();
      const bool writes_fields = output_ != Format::kPlain;
      if (file.format() != Format::kPlain) {
        std::vector<std::string> own = file.FieldNames(
            [&](std::string_view name) {
              return field_names_.CouldTake(name) || name == NameOf(Field::kGoal) ||
                     name == NameOf(Field::kOptions);
            },
            /*scans_file=*/writes_fields);
        if (flags_.command == Command::kSolve)
          input.earlier_prefix = EarlierAnswers::TakePrefix(file.format(), own);
        input.has_earlier_goal = !input.earlier_prefix && EarlierAnswers::HasEarlierGoal(own);
        if (writes_fields) names.insert(own.begin(), own.end());
      }
      total_bytes_ += file.size();
      sizes_known &= file.is_regular();
      // Thousands of files may be named, and cannot all stay open.
      if (file.is_regular() && input.path != "-" && inputs_.size() > 1) input.file = nullptr;
    }
    if (!sizes_known) total_bytes_ = 0;
    output_options_.prefix = field_names_.FreePrefix(names);
    if (output_options_.prefix.empty()) return;
    const auto clash = std::ranges::find_if(
        names, [&](const std::string& name) { return field_names_.Takes("", name); });
    Say("the input has its own " + Quote(*clash) + ", so the answer's fields start with " +
        output_options_.prefix);
  }

  void AddArguments(Pipeline& pipeline) const {
    const std::vector<std::string>& arguments = flags_.arguments;
    if (arguments.empty()) return;
    if (output_options_.command == Command::kCheck) {
      const std::array<std::string_view, 2> fields = {arguments[0], arguments[1]};
      pipeline.Begin({.columns = {"board", "moves"}});
      pipeline.Add({.line = 1, .board = fields[0], .moves = fields[1], .fields = fields});
      return;
    }
    pipeline.Begin({.columns = {"board"}});
    for (size_t i = 0; i < arguments.size(); i += flags_.pairs ? 2 : 1) {
      const std::string_view board = arguments[i];
      std::error_code unknown;
      const bool is_file = board.find('.') != std::string_view::npos &&
                           std::filesystem::is_regular_file(board, unknown);
      if (!pipeline.Add({.line = i + 1,
                         .board = board,
                         .goal = flags_.pairs ? std::string_view(arguments[i + 1]) : "",
                         .moves = flags_.known,
                         .fault = is_file ? "this is a file, not a board; read it with -i" : "",
                         .fields = {&board, 1}})) {
        return;
      }
    }
  }

  absl::Status Read(Input& input, Pipeline& pipeline) {
    const bool replaces_goal = input.earlier_prefix && flags_.goal_column.empty();
    options_.names.replaced_goal =
        replaces_goal ? *input.earlier_prefix + std::string(NameOf(Field::kGoal)) : "";
    options_.names.has_earlier_goal = input.has_earlier_goal;
    if (input.file.ok() && *input.file == nullptr)
      input.file = InputFile::Open(input.path, options_);
    ASSIGN_OR_RETURN(const std::unique_ptr<InputFile> file, std::move(input.file));
    const auto is_taken = [&](std::string_view key) {
      return field_names_.Takes(output_options_.prefix, key);
    };
    pipeline.Follow(&file->lines());
    absl::Status status;
    if (input.earlier_prefix) {
      EarlierAnswers earlier(*input.earlier_prefix, flags_, is_taken, pipeline);
      file->lines().OnIdle([&] { return earlier.Flush(); });
      status = file->Read(is_taken, earlier);
      earlier.Finish();
    } else {
      status = flags_.answers.empty() ? file->Read(is_taken, pipeline)
                                      : ReadWithAnswers(*file, pipeline);
    }
    pipeline.Follow(nullptr);
    return status;
  }

  absl::Status ReadWithAnswers(InputFile& file, Pipeline& pipeline) const {
    ASSIGN_OR_RETURN(const FileDescriptor descriptor, OpenForReading(flags_.answers));
    LineInput answers(descriptor.get(), flags_.answers);
    answers.Restart();
    AnswerMatcher matcher(*flags_.judge, answers, pipeline);
    file.lines().OnIdle([&] { return matcher.Flush(); });
    const absl::Status status = file.Read([](std::string_view) { return false; }, matcher);
    matcher.Flush();
    RETURN_IF_ERROR(status);
    matcher.Finish();
    return answers.status();
  }

  const Flags& flags_;
  InputOptions options_;
  OutputOptions output_options_;
  const FieldNames field_names_;
  std::vector<Input> inputs_;
  std::optional<Format> output_;
  uint64_t total_bytes_ = 0;
};

}  // namespace

int AnswerBoards(const Client& client, const Flags& flags) { return BoardRun(flags).Run(client); }

}  // namespace tilebase
