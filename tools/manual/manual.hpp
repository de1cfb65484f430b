// The manual page and the shells' completions, written from the commands' own `Usage`.
#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace aerobake::detail {

std::string man_page(const std::vector<Usage>& usages);
std::string bash_completion(const std::vector<Usage>& usages);
std::string zsh_completion(const std::vector<Usage>& usages);
std::string fish_completion(const std::vector<Usage>& usages);

}  // namespace aerobake::detail
