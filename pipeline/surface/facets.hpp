// Reduces a fracture set's surface to flat facets, from which the runtime builds clusters.
#pragma once

#include "bank/layout.hpp"
#include "surface/surface.hpp"

namespace aerobake::detail {

struct FacetSet {
  std::vector<Facet> facets;
  float scale = 0;
};

struct Leaf {
  Mesh mesh;  ///< Its wetted patches, wound outward, in the frame of the whole.
  std::vector<bool> two_sided;
  double drag = 1;  ///< Its mean pressure on its own, as a share of the basic law's.
};

/// `whole_drag` is the intact whole's drag area: the trace of its damping matrix's translation block.
/// For `sided` facets the runtime applies the law, so each drag here holds the drag scale alone.
FacetSet find_facets(const std::vector<Leaf>& leaves, const Bounds& whole, double whole_drag, double crack, bool sided);

}  // namespace aerobake::detail
