// How debris flies, beside what has been published. docs/theory/validation.md has the sources and the results.
#pragma once

#include <functional>
#include <memory>

#include "flight/flight.hpp"
#include "settings/settings.hpp"

namespace aerobake::detail {

/// A body that keeps its own storage.
using OwnedBody = std::shared_ptr<const Body>;
/// One of the ways to get a body from a mesh.
using BodyMaker = std::function<OwnedBody(const Mesh&)>;

/// With the shipping defaults, but for `values`.
BodyMaker baked_with(const SettingValues& values);
OwnedBody made_at_run_time(const Mesh& convex);

/// Convex, with the volume of a ball 4 cm across: flatness from 0.06 to 1, and elongation from 0.12 to 1.
std::vector<Mesh> make_shards(unsigned seed, std::size_t count = 30);
/// A cube, bricks, tiles, discs, cylinders and ellipsoids of that volume.
std::vector<std::pair<std::string, Mesh>> regular_pieces();

/// Means over several releases, and over the second half of each.
struct Fall {
  double sink = 0;      ///< m/s
  double drop = 0;      ///< Metres, over the whole time.
  double drift = 0;     ///< Degrees from the vertical.
  double tumble = 0;    ///< Rad/s, across the flow.
  double airspeed = 0;  ///< m/s
  double hanging = 0;   ///< The share of the releases that end up in one attitude.
};

struct Releases {
  int count = 4;
  double seconds = 20;
  double rate = 60;
  double spin = 5;         ///< Rad/s about each axis, at random.
  bool edge_down = false;  ///< With its Z level and its X about upright, as Mahadevan, Ryu and Samuel dropped strips.
};

/// From rest, in any attitude unless `edge_down`.
Fall mean_fall(const Body& body, double mass, const Releases& releases = {});

/// Of a piece of 1,500 kg/m³, with its error as a share of Bagheri and Bonadonna's speed.
struct StoneFall {
  Fall fall;
  double error;
};
StoneFall stone_fall(const Mesh& convex, const Body& body);

/// The error in the distance that the wind carries a cube, a sheet of plywood, a pole and a timber, as a share of Lin,
/// Holmes and Letchford's at the end of their range.
std::vector<std::pair<std::string, double>> windborne_errors(const BodyMaker& make);

/// The speed of the edge of a plate 0.2 m wide over its airspeed, and its drift in degrees.
std::pair<double, double> plate_edge_speed(const BodyMaker& make, double aspect);
/// The powers of a strip's thickness and width with which its rate of tumbling goes.
std::pair<double, double> strip_exponents(const BodyMaker& make);
/// How far 5 g of A4 falls in 10 s.
double paper_drop(const Body& sheet, double rate);

double median_of(std::vector<double> values);

}  // namespace aerobake::detail
