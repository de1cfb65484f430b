// Checks the arguments of a derived body, and finds its memory. body/derived/ has the aerodynamics.
#include "aerobake/derived_body.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "bank/access.hpp"
#include "bank/validate.hpp"
#include "core/buffer.hpp"
#include "shapes/compound.hpp"
#include "shapes/primitive_lists.hpp"
#include "shapes/stretch.hpp"

namespace aerobake {
namespace {

using namespace detail;  // NOLINT(google-build-using-namespace)

/// Zeroed memory that is given back, unless it is swapped for other memory, which then is.
class Held {
 public:
  explicit Held(const Allocator& allocator) : allocator_(allocator) {}
  Held(const Held&) = delete;
  Held& operator=(const Held&) = delete;
  AEROBAKE_NOINLINE ~Held() { release(allocator_, memory_); }

  AEROBAKE_NOINLINE void* take(std::size_t bytes) {
    memory_ = allocate(allocator_, bytes);
    return memory_ != nullptr ? std::memset(memory_, 0, bytes) : nullptr;
  }
  void swap(void*& other) { std::swap(memory_, other); }

 private:
  const Allocator& allocator_;
  void* memory_ = nullptr;
};

bool has_sound_measures(const BodyRecord& record) {
  return all_finite(record.origin) && all_finite(record.size) && all_finite(record.centroid) &&
         all_finite(record.inertia_per_kg) && all_finite(record.area) && all_finite(record.volume);
}

bool is_stretch(const Vec3& stretch) {
  return all_finite(stretch) && stretch.x != 0 && stretch.y != 0 && stretch.z != 0;
}

/// A body in the making: its record, its shape and any primitives, one after another.
class Draft {
 public:
  explicit Draft(const Allocator& allocator) : memory_(allocator), scratch_(allocator) {}

  /// Makes room, and writes the parts' primitives. A table also gets a grid.
  Status start(const BodyRecord& measures, const ShapeHeader& header, Span<Part> parts, bool with_grid) {
    if (!has_sound_measures(measures)) return Status::InvalidArgument;
    const std::size_t list_bytes = joined_list_bytes(parts);
    if (list_bytes > max_bank_bytes) return Status::OutOfMemory;
    void* memory = memory_.take(sizeof(BodyRecord) + shape_bytes(header) + list_bytes + shape_overread);
    if (memory == nullptr) return Status::OutOfMemory;
    record_ = new (memory) BodyRecord(measures);
    record_->has_primitives = list_bytes > 0 ? 1 : 0;
    record_->parent = no_body;
    record_->rest_pose = no_offset;
    if (list_bytes > 0) write_joined_list(parts, static_cast<char*>(shape()) + shape_bytes(header));
    if (!with_grid) return Status::Ok;
    grid_ = {static_cast<Corner*>(scratch_.take(6 * face_corners(header.cells) * sizeof(Corner))), header.cells};
    if (grid_.corners == nullptr) return Status::OutOfMemory;
    grid_.lay_out();
    return Status::Ok;
  }

  BodyRecord& record() const { return *record_; }
  void* shape() const { return record_ + 1; }
  const CornerGrid& grid() const { return grid_; }

  /// Takes the place of `memory`, unless a value has overflowed or a mesh has shrunk to nothing.
  Status finish(bool with_mesh, void*& memory) {
    const auto& header = *static_cast<const ShapeHeader*>(shape());
    if (!has_sound_measures(*record_) || !all_finite(&header.area, 2) || !(header.length > 0) ||
        (with_mesh && !(header.area > 0)))
      return Status::InvalidArgument;
    memory_.swap(memory);
    return Status::Ok;
  }

  Status finish_table(const ShapeTerms& terms, void*& memory) {
    return write_table(terms, grid_, *record_, shape()) ? finish(true, memory) : Status::InvalidArgument;
  }

