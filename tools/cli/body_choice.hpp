// The arguments by which `eval` and `simulate` name their body.
#pragma once

#include "aerobake/custom_body.hpp"
#include "cli/command.hpp"

namespace aerobake::detail {

class BodyChoice {
 public:
  /// Puts the file, --body, --convex and --stretch first.
  void add_to(std::vector<Option>& options);

  /// Opens the bank or makes the convex body, and stretches it. The result lives as long as this object.
  Body open();

  const std::string& path() const { return *path_; }
  /// The bank's, at the stretched volume. 0 for none.
  double mass() const { return mass_; }
  bool is_convex() const { return convex_; }
  bool is_stretched() const { return stretch_.has_value(); }
  /// Empty, and Y up, for a convex body.
  const Bank& bank() const { return mapped_.bank(); }

 private:
  Body open_unstretched();

  OptionalText path_, name_, stretch_;
  bool convex_ = false;
  double mass_ = 0;
  MappedBank mapped_;
  CustomBody made_;
  CustomBody stretched_;
};

}  // namespace aerobake::detail
