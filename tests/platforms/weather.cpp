#include <iterator>

#include "scene.hpp"

namespace scene {
namespace {

aerobake::Tornado twister() {
  static constexpr aerobake::CurvePoint radius[] = {{0, 90}, {0.3F, 150}, {1, 240}};
  static constexpr aerobake::CurvePoint around[] = {{0, 0}, {0.2F, 1}, {1, 0.4F}};
  static constexpr aerobake::CurvePoint inward[] = {{0, 0}, {0.5F, 0.9F}, {1, 1}};
  static constexpr aerobake::CurvePoint lift[] = {{0, 1}, {0.5F, 0.45F}, {0.9F, 0}};
  aerobake::Tornado tornado;
  tornado.height = 500;
  tornado.radius = {radius, std::size(radius)};
  tornado.spin = 0.05F;
  tornado.tangential_speed = 45;
  tornado.radial_speed = -40;
  tornado.up_speed = 70;
  tornado.tangential = {around, std::size(around)};
  tornado.radial = {inward, std::size(inward)};
  tornado.up_by_height = {lift, std::size(lift)};
  tornado.orbits[0] = {15, 11};
  tornado.orbits[1] = {30, -17};
  tornado.orbits[2] = {25, 23};
  tornado.top_lag = 6;
  tornado.ground_layer = 3;
  tornado.gust = {5, 4, 50, 1};
  return tornado;
}

void add_tunnels(aerobake::WindField& field) {
  const aerobake::TunnelPoint low[] = {
      {{-200, 20, -40}, 40, 18, 3, 4, {}}, {{-20, 35, 30}, 30, 36, 5, 8, {}}, {{190, 90, -20}, 50, 22, 8, 4, {}}};
  const aerobake::TunnelPoint high[] = {{{0, 250, -250}, 70, 15, 0, 5, {}}, {{30, 300, 250}, 90, 25, -4, 5, {1, 0, 2}}};
  // One is found through the grid, and the other by a scan.
  require_ok(field.add(aerobake::Tunnel{low, std::size(low), 0.25F}));
  require_ok(field.index_tunnels());
  require_ok(field.add(aerobake::Tunnel{high, std::size(high), 0.4F}));
}

}  // namespace

Weather::Weather(const aerobake::Bank& bank) {
  require_ok(field_.add_bank(bank));
  require_ok(field_.add(twister(), &tornado_));
  require_ok(field_.move(tornado_, {-30, 0, 10}, {2, 0, -1}, 0));
  require_ok(field_.add(aerobake::Storm{{60, 0, 0}, 300, 280, {9, 0, 4}, 0.03F, 0.3F}, &storm_));
  add_tunnels(field_);

  const aerobake::CurvePoint profile[] = {{0, 0.5F}, {200, 1.5F}};
  require_ok(field_.add(aerobake::Ambient{{3, 0, -2}, {profile, std::size(profile)}, {3, 5, 35, 11}}));
  require_ok(field_.add(aerobake::Vortex{{-150, 120, 0}, {150, 160, 20}, 10, 80, 20, 25, 5, 0.2F}));
  const float heights[] = {0, 5, 0, 10, 45, 20, 0, 15, 5};
  require_ok(field_.add(aerobake::Terrain{{-200, 0, -200}, 200, heights, 3, 3, 300}));
  require_ok(field_.add(aerobake::Shelter{{20, 30, -10}, {20, 60, 30}, {0, 0.3F, 0, 1}, 4, 0.7F, 0}));
}

void Weather::change(double time) {
  aerobake::Position base;
  require_ok(field_.center(tornado_, 0, time, base));
  require_ok(field_.move(tornado_, base, {-3, 0, 2}, time));
  require_ok(field_.fade(storm_, 0.3F, 10, time));
}

}  // namespace scene
