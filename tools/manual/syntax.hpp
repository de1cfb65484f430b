// How an option is typed, as a shell needs to know it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"

namespace aerobake::detail {

/// What a shell can offer as an option's value.
enum class Offer { NoValue, Nothing, Choices, Files, Banks, Folders };

struct Syntax {
  explicit Syntax(const Option& option);
  bool positional() const { return flags.empty(); }

  std::vector<std::string> flags;  ///< Such as "-o" and "--output".
  bool repeats = false;
  Offer offer = Offer::Nothing;
  std::vector<std::string> choices;
};

/// With a backslash before each of the characters in `special`.
std::string backslashed(std::string_view text, std::string_view special);

}  // namespace aerobake::detail
