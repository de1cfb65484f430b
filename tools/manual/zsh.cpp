#include <fmt/format.h>

#include "manual/manual.hpp"
#include "manual/syntax.hpp"

namespace aerobake::detail {
namespace {

constexpr const char* zsh_script = R"(#compdef aerobake

if (( CURRENT == 2 )); then
  local -a subcommands=(
{}    "--help:List the commands"
    "--version:Print the version"
  )
  _describe command subcommands
  return
fi

shift words
(( CURRENT-- ))
case $words[1] in
{}esac
)";

std::string zsh_word(std::string_view text) { return '"' + backslashed(text, "\\\"$`") + '"'; }

std::string zsh_value(const Option& option, const Syntax& syntax) {
  const std::string label = ":" + backslashed(option.form, ":") + ":";
  switch (syntax.offer) {
    case Offer::NoValue:
      return "";
    case Offer::Choices:
      return fmt::format("{}({})", label, fmt::join(syntax.choices, " "));
    case Offer::Files:
      return label + "_files";
    case Offer::Banks:
      return label + "_files -g '*.aero(-.)'";
    case Offer::Folders:
      return label + "_files -/";
    default:
      return label + " ";
  }
}

std::string zsh_case(const Usage& usage) {
  std::string text = fmt::format("  {}) _arguments -S \\\n", usage.name);
  for (const Option& option : usage.options) {
    const Syntax syntax(option);
    const std::string repeats = syntax.repeats ? "*" : "";
    if (syntax.positional()) text += fmt::format("    {} \\\n", zsh_word(repeats + zsh_value(option, syntax)));
    for (const std::string& flag : syntax.flags) {
      const bool takes_equals = syntax.offer != Offer::NoValue && flag.starts_with("--");
      const std::string spec = fmt::format("{}{}{}[{}]{}", repeats, flag, takes_equals ? "=" : "",
                                           backslashed(option.help, "\\[]"), zsh_value(option, syntax));
      text += fmt::format("    {} \\\n", zsh_word(spec));
    }
  }
  return text + "    \"--help[List the options]\" ;;\n";
}

}  // namespace

std::string zsh_completion(const std::vector<Usage>& usages) {
  std::string names;
  std::string cases;
  for (const Usage& usage : usages) {
    names += fmt::format("    {}\n", zsh_word(usage.name + ":" + usage.summary));
    cases += zsh_case(usage);
  }
  return fmt::format(zsh_script, names, cases);
}

}  // namespace aerobake::detail
