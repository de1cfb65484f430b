// Samples flown by `aerobake simulate`.
#pragma once

#include "support/workspace.hpp"

namespace aerobake::detail {

struct Moment {
  dvec3 position;
  glm::dquat rotation;
  dvec3 velocity, spin;
};

struct Turning {
  double farthest = 0;
  int reversals = 0;
};

class Flights : public Workspace {
 protected:
  std::vector<Moment> fly(const std::string& sample, const std::string& options) {
    take_sample(sample);
    bake(sample);
    std::vector<Moment> moments;
    for (const std::vector<double>& r : run("simulate out.aero " + options).rows()) {
      moments.push_back({{r[1], r[2], r[3]}, {r[7], r[4], r[5], r[6]}, {r[8], r[9], r[10]}, {r[11], r[12], r[13]}});
    }
    EXPECT_FALSE(moments.empty());
    return moments;
  }

  /// How a body that is dropped at a tilt turns about Z in six seconds.
  Turning drop(const std::string& sample, double mass, double degrees, int hz) {
    Turning turning;
    double angle = glm::radians(degrees);
    const std::vector<Moment> moments =
        fly(sample, fmt::format("--mass {} --hz {} --seconds 6{}", mass, hz, tilted(degrees)));
    for (std::size_t i = 1; i < moments.size(); ++i) {
      turning.farthest = std::max(turning.farthest, std::abs(angle += moments[i].spin.z / hz));
      turning.reversals += moments[i].spin.z * moments[i - 1].spin.z < 0 ? 1 : 0;
    }
    return turning;
  }

  static std::string tilted(double degrees) {
    return fmt::format(" --rotation 0,0,{},{}", std::sin(glm::radians(degrees) / 2),
                       std::cos(glm::radians(degrees) / 2));
  }
};

}  // namespace aerobake::detail
