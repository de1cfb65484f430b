// The options that `eval` and `simulate` share for bodies with primitives.
#pragma once

#include "aerobake/force.hpp"
#include "cli/command.hpp"

namespace aerobake::detail {

class PrimitiveOptions {
 public:
  /// With `timed`, a control may be turned at a later time. The options point into this object.
  void add_to(std::vector<Option>& options, bool timed);

  /// The state at time 0. Its angles point into this object. Fails on a control that the body lacks.
  PrimitiveState prepare(const Body& body);
  /// Turns the controls whose time has come.
  void advance_to(double time);

 private:
  struct Turn {
    double time;
    std::uint32_t control;
    float angle;
  };
  Turn turn_in(const std::string& text, const Body& body) const;

  bool timed_ = false;
  std::vector<std::string> controls_;
  OptionalText viscosity_, water_, water_density_, water_viscosity_;
  std::vector<Turn> turns_;
  std::vector<float> angles_;
};

}  // namespace aerobake::detail