 private:
  Held memory_, scratch_;
  BodyRecord* record_ = nullptr;
  CornerGrid grid_ = {};
};

/// For parts without a stretch. `meshes` and `boxes` have room for them all.
Status join_parts(Span<Part> parts, Part* meshes, ShadingBox* boxes, const Allocator& allocator, void*& memory) {
  const BodyRecord record = joined_record(parts);
  std::size_t count = 0;
  int cells = 0;
  for (const Part& part : parts) {
    const ShapeHeader& shape = *Access::shape(part.body);
    if (!(shape.area > 0)) continue;
    meshes[count++] = part;
    if (Access::primitives(part.body).shape_medium != Access::primitives(meshes[0].body).shape_medium)
      return Status::InvalidArgument;
    cells = std::max(cells, cells_for(mass_spread(*Access::record(part.body)), shape));
  }

  Draft draft(allocator);
  if (count == 0) {
    ShapeHeader header = {};
    for (const Part& part : parts) header.length = std::max(header.length, Access::shape(part.body)->length);
    if (const Status status = draft.start(record, header, parts, false); status != Status::Ok) return status;
    std::memcpy(draft.shape(), &header, sizeof header);
    return draft.finish(false, memory);
  }
  cells = affordable_cells(std::max(cells, cells_for(mass_spread(record), {})), count);
  if (const Status status = draft.start(record, table_header(cells), parts, true); status != Status::Ok) return status;
  return draft.finish_table(join_terms({meshes, count}, compute_forces, boxes, draft.grid(), draft.record()), memory);
}

}  // namespace

DerivedBody::DerivedBody(DerivedBody&& other) noexcept
    : allocator_(other.allocator_), memory_(std::exchange(other.memory_, nullptr)) {}

DerivedBody& DerivedBody::operator=(DerivedBody&& other) noexcept {
  if (this == &other) return *this;
  release(allocator_, memory_);
  allocator_ = other.allocator_;
  memory_ = std::exchange(other.memory_, nullptr);
  return *this;
}

DerivedBody::~DerivedBody() { release(allocator_, memory_); }

Status DerivedBody::make_stretched(const Body& body, Vec3 stretch) {
  if (!body || !is_stretch(stretch)) return Status::InvalidArgument;
  const ShapeHeader& shape = *Access::shape(body);
  const Vec3 sizes = {std::abs(stretch.x), std::abs(stretch.y), std::abs(stretch.z)};
  const bool with_mesh = shape.area > 0;
  const bool reshaped = with_mesh && (sizes.x != sizes.y || sizes.y != sizes.z);
  if (reshaped && std::min({stretch.x, stretch.y, stretch.z}) < 0) {
    // The mirror comes last, so that a left and a right prop are exact mirror images.
    DerivedBody plain(allocator_);
    const Status status = plain.make_stretched(body, sizes);
    if (status != Status::Ok) return status;
    return make_stretched(plain.body(), {stretch.x / sizes.x, stretch.y / sizes.y, stretch.z / sizes.z});
  }

  const V3d factors = vector_of<double>(stretch);
  const BodyRecord record = stretched_record(*Access::record(body), factors);
  const Part part = {body, {}, {}, stretch};
  Draft draft(allocator_);
  const Status status =
      draft.start(record, reshaped ? table_header(cells_for(mass_spread(record), shape)) : shape, {&part, 1}, reshaped);
  if (status != Status::Ok) return status;
  if (reshaped)
    return draft.finish_table(stretch_terms({body, compute_forces}, factors, draft.grid(), draft.record()), memory_);
  write_similar(shape, factors, std::max({sizes.x, sizes.y, sizes.z}), draft.shape());
  return draft.finish(with_mesh, memory_);
}

Status DerivedBody::make_compound(const Part* parts, std::size_t count) {
  if (parts == nullptr || count == 0) return Status::InvalidArgument;
  constexpr std::size_t bytes_each = sizeof(ShadingBox) + 2 * sizeof(Part) + sizeof(DerivedBody);
  Held scratch(allocator_);
  auto* boxes =
      static_cast<ShadingBox*>(count < max_bank_bytes / bytes_each ? scratch.take(count * bytes_each) : nullptr);
  if (boxes == nullptr) return Status::OutOfMemory;
  auto* plain = reinterpret_cast<Part*>(boxes + count);
  auto* stretched = reinterpret_cast<DerivedBody*>(plain + 2 * count);

  Status status = Status::Ok;
  std::size_t made = 0;
  for (; made < count && status == Status::Ok; ++made) {
    const Part& part = parts[made];
    auto* own = new (stretched + made) DerivedBody(allocator_);
    const bool as_it_is = part.stretch.x == 1 && part.stretch.y == 1 && part.stretch.z == 1;
    if (!as_it_is) status = own->make_stretched(part.body, part.stretch);
    new (plain + made) Part{as_it_is ? part.body : own->body(), part.position, part.rotation};
    if (!part.body || !all_finite(part.position) || !(Matrix3::of(part.rotation).determinant() > 0))
      status = Status::InvalidArgument;
  }
  if (status == Status::Ok) status = join_parts({plain, count}, plain + count, boxes, allocator_, memory_);
  while (made > 0) stretched[--made].~DerivedBody();
  return status;
}

Body DerivedBody::body() const {
  const auto* record = static_cast<const BodyRecord*>(memory_);
  return record != nullptr ? Access::make_body(record, record + 1) : Body();
}

}  // namespace aerobake
