// Checks the arguments of stretched and compound bodies, and finds their memory.
#include <algorithm>
#include <new>
#include <utility>

#include "bank/access.hpp"
#include "bank/checksum.hpp"
#include "bank/validate.hpp"
#include "core/buffer.hpp"
#include "shapes/compound.hpp"
#include "shapes/custom_record.hpp"
#include "shapes/derived_fluid.hpp"
#include "shapes/primitive_lists.hpp"
#include "shapes/stretch.hpp"

namespace aerobake {
namespace detail {

/// A body in the making, which replaces its target's only when it is finished.
class Draft {
 public:
  explicit Draft(CustomBody& target) : target_(target), made_(target.allocator_), corners_(target.allocator_) {}

  /// Makes room for the body and for this many corners, and writes the parts' primitives.
  Status start(const BodyRecord& measures, const ShapeHeader& header, Span<Part> parts, std::size_t corners) {
    if (!is_sound(measures)) return Status::InvalidArgument;
    const std::size_t list_bytes = joined_list_bytes(parts);
    if (list_bytes > max_bank_bytes || !corners_.make_room(corners)) return Status::OutOfMemory;
    const std::size_t bytes = sizeof(CustomBody::Shared) + shape_bytes(header) + list_bytes + shape_overread;
    void* memory = allocate(made_.allocator_, bytes);
    if (memory == nullptr) return Status::OutOfMemory;
    made_.shared_ = new (std::memset(memory, 0, bytes)) CustomBody::Shared;
    record() = measures;
    record().has_primitives = list_bytes > 0 ? 1 : 0;
    record().parent = no_body;
    record().rest_pose = no_offset;
    std::memcpy(shape(), &header, sizeof header);
    if (list_bytes > 0) write_joined_list(parts, static_cast<char*>(shape()) + shape_bytes(header));
    return Status::Ok;
  }

  BodyRecord& record() const { return made_.shared_->record; }
  void* shape() const {
    static_assert(sizeof(CustomBody::Shared) == offsetof(CustomBody::Shared, fluid) + sizeof(FluidRecord));
    return made_.shared_ + 1;
  }
  Corner* corners() const { return corners_.begin(); }

  /// Fails if a value has overflowed, or a mesh has shrunk to nothing.
  Status finish(bool with_mesh, const Fluid& fluid, int up_axis) {
    const auto& header = *static_cast<const ShapeHeader*>(shape());
    if (!is_sound(record()) || !all_finite(&header.area, 2) || !(header.length > 0) ||
        (with_mesh && !(header.area > 0)))
      return Status::InvalidArgument;
    record().flags = fluid.is_idle() ? 0 : body_flag::Fluid;
    made_.shared_->fluid = encode_fluid(fluid, header);
    made_.up_axis_ = up_axis;
    target_ = std::move(made_);
    return Status::Ok;
  }

  Status finish_table(const ShapeTerms& terms, const CornerGrid& grid, int up_axis) {
    return write_table(terms, grid, record(), shape()) ? finish(true, terms.fluid, up_axis) : Status::InvalidArgument;
  }

 private:
  static bool is_sound(const BodyRecord& record) {
    return all_finite(record.origin) && all_finite(record.size) && all_finite(record.centroid) &&
           all_finite(record.inertia_per_kg) && all_finite(record.area) && all_finite(record.volume);
  }

