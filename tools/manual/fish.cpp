#include <fmt/format.h>

#include "manual/manual.hpp"
#include "manual/syntax.hpp"

namespace aerobake::detail {
namespace {

constexpr const char* fish_start = R"(# Completion of aerobake for fish.
function __aerobake_command_is
    set -l words (commandline -opc)
    test "$words[2]" = "$argv[1]"
end

function __aerobake_banks
    __fish_complete_suffix .aero | string match --entire --regex '(?:\.aero|/)(?:\t|$)'
end

complete -c aerobake -f
complete -c aerobake -l help -d 'List the commands or options'
complete -c aerobake -n __aerobake_command_is -l version -d 'Print the version'
)";

std::string fish_word(std::string_view text) { return "'" + backslashed(text, "\\'") + "'"; }

std::string fish_offer(const Syntax& syntax) {
  switch (syntax.offer) {
    case Offer::Choices:
      return fmt::format(" -f -a '{}'", fmt::join(syntax.choices, " "));
    case Offer::Files:
      return " -F";
    case Offer::Banks:
      return " -f -a '(__aerobake_banks)'";
    case Offer::Folders:
      return " -f -a '(__fish_complete_directories)'";
    default:
      return " -f";
  }
}

}  // namespace

std::string fish_completion(const std::vector<Usage>& usages) {
  std::string text = fish_start;
  for (const Usage& usage : usages) {
    text += fmt::format("\ncomplete -c aerobake -n __aerobake_command_is -a {} -d {}\n", usage.name,
                        fish_word(usage.summary));
    for (const Option& option : usage.options) {
      const Syntax syntax(option);
      text += fmt::format("complete -c aerobake -n '__aerobake_command_is {}'", usage.name);
      for (const std::string& flag : syntax.flags) {
        text += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
      }
      if (!syntax.positional()) {
        text += fmt::format("{} -d {}", syntax.offer == Offer::NoValue ? "" : " -r", fish_word(option.help));
      }
      text += fish_offer(syntax) + "\n";
    }
  }
  return text;
}

}  // namespace aerobake::detail
