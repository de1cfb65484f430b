// The narrow slots between close, parallel walls, as in a stack of sheets.
#pragma once

#include "law/panels.hpp"

namespace aerobake::detail {

/// The pressure in a slot acts on both its walls alike, and its mouth is too fine for the rays of shadows. So a slot
/// is loaded as a duct, and its walls get none of the law's pressure.
class Slots {
 public:
  Slots() = default;
  /// Fills in the `slot_shares` of the panels, which must have been surveyed.
  Slots(std::vector<Panel>& panels, const Surface& surface);

  /// In the terms of `law_wrench`.
  V6<double> wrench(const dvec3& direction) const;

 private:
  struct Wall {
    dvec3 position, normal, long_axis;
    double width, length;  ///< Of the whole flat region.
    double gap;
    double area;  ///< Times its weight, and its share that lies in a slot.
  };
  std::vector<Wall> walls_;
};

}  // namespace aerobake::detail
