#include "bake/fall_speed.hpp"

#include "bank/held_bank.hpp"
#include "geometry/axes.hpp"

namespace aerobake::detail {
namespace {

constexpr double fall_tolerance = 0.05;

}  // namespace

Descent find_fall(BodyEntry body, const Axes& axes, double speed) {
  // Pieces come by the hundred.
  const int drops = body.parent.empty() ? 12 : 6;
  body.parent.clear();
  body.facets.clear();
  const HeldBank held(write_bank({axes, {body}}));
  const Dropper dropper = {held.bank().body(0), body.mass, widen(held.bank().up()), drops};
  Descent fall = dropper.fall_near(speed);
  fall.level = dropper.level_fall_at(fall.drag_scale);
  return fall;
}

std::string complaint_about(const Descent& fall, double speed, const std::string& body) {
  if (std::abs(fall.mean / speed - 1) <= fall_tolerance) {
    if (fall.fastest < 1.5 * fall.slowest) return {};
    return fmt::format(
        "'{}' has no one fall speed: by how it starts, it falls at {:.3g} to {:.3g} m/s, and fall_speed is their mean; "
        "ask for another speed, or set drag_scale instead",
        body, fall.slowest, fall.fastest);
  }
  const std::string start =
      fmt::format("'{}' falls at {:.3g} m/s and not at its fall_speed of {:.3g}", body, fall.mean, speed);
  if (fall.drag_scale == Dropper::most_scale)
    return start + ", even with 1000 times its drag; lower its mass, or ask for a faster fall";
  if (fall.drag_scale == Dropper::least_scale)
    return start + ", even with a thousandth of its drag; raise its mass, or ask for a slower fall";
  return start + ", since near that speed it jumps from one way of falling to another; ask for another speed";
}

std::string remark_about(const Descent& fall, const std::string& body) {
  if (std::abs(fall.level - fall.mean) <= fall_tolerance * fall.mean) return {};
  return fmt::format(
      "'{}' falls at {:.3g} m/s from most starts, but at {:.3g} if it is let go exactly as it was authored; to see its "
      "usual fall, give simulate a --rotation",
      body, fall.mean, fall.level);
}

}  // namespace aerobake::detail
