// Published wind-tunnel values, and the meshes and flows that they were measured on.
#pragma once

#include <map>
#include <string>

#include "aerobake/primitives.hpp"
#include "law/aerodynamics.hpp"

namespace aerobake::detail {

struct PublishedRow {
  std::string family;
  std::string label;
  std::string source;
  std::size_t mesh;  ///< In `PublishedValues::meshes`.
  dvec3 direction;   ///< In which the body moves.
  dvec3 axis;        ///< The coefficient is the force along this, over the dynamic pressure and `area`.
  double area;
  double value;
  double spin = 0;   ///< About +Z, at unit speed.
  double floor = 0;  ///< An error is a share of the value, or of this where that is more.

  double miss(double predicted) const { return (predicted - value) / std::max(std::abs(value), floor); }
};

struct PublishedValues {
  std::vector<Mesh> meshes;
  std::vector<PublishedRow> rows;
};

/// Each file lists plain shapes by their proportions, or objects by their meshes. Of the plain shapes, rows under 0.1
/// are left out, since a relative error means little there.
PublishedValues read_published(const std::vector<std::string>& files);

/// Each row's coefficient through a bank baked with `options`, and the runtime.
std::vector<double> baked_coefficients(const PublishedValues& published, const BakeOptions& options,
                                       double viscosity = air_viscosity);

struct PublishedScore {
  std::map<std::string, double> families;  ///< Mean relative errors.
  double mean = 0;                         ///< Of the families' means.
  double row_mean = 0;
  double worst_row = 0;
  int wrong_signs = 0;
};

PublishedScore score_of(const PublishedValues& published, const std::vector<double>& predicted);

}  // namespace aerobake::detail
