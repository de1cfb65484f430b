// Subcommands describe themselves as data, from which come the parser, the manual page and the completions.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace aerobake::detail {

inline constexpr const char* program_summary =
    "Bakes meshes into banks of aerodynamic data, for the aerobake runtime to sample in a game.";
inline constexpr const char* exit_statuses =
    "0 done; 1 an input is bad or a check failed; 2 wrong usage or configuration; 3 cannot read or write.";

using OptionalText = std::optional<std::string>;

struct Option {
  std::string name;  ///< "--body", "-o,--output", or a bare word for a positional argument.
  std::variant<bool*, OptionalText*, std::vector<std::string>*> target;
  std::string form;  ///< What the value looks like: "FILE", or choices between bars.
  std::string help;
  bool required = false;
  std::string group = "Options";
};

struct Usage {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  std::vector<std::string> examples;
};

class Command {
 public:
  virtual ~Command() = default;
  /// The options point into this object.
  virtual Usage usage() = 0;
  /// Returns the exit status, or throws `Failure`.
  virtual int run() = 0;
};

using Commands = std::vector<std::unique_ptr<Command>>;

/// The chosen command with its options filled in. Null after --help, --version or an error, with `status` set.
Command* parse_command_line(int argc, const char* const* argv, const Commands& commands, int& status);

}  // namespace aerobake::detail
