#pragma once

#include "support/bodies.hpp"

namespace aerobake::detail {

inline Position place(const dvec3& p) { return {p.x, p.y, p.z}; }
inline dvec3 wind_at(const WindField& field, const dvec3& p, double time = 0) {
  return widen(field.sample(place(p), time).velocity);
}

template <class Description>
WindId add_to(WindField& field, const Description& description) {
  WindId id = WindId::None;
  EXPECT_EQ(field.add(description, &id), Status::Ok);
  return id;
}

template <class Description>
WindField field_of(const Description& description) {
  WindField field;
  add_to(field, description);
  return field;
}

/// Bends, and uses all five curves.
inline Tornado test_tornado(const dvec3& base = {}) {
  static constexpr CurvePoint radius[] = {{0, 120}, {1, 400}};
  static constexpr CurvePoint tangential[] = {{0, 0.5F}, {0.3F, 1}, {1, 0.2F}};
  static constexpr CurvePoint rising[] = {{0, 0.1F}, {1, 1}};
  static constexpr CurvePoint falling[] = {{0, 1}, {1, 0}};
  static constexpr CurvePoint halving[] = {{0, 1}, {1, 0.5F}};
  return {place(base),
          1500,
          {radius, 2},
          0.2F,
          60,
          -40,
          35,
          {tangential, 3},
          {rising, 2},
          {falling, 2},
          {halving, 2},
          {falling, 2},
          {{40, 23}, {90, -37}, {60, 51}},
          20};
}

/// Four points that wind at random.
inline std::vector<TunnelPoint> winding_points(Random& random, dvec3 at) {
  std::vector<TunnelPoint> points;
  for (int i = 0; i < 4; ++i) {
    const auto number = [&](double low, double high) { return static_cast<float>(random.between(low, high)); };
    points.push_back({place(at), number(8, 40), number(10, 40), number(0, 5), number(0, 8), {}});
    at += dvec3(90, 0, 0) + random.in_cube(70);
  }
  return points;
}

/// Adds a volume of a random kind near the origin.
inline WindId add_any(WindField& field, Random& random) {
  const dvec3 at = random.in_cube(30);
  const std::vector<TunnelPoint> points = winding_points(random, at);
  const float heights[] = {0, 9, 1, 7};
  switch (random.below(9)) {
    case 0:
      return add_to(field, Storm{place(at - dvec3(0, 40, 0)), 100, 100, {9, 0, 1}, 0.1F});
    case 1:
      return add_to(field, test_tornado(at - dvec3(0, 40, 0)));
    case 2:
      return add_to(field, Ambient{{3, 0, 1}, {}, {2, 6, 40, 7}});
    case 3:
      return add_to(field, Vortex{place(at), {90, 0, 0}, 2, 30, 10});
    case 4:
      return add_to(field, Terrain{place(at), 60, heights, 2, 2, 100});
    case 5:
      return add_to(field, Shelter{place(at), {9, 9, 9}, {}});
    default:
      return add_to(field, Tunnel{points.data(), points.size(), 0.2F});
  }
}

}  // namespace aerobake::detail
