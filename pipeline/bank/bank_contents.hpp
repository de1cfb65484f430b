// A bank as editable records. Baking, packing and caching all go through these, so that a bank's bytes
// depend on its contents alone and not on how they were gathered.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aerobake/inspect.hpp"
#include "bank/primitive_layout.hpp"
#include "bank/wind_layout.hpp"
#include "geometry/mesh.hpp"
#include "model/fluid.hpp"
#include "settings/settings.hpp"

namespace aerobake::detail {

inline const ShapeHeader& header_of(const std::string& shape) {
  return *reinterpret_cast<const ShapeHeader*>(shape.data());
}

/// Multiplies the forces of a stored shape, but not of the primitives after it.
void scale_shape(std::string& shape, double factor);

struct BodyEntry {
  std::string name;
  std::string parent;      ///< Empty for none.
  BodyRecord record = {};  ///< Its offsets and its parent are set when the bank is written.
  std::string shape;       ///< With its primitives, if the record says that it has some.
  std::optional<FluidRecord> fluid;
  std::optional<RestPose> rest;
  std::optional<Quat> node_rotation;  ///< Only beside a `rest`.
  std::vector<Facet> facets;          ///< On the intact whole of a fracture set.
  float facet_scale = 0;
  bool sided_facets = false;
  float mass = 0;
  bool is_node = false;

  const ShapeHeader& header() const { return header_of(shape); }
  /// Once it has its shape. A fluid that does nothing takes no bytes.
  void set_fluid(const Fluid& values);

  /// What it adds to a bank where it shares no data.
  std::size_t bytes() const;
};

struct WindEntry {
  explicit WindEntry(const WindInfo& info);

  std::string name;
  std::vector<std::uint64_t> words;

  const Volume& volume() const { return *reinterpret_cast<const Volume*>(words.data()); }
  void set_mask(std::uint32_t mask) { reinterpret_cast<Volume*>(words.data())->mask = mask; }
};

struct BankContents {
  Axes axes = y_up_axes;
  std::vector<BodyEntry> bodies;
  std::vector<WindEntry> winds = {};

  bool empty() const { return bodies.empty() && winds.empty(); }
};

/// Names must be distinct.
std::string write_bank(const BankContents& contents);

BankContents read_bank(const Bank& bank);
/// Checks the bytes as the runtime does.
BankContents read_bank(std::string_view bytes);

/// The cubes that index a bank's tunnels, Y up.
struct TunnelCells {
  double size;
  std::vector<dvec3> corners;  ///< The lowest of each.
};

TunnelCells tunnel_cells(const Bank& bank);

/// Gathers banks, and refuses two that use one name or different axes.
class BankMerger {
 public:
  /// `source` is for messages. On failure nothing is added.
  void add(BankContents contents, const std::string& source);
  /// A node's body gives way to another of its name. `yielded`, if given, gains a note of each.
  BankContents contents(std::vector<std::string>* yielded = nullptr) const;
  const Axes& axes() const { return contents_.axes; }
  bool empty() const { return contents_.empty() && nodes_.empty(); }
  /// Nodes' bodies do not count.
  bool has_body(const std::string& name) const { return body_sources_.contains(name); }
  bool has_wind(const std::string& name) const { return wind_sources_.contains(name); }

 private:
  BankContents contents_;  ///< Without the nodes' bodies.
  std::vector<BodyEntry> nodes_;
  std::string first_source_;
  std::map<std::string, std::string> body_sources_;
  std::map<std::string, std::string> wind_sources_;
};

}  // namespace aerobake::detail
