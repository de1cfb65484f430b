// Bodies that are made at run time. docs/how-to/destruction.md shows their use and their limits.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aerobake/bank.hpp"

namespace aerobake {

namespace detail {
struct CustomRecord;
class Draft;
}  // namespace detail

/// One body of a compound. A point p of it lies at `position` + `rotation` (`stretch` p) in the compound's frame.
struct Part {
  Body body;
  Vec3 position;
  Quat rotation;
  Vec3 stretch = {1, 1, 1};
};

/// The most triangles that `make_convex` takes.
inline constexpr std::size_t max_convex_triangles = 1000000;

/// Owns one body, which does not refer to what it was made from. Make it when a prop is placed or breaks, and not on
/// every tick. A failed call changes nothing.
///
/// Boxes, convex bodies and clusters lie inside this object and never allocate: take `body()` again after moving or
/// copying it. Stretched and compound bodies lie in the allocator's memory, which copies share: their handle outlives a
/// move. Copying never allocates.
class CustomBody {
 public:
  CustomBody() = default;
  explicit CustomBody(const Allocator& allocator) : allocator_(allocator) {}
  CustomBody(const CustomBody& other) noexcept;
  CustomBody(CustomBody&& other) noexcept;
  CustomBody& operator=(CustomBody other) noexcept;
  ~CustomBody();

  /// A box about the frame's zero, which stalls and tumbles much as its bake would. Edges must be finite and not
  /// negative, and at least two of them positive: one of zero makes a sheet.
  [[nodiscard]] Status make_box(Vec3 edges);
  [[nodiscard]] Status make_cuboid(Vec3 edges) { return make_box(edges); }

  /// Kerner's published formula for the same edges. It has twice a cube's drag, and never turns.
  [[nodiscard]] Status make_kerner_box(Vec3 edges);

  /// A piece of debris from its convex hull, in the frame of its vertices. `indices` has three for each triangle, wound
  /// either way. A mesh that is open, dented or has faces twice gives `NotConvex`, and a flat one `Degenerate`. The
  /// time is linear in the triangles, and more than `max_convex_triangles` give `InvalidArgument`.
  [[nodiscard]] Status make_convex(Strided<const Vec3> vertices, std::size_t vertex_count, const std::uint32_t* indices,
                                   std::size_t triangle_count);

  /// Pieces of one fracture set that are still joined, as one box in the frame of the intact whole.
  /// Faces between two of the pieces feel no air. `pieces` holds body indices, leaves or parent chunks, in
  /// any order; repeats and overlaps count once in the drag. The time is linear in the size of the set.
  [[nodiscard]] Status make_cluster(const Bank& bank, const std::uint32_t* pieces, std::size_t count);

  /// The body with every point of its frame multiplied by `stretch`. A negative factor mirrors. The result is exact
  /// where the factors are equal but for their signs. No body, a factor that is zero or not finite, or a result that
  /// floats cannot hold gives `InvalidArgument`.
  [[nodiscard]] Status make_stretched(const Body& body, Vec3 stretch);

  /// One rigid body of several, which shade one another. Its centroid and inertia are those of one density throughout.
  /// It has the primitives of all its parts, and controls of the same name become one. Its `up()` is the first among
  /// its parts' that is not Y, if there is one. No parts, a part that `make_stretched` would refuse, a pose that is not
  /// finite, a rotation of zero, or meshes both in air and in water give `InvalidArgument`.
  [[nodiscard]] Status make_compound(const Part* parts, std::size_t count);

  /// No body until a call above has succeeded. The handle ends with the next call that succeeds, and may be its source.
  Body body() const;

 private:
  friend class detail::Draft;
  struct Shared;
  Status keep(detail::CustomRecord& made, int up_axis = 0);

  // All zeros is the empty state, which the C API relies on.
  alignas(8) unsigned char storage_[348] = {};
  std::int32_t up_axis_ = 0;
  Allocator allocator_;
  Shared* shared_ = nullptr;  ///< If there is one, `storage_` is unused.
};

}  // namespace aerobake
