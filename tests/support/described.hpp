// Bodies baked from the text of a description.
#pragma once

#include "authoring/description.hpp"
#include "support/bodies.hpp"

namespace aerobake::detail {

class Described {
 public:
  /// `primitives` follows `[[body]]`.
  explicit Described(const std::string& primitives)
      : held_(bake_description("test", "test.aero.toml", "[[body]]\n" + primitives, {}).bank) {}

  const Bank& bank() const { return held_.bank(); }
  Body body() const { return bank().body(0); }

  /// About the frame's zero, moving through still air.
  Six wrench(const dvec3& velocity, const dvec3& spin = {}, const PrimitiveState& primitives = {}) const {
    BodyState state;
    state.center_of_mass_body = {};
    state.velocity = narrow(velocity);
    state.spin = narrow(spin);
    state.primitives = primitives;
    const Wrench result = compute_force(body(), state);
    return {widen(result.force), widen(result.torque)};
  }

 private:
  HeldBank held_;
};

/// One of each kind, off centre and turned, and a compound of them all.
inline const std::vector<Described>& assorted_primitives() {
  static const std::vector<Described> bodies = [] {
    std::vector<Described> made;
    std::string all;
    for (const char* kind :
         {"sphere]]\nradius = 0.2", "spinner]]\nradius = 0.2\nlength = 1", "plate]]\nspan = 2\nchord = 0.3",
          "slender]]\nradius = 0.05\nlength = 2", "foil]]\narea = 1",
          "foil]]\narea = 1\npolar_deg = [[-12, -0.6, 0.05], [0, 0.3, 0.01], [14, 1.4, 0.06]]",
          "canopy]]\ndesign_mass = 10"}) {
      const std::string text = fmt::format("[[body.{}\nposition = [0.3, -0.2, 0.{}]\nrotation_deg = [1{}, 20, 30]\n",
                                           kind, made.size(), made.size());
      made.emplace_back(text);
      all += text;
    }
    made.emplace_back(all);
    return made;
  }();
  return bodies;
}

}  // namespace aerobake::detail
