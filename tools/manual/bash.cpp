#include <fmt/format.h>

#include "manual/manual.hpp"
#include "manual/syntax.hpp"

namespace aerobake::detail {
namespace {

constexpr const char* bash_script = R"(# Completion of aerobake for bash.
_aerobake() {{
  local word=$2 previous=$3 offer='' words='' path paths
  # Bash splits --law=basic into three words.
  if [[ $previous == = ]]; then
    previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  elif [[ ${{COMP_WORDS[COMP_CWORD]}} == = ]]; then
    word=''
  fi

  if ((COMP_CWORD == 1)); then
    words='{} --help --version'
  else
    case "${{COMP_WORDS[1]}} $previous" in
{}    esac
  fi

  COMPREPLY=()
  case $offer in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
    banks)
      compopt -o filenames
      mapfile -t paths < <(compgen -f -- "$word")
      for path in "${{paths[@]}}"; do
        [[ $path != *.aero && ! -d ${{path/#\~/$HOME}} ]] || COMPREPLY+=("$path")
      done
      ;;
    *) mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word") ;;
  esac
  return 0
}}
complete -F _aerobake aerobake
)";

std::string bash_offer(const Syntax& syntax) {
  switch (syntax.offer) {
    case Offer::Files:
      return "offer=files";
    case Offer::Banks:
      return "offer=banks";
    case Offer::Folders:
      return "offer=folders";
    default:
      return fmt::format("words='{}'", fmt::join(syntax.choices, " "));
  }
}

/// The cases for "COMMAND PREVIOUS_WORD": each option that takes a value, and then any other place.
std::string bash_cases(const Usage& usage) {
  std::string cases;
  std::string flags;
  std::string positional = ":";
  for (const Option& option : usage.options) {
    const Syntax syntax(option);
    if (syntax.positional()) positional = bash_offer(syntax);
    for (const std::string& flag : syntax.flags) {
      flags += flag + " ";
      if (syntax.offer != Offer::NoValue)
        cases += fmt::format("      '{} {}') {} ;;\n", usage.name, flag, bash_offer(syntax));
    }
  }
  return cases + fmt::format("      '{} '*) if [[ $word == -* ]]; then words='{}--help'; else {}; fi ;;\n", usage.name,
                             flags, positional);
}

}  // namespace

std::string bash_completion(const std::vector<Usage>& usages) {
  std::vector<std::string> names;
  std::string cases;
  for (const Usage& usage : usages) {
    names.push_back(usage.name);
    cases += bash_cases(usage);
  }
  return fmt::format(bash_script, fmt::join(names, " "), cases);
}

}  // namespace aerobake::detail
