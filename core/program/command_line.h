#pragma once

#include <CLI/CLI.hpp>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/time/time.h"
#include "core/program/exit_status.h"

// What the three programs' command lines have in common.

namespace tilebase {

inline CLI::Option* AddDatabaseOption(CLI::App& app, std::string& folder) {
  return app.add_option("--db", folder, "The database (default: ~/.local/share/tilebase)")
      ->envname("TILEBASE_DB")
      ->type_name("DIR");
}

// Checks a whole number's range. CLI11 alone would read `010` as octal.
inline CLI::Validator Decimal(int64_t least, int64_t most) {
  return {[=](std::string& text) {
            int64_t number = 0;
            if (!absl::SimpleAtoi(text, &number) || number < least || number > most) {
              return "give a whole number from " + std::to_string(least) + " to " +
                     std::to_string(most);
            }
            text = std::to_string(number);
            return std::string();
          },
          ""};
}

// Takes `10s`, `500ms`, `2m` or a number of seconds.
inline CLI::Option* AddDurationOption(CLI::App& app, const std::string& name,
                                      absl::Duration& duration, const std::string& help) {
  const auto parse = [name, &duration](const std::string& text) {
    if ((!absl::ParseDuration(text, &duration) && !absl::ParseDuration(text + "s", &duration)) ||
        duration <= absl::ZeroDuration() || duration > absl::Hours(24 * 365)) {
      throw CLI::ValidationError(name, "give a time such as 10s, 500ms or 2m");
    }
  };
  return app.add_option_function<std::string>(name, parse, help)->type_name("TIME");
}

// Returns the exit status if the program is done: it has printed help, its version or an error.
inline std::optional<int> ParseCommandLine(CLI::App& app, int argc, char** argv) {
  app.set_version_flag("--version", app.get_name() + " " TILEBASE_VERSION);
  app.failure_message([](const CLI::App* root, const CLI::Error& error) {
    std::string message = root->get_name() + ": " + error.what() + "\n";
    const std::vector<CLI::App*> chosen = root->get_subcommands();
    const CLI::App* command = chosen.empty() ? root : chosen.front();
    const std::vector<const CLI::App*> commands = command->get_subcommands({});
    if (!commands.empty()) {
      message += "Commands:";
      for (const CLI::App* choice : commands) message += " " + choice->get_name();
      message += "\n";
    } else if (error.get_name() == "ExtrasError") {
      message += "Flags:";
      for (const CLI::Option* flag : command->get_options()) {
        if (flag->nonpositional()) message += " " + flag->get_name();
      }
      message += "\n";
    }
    return message + "Run with --help for examples.\n";
  });
  try {
    app.parse(argc, argv);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kExitOk : kExitBadUsage;
  }
}

}  // namespace tilebase
