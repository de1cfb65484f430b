#include <CLI/CLI.hpp>

#include "aerobake/bank.hpp"
#include "base/failure.hpp"
#include "base/text.hpp"
#include "build_info.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/wildcards.hpp"
#include "system/process.hpp"

namespace aerobake::detail {
namespace {

void add_option(CLI::App& app, const Option& option) {
  CLI::Option* added = nullptr;
  if (bool* const* flag = std::get_if<bool*>(&option.target)) {
    added = app.add_flag(option.name, **flag, option.help);
  } else if (OptionalText* const* text = std::get_if<OptionalText*>(&option.target)) {
    added = app.add_option_function<std::string>(
        option.name, [target = *text](const std::string& value) { *target = value; }, option.help);
    added->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  } else {
    added = app.add_option(option.name, *std::get<std::vector<std::string>*>(option.target), option.help);
    // A named list takes one value each time.
    if (option.name.starts_with('-')) added->allow_extra_args(false);
  }
  added->type_name(option.form)->required(option.required)->group(option.group);
}

/// The lists that have no option's name before them are lists of files.
void expand_file_lists(const Usage& usage) {
  for (const Option& option : usage.options) {
    std::vector<std::string>* const* list = std::get_if<std::vector<std::string>*>(&option.target);
    if (list == nullptr || option.name.starts_with('-')) continue;
    for (const std::string& argument : std::exchange(**list, {}))
      std::ranges::move(expand_wildcards(argument), std::back_inserter(**list));
  }
}

/// Names the nearest command or option, where the trouble is a word that is none.
std::string explain(const CLI::App& app, const CLI::ParseError& error, const std::vector<Usage>& usages) {
  const std::vector<std::string> unknown = app.remaining(true);
  if (unknown.empty()) return error.what();
  std::vector<std::string_view> known;
  for (const Usage& usage : usages) {
    if (app.get_subcommands().empty()) known.push_back(usage.name);
    if (!app.got_subcommand(usage.name)) continue;
    if (!unknown[0].starts_with('-')) return error.what();
    for (const Option& option : usage.options) {
      if (option.name.starts_with('-')) known.push_back(split(option.name, ",").back());
    }
  }
  if (known.empty()) return error.what();
  return fmt::format("unknown {} '{}'; did you mean '{}'?", app.get_subcommands().empty() ? "command" : "option",
                     unknown[0], nearest(unknown[0], known));
}

}  // namespace

Command* parse_command_line(int argc, const char* const* argv, const Commands& commands, int& status) {
  CLI::App app(program_summary, "aerobake");
  app.set_version_flag("--version", fmt::format("aerobake {} (bank format {})", baker_version(), format_version));
  app.require_subcommand(1);
  // On Windows too, a word that starts with a slash is a path.
  app.allow_windows_style_options(false);
  app.get_formatter()->column_width(36);
  app.footer(
      "Examples:\n  aerobake bake crate.fbx -o crate.aero\n  aerobake inspect crate.aero\n  aerobake bake --help\n\n"
      "Exit status: " +
      std::string(exit_statuses));

  std::vector<Usage> usages;
  for (const auto& command : commands) {
    const Usage& usage = usages.emplace_back(command->usage());
    CLI::App& sub = *app.add_subcommand(usage.name, usage.summary);
    for (const Option& option : usage.options) add_option(sub, option);
    std::string footer = "Examples:";
    for (const std::string& example : usage.examples) footer += "\n  " + example;
    sub.footer(footer);
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& done) {
    status = app.exit(done);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    const std::string name = app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
    print_error(explain(app, error, usages));
    print_status(fmt::format("Run 'aerobake {}--help' for usage.", name));
    status = static_cast<int>(Fault::Usage);
    return nullptr;
  }
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (!app.got_subcommand(usages[i].name)) continue;
    if (!shell_expands_wildcards()) expand_file_lists(usages[i]);
    return commands[i].get();
  }
  return nullptr;
}

}  // namespace aerobake::detail
