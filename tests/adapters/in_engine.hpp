// The fixture of the adapters' suites. `Rig` wraps one engine's world and its air.
#pragma once

#include <functional>

#include "support/winds.hpp"

namespace aerobake::detail {

template <class Rig>
class InEngine : public ::testing::Test {
 protected:
  void run(double seconds, int sub_steps = 1) {
    for (int i = 0; i < seconds * rate_; ++i) {
      each_tick_();
      woken_ = std::max(woken_, rig_.air.begin_tick(time_));
      rig_.update(1.0F / static_cast<float>(rate_), sub_steps);
      time_ += 1.0 / rate_;
    }
  }

  /// Measured from the way that it goes.
  double speed_of_fall(typename Rig::Handle handle, int sub_steps = 1) {
    run(12, sub_steps);
    const double height = rig_.position(handle).y;
    run(1, sub_steps);
    return height - rig_.position(handle).y;
  }

  static double terminal_speed(const Baked& baked, double mass) {
    return std::sqrt(mass * 9.81 / baked.wrench({{0, -1, 0}, {}}).linear.y);
  }

  void blow(const dvec3& velocity) {
    breeze_ = field_of(Ambient{narrow(velocity), {}, {}});
    rig_.air.options().wind = &breeze_;
  }

  /// The air's load in a short step.
  Wrench first_load(typename Rig::Handle handle) {
    rig_.air.step(1e-4F);
    return rig_.air.last_load(handle).value().wrench;
  }

  WindField breeze_;
  Rig rig_;
  /// Its pivot is at its base, while the engine's box is centred.
  Baked crate_{box_at({1, 1, 1}, {0, 0.5, 0})};
  int rate_ = 60;
  std::function<void()> each_tick_ = [] {};
  double time_ = 0;
  std::size_t woken_ = 0;
};

}  // namespace aerobake::detail