  CustomBody& target_;
  CustomBody made_;
  Buffer<Corner> corners_;
};

struct CompoundBuilder::Known {
  Known* next;
  std::uint64_t key;
  bool used;
  CustomBody stretched;  ///< Empty for a part without a stretch.
  PartModel model;
};

Status CompoundBuilder::find(const Part& part, MeshPart& found) {
  if (!part.body || !all_finite(part.position) || !(Matrix3::of(part.rotation).determinant() > 0))
    return Status::InvalidArgument;
  const BodyRecord& record = *Access::record(part.body);
  const ShapeHeader& shape = *Access::shape(part.body);
  const std::uint64_t of_fluid = xxh64(&Access::fluid(part.body), sizeof(FluidRecord), 0);
  const std::uint64_t key = xxh64(&shape, arena_bytes(record, shape),
                                  xxh64(&record, sizeof record, xxh64(&part.stretch, sizeof(Vec3), of_fluid)));
  const bool plain = part.stretch.x == 1 && part.stretch.y == 1 && part.stretch.z == 1;
  Known* known = known_;
  while (known != nullptr && known->key != key) known = known->next;
  if (known == nullptr) {
    CustomBody stretched(allocator_);
    if (const Status status = plain ? Status::Ok : stretched.make_stretched(part.body, part.stretch);
        status != Status::Ok)
      return status;
    void* memory = allocate(allocator_, sizeof(Known));
    if (memory == nullptr) return Status::OutOfMemory;
    known = known_ = new (memory) Known{known_, key, true, std::move(stretched), {}};
    if (shape.area > 0) known->model.read(plain ? part.body : known->stretched.body());
  }
  known->used = true;
  found = {{plain ? part.body : known->stretched.body(), part.position, part.rotation}, &known->model};
  return Status::Ok;
}

void CompoundBuilder::forget(bool all) {
  for (Known** link = &known_; *link != nullptr;) {
    Known* known = *link;
    if (std::exchange(known->used, false) && !all) {
      link = &known->next;
      continue;
    }
    *link = known->next;
    known->~Known();
    release(allocator_, known);
  }
}

Status CompoundBuilder::make(Span<Part> parts, CustomBody& compound) {
  if (parts.data == nullptr || parts.size == 0) return Status::InvalidArgument;
  // A grid with an odd number of cells may be one finer than the even one that is affordable.
  const std::size_t most_blocks = LineBlock::count_for(affordable_cells(plate_cells, parts.size) + 1);
  const std::size_t bytes_each = sizeof(Part) + sizeof(MeshPart) + sizeof(ShadingBox) + most_blocks * sizeof(LineBlock);
  Buffer<char> scratch(allocator_);
  if (parts.size > max_bank_bytes / bytes_each || !scratch.make_room(parts.size * bytes_each))
    return Status::OutOfMemory;
  auto* boxes = reinterpret_cast<ShadingBox*>(scratch.begin());
  auto* meshes = reinterpret_cast<MeshPart*>(boxes + parts.size);
  auto* plain = reinterpret_cast<Part*>(meshes + parts.size);

  // Primitives add nothing to the measures of a mesh.
  MeasureSum of_meshes, of_primitives;
  std::size_t count = 0;
  int cells = 0, up_axis = 0;
  ShapeHeader header = {};
  for (std::size_t i = 0; i < parts.size; ++i) {
    MeshPart found = {};
    if (const Status status = find(parts[i], found); status != Status::Ok) return status;
    const Body& body = (new (plain + i) Part(found.part))->body;
    if (up_axis == 0) up_axis = Access::up_axis(parts[i].body);
    header.length = std::max(header.length, Access::shape(body)->length);
    const bool has_mesh = Access::shape(body)->area > 0;
    (has_mesh ? of_meshes : of_primitives).add(found.part);
    if (!has_mesh) continue;
    new (meshes + count++) MeshPart(found);
    if (Access::primitives(body).shape_medium != Access::primitives(meshes[0].part.body).shape_medium)
      return Status::InvalidArgument;
    cells = std::max(cells, found.model->cells);
  }
  forget(false);

  Draft draft(compound);
  const BodyRecord record = (count > 0 ? of_meshes : of_primitives).record();
  FluidSum fluids;
  for (const Part& part : Span<Part>{plain, parts.size}) {
    if (!(Access::shape(part.body)->area > 0)) fluids.add(fluid_of_part(part, record));
  }
  if (count == 0) {
    const Status status = draft.start(record, header, {plain, parts.size}, 0);
    return status == Status::Ok ? draft.finish(false, fluids.sum(), up_axis) : status;
  }
  // The table is finer than the parts' grid where the whole needs that, and then holds its corners if it can.
  const int whole_cells = cells_for(mass_spread(record), {});
  const int coarse_cells = affordable_cells(std::max(cells, whole_cells), parts.size);
  cells = coarse_cells >= whole_cells ? coarse_cells : clamped(2 * coarse_cells, whole_cells, plate_cells);
  const Status status = draft.start(record, table_header(cells), {plain, parts.size},
                                    CornerGrid::size_for(cells) + CornerGrid::size_for(coarse_cells));
  if (status != Status::Ok) return status;
  const CornerGrid grid(draft.corners(), cells);
  ShapeTerms terms = join_terms({meshes, count}, boxes, reinterpret_cast<LineBlock*>(plain + parts.size),
                                {grid.end(), coarse_cells}, grid, draft.record());
  if (!fluids.sum().is_idle()) {
    fluids.add(terms.fluid);
    terms.fluid = fluids.sum();
  }
  return draft.finish_table(terms, grid, up_axis);
}

}  // namespace detail

Status CustomBody::make_stretched(const Body& body, Vec3 stretch) {
  using namespace detail;  // NOLINT(google-build-using-namespace)
  const Vec3 sizes = {std::abs(stretch.x), std::abs(stretch.y), std::abs(stretch.z)};
  if (!body || !all_finite(stretch) || std::min({sizes.x, sizes.y, sizes.z}) == 0) return Status::InvalidArgument;
  const ShapeHeader& shape = *Access::shape(body);
  const bool with_mesh = shape.area > 0;
  const bool reshaped = with_mesh && (sizes.x != sizes.y || sizes.y != sizes.z);
  if (reshaped && std::min({stretch.x, stretch.y, stretch.z}) < 0) {
    // The mirror comes last, so that a left and a right prop are exact mirror images.
    CustomBody plain(allocator_);
    const Status status = plain.make_stretched(body, sizes);
    if (status != Status::Ok) return status;
    return make_stretched(plain.body(), {stretch.x / sizes.x, stretch.y / sizes.y, stretch.z / sizes.z});
  }

  const V3d factors = vector_of<double>(stretch);
  const BodyRecord record = stretched_record(*Access::record(body), factors);
  const Part part = {body, {}, {}, stretch};
  const int cells = cells_for(mass_spread(record), shape);
  Draft draft(*this);
  const Status status = draft.start(record, reshaped ? table_header(cells) : shape, {&part, 1},
                                    reshaped ? CornerGrid::size_for(cells) : 0);
  if (status != Status::Ok) return status;
  if (reshaped) {
    const CornerGrid grid(draft.corners(), cells);
    return draft.finish_table(stretch_terms(MeshSampler(body), factors, grid, draft.record()), grid,
                              Access::up_axis(body));
  }
  write_similar(shape, factors, std::max({sizes.x, sizes.y, sizes.z}), draft.shape());
  // A fluid record is in the shape's units, so it has the new size when it is read with the new units.
  ShapeHeader scaled = *static_cast<const ShapeHeader*>(draft.shape());
  scaled.spin_length = shape.spin_length;
  const Fluid fluid = has_fluid(record) ? decode_fluid(Access::fluid(body), scaled) : Fluid();
  const Matrix3 mirror = Matrix3::diagonal({stretch.x / sizes.x, stretch.y / sizes.y, stretch.z / sizes.z});
  return draft.finish(with_mesh, moved_fluid(fluid, mirror, {}), Access::up_axis(body));
}

Status CustomBody::make_compound(const Part* parts, std::size_t count) {
  return detail::CompoundBuilder(allocator_).make({parts, count}, *this);
}

}  // namespace aerobake
