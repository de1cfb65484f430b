#include <fmt/format.h>

#include <algorithm>

#include "build_info.hpp"
#include "manual/manual.hpp"
#include "manual/syntax.hpp"

namespace aerobake::detail {
namespace {

/// Text that roff prints as it stands, so that it can be pasted into a shell.
std::string roff(std::string_view text) {
  std::string result = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    switch (c) {
      case '\\':
        result += "\\e";
        break;
      case '-':
        result += "\\-";
        break;
      case '\'':
        result += "\\(aq";
        break;
      case '`':
        result += "\\(ga";
        break;
      case '~':
        result += "\\(ti";
        break;
      case '^':
        result += "\\(ha";
        break;
      default:
        result += c;
    }
  }
  return result;
}

std::string typed(const Option& option) {
  const Syntax syntax(option);
  std::string value = fmt::format("\\fI{}\\fR{}", roff(option.form), syntax.repeats ? "..." : "");
  if (syntax.positional()) return value;
  const std::string flags = fmt::format("\\fB{}\\fR", roff(fmt::format("{}", fmt::join(syntax.flags, ", "))));
  return syntax.offer == Offer::NoValue ? flags : flags + " " + value;
}

std::string synopsis(const Usage& usage) {
  std::string needed;
  bool has_options = false;
  for (Option option : usage.options) {
    const Syntax syntax(option);
    if (!syntax.positional()) option.name = syntax.flags.front();
    if (option.required) {
      needed += " " + typed(option);
    } else if (syntax.positional()) {
      needed += " [" + typed(option) + "]";
    } else {
      has_options = true;
    }
  }
  return fmt::format("\\fBaerobake {}\\fR{}{}\n", roff(usage.name), needed, has_options ? " [\\fIOPTION\\fR...]" : "");
}

std::string command_section(const Usage& usage) {
  std::string text = fmt::format(".SS aerobake {}\n{}.\n", roff(usage.name), roff(usage.summary));
  std::vector<std::string> groups;
  for (const Option& option : usage.options) {
    if (std::find(groups.begin(), groups.end(), option.group) == groups.end()) groups.push_back(option.group);
  }
  for (const std::string& group : groups) {
    if (group != groups.front()) text += fmt::format(".PP\n{}:\n", roff(group));
    for (const Option& option : usage.options) {
      if (option.group == group) text += fmt::format(".TP\n{}\n{}.\n", typed(option), roff(option.help));
    }
  }
  text += ".PP\nExamples:\n.RS\n.EX\n";
  for (const std::string& example : usage.examples) text += roff(example) + "\n";
  return text + ".EE\n.RE\n";
}

}  // namespace

std::string man_page(const std::vector<Usage>& usages) {
  std::string synopses;
  std::string sections;
  for (const Usage& usage : usages) {
    synopses += synopsis(usage);
    sections += command_section(usage);
  }
  // It has no date, so that one version always gives the same bytes.
  return fmt::format(R"(.TH AEROBAKE 1 "" "aerobake {}"
.nh
.ad l
.SH NAME
aerobake \- bake aerodynamics for games
.SH SYNOPSIS
.nf
{}\fBaerobake\fR [\fICOMMAND\fR] \fB\-\-help\fR
\fBaerobake \-\-version\fR
.fi
.SH DESCRIPTION
{}
.SH COMMANDS
{}.SH EXIT STATUS
{}
.SH SEE ALSO
The full manual is in \fIshare/doc/aerobake\fR, under the prefix that aerobake is installed in.
)",
                     baker_version(), synopses, roff(program_summary), sections, roff(exit_statuses));
}

}  // namespace aerobake::detail
