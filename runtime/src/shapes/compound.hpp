// Several bodies as one.
#pragma once

#include "shapes/shade.hpp"

namespace aerobake::detail {

/// What a compound needs of a mesh, whatever its pose.
struct PartModel {
  void read(const Body& body);

  Matrix3 reaches = {};
  ShapeTerms terms;
  double box_weight = 0;  ///< The multiple of its stand-in box's force that is nearest to its own.
  bool is_box = false;
  int cells = 0;
};

/// A part without a stretch.
struct MeshPart {
  Part part;
  const PartModel* model;
};

/// Fills the wrenches of `grid`, and takes the covered faces from the record's area. The parts are sampled and shaded
/// on `coarse`. `boxes` and `blocks` are scratch for a `Shade` on that.
ShapeTerms join_terms(Span<MeshPart> parts, ShadingBox* boxes, LineBlock* blocks, const CornerGrid& coarse,
                      const CornerGrid& grid, BodyRecord& joined);

/// Makes compounds, and remembers each distinct part of the last one: its stretched copy, and its `PartModel`. So it is
/// quick to make a compound again with a part more or fewer. Parts are known by their contents, and the result has
/// the bits of `CustomBody::make_compound` whatever came before.
class CompoundBuilder {
 public:
  explicit CompoundBuilder(const Allocator& allocator) : allocator_(allocator) {}
  CompoundBuilder(const CompoundBuilder&) = delete;
  CompoundBuilder& operator=(const CompoundBuilder&) = delete;
  ~CompoundBuilder() { forget(true); }

  /// As `compound.make_compound`. It keeps no pointer to the parts or their bodies.
  [[nodiscard]] Status make(Span<Part> parts, CustomBody& compound);

 private:
  struct Known;
  Status find(const Part& part, MeshPart& found);
  /// All, or those that no `find` has used since the last call.
  void forget(bool all);

  Allocator allocator_;
  Known* known_ = nullptr;
};

}  // namespace aerobake::detail
