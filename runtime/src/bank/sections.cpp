#include "bank/sections.hpp"

#include <algorithm>
#include <cstring>

#include "bank/primitive_layout.hpp"
#include "bank/schema.hpp"

namespace aerobake::detail {
namespace {

namespace fb = aerobake_flatbuffers;
namespace schema = aerobake_schema;

static_assert(FLATBUFFERS_LITTLEENDIAN, "banks are used in place, which needs a little-endian processor");
static_assert(sizeof(FileHeader) == sizeof(schema::Header));
static_assert(sizeof(ShapeHeader) == sizeof(schema::ShapeHeader));
static_assert(sizeof(TableScales) == sizeof(schema::TableScales));
static_assert(turning_bytes == sizeof(schema::Turning));
static_assert(sizeof(RestPose) == sizeof(schema::RestPose));
static_assert(sizeof(FluidRecord) == sizeof(schema::FluidRecord));
static_assert(sizeof(PrimitiveList) == sizeof(schema::PrimitiveList));
static_assert(sizeof(Primitive) == sizeof(schema::Primitive));
static_assert(sizeof(Hinge) == sizeof(schema::Hinge));
static_assert(sizeof(PolarPoint) == sizeof(schema::PolarPoint));
static_assert(sizeof(Volume) == sizeof(schema::Volume));
static_assert(sizeof(Capsuloid) == sizeof(schema::Capsuloid));

template <class T, class Element>
Span<T> span_of(const fb::Vector<Element>* vector) {
  if (vector == nullptr || vector->size() == 0) return {};
  constexpr std::size_t stored_size = sizeof(std::remove_pointer_t<Element>);
  static_assert(sizeof(T) == stored_size || sizeof(T) == 1, "the struct differs from the schema's");
  return {reinterpret_cast<const T*>(vector->Data()), vector->size() * (stored_size / sizeof(T))};
}

template <class T>
bool is_aligned(const T* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer) % alignof(T) == 0;
}

template <class T>
T read_at(const void* bytes, std::size_t offset) {
  T value;
  std::memcpy(&value, static_cast<const char*>(bytes) + offset, sizeof value);
  return value;
}

}  // namespace

Status find_header(const void* bytes, std::size_t size, const FileHeader*& header) {
  if (size < 8 || !schema::BankBufferHasIdentifier(bytes)) return Status::NotABank;

  // The verifier would call a short file malformed. Following three offsets tells that it was cut.
  const auto length = static_cast<std::int64_t>(size);
  const std::int64_t root = read_at<std::uint32_t>(bytes, 0);
  if (root + 4 > length) return Status::Truncated;
  const std::int64_t slot =
      root - read_at<std::int32_t>(bytes, static_cast<std::size_t>(root)) + schema::Bank::VT_HEADER;
  if (slot < 0) return Status::BadStructure;
  if (slot + 2 > length) return Status::Truncated;
  const std::int64_t at = root + read_at<std::uint16_t>(bytes, static_cast<std::size_t>(slot));
  if (at == root || at % std::int64_t{alignof(FileHeader)} != 0) return Status::BadStructure;
  if (at + std::int64_t{sizeof(FileHeader)} > length) return Status::Truncated;

  header = reinterpret_cast<const FileHeader*>(static_cast<const char*>(bytes) + at);
  return Status::Ok;
}

Status verify_structure(const void* bytes, std::size_t size) {
  if (size > max_bank_bytes) return Status::BadSize;
  fb::Verifier verifier(static_cast<const std::uint8_t*>(bytes), size);
  if (!schema::VerifyBankBuffer(verifier)) return Status::BadStructure;
  const Sections sections = sections_of(bytes);
  const bool sound = sections.header != nullptr && is_aligned(sections.header) &&
                     is_aligned(sections.grid.codes.data) &&
                     is_aligned(reinterpret_cast<const std::uint64_t*>(sections.wind_arena.data));
  return sound ? Status::Ok : Status::BadStructure;
}

const FractureSet* Sections::set_with_whole(std::uint32_t body) const {
  const auto* set = std::partition_point(fracture_sets.begin(), fracture_sets.end(),
                                         [&](const FractureSet& other) { return other.whole < body; });
  return set != fracture_sets.end() && set->whole == body ? set : nullptr;
}

Sections sections_of(const void* bytes) {
  if (bytes == nullptr) return {};
  const schema::Bank& bank = *schema::GetBank(bytes);
  Sections sections;
  sections.header = reinterpret_cast<const FileHeader*>(bank.header());
  sections.axes = span_of<std::int8_t>(bank.axes());
  sections.bodies = span_of<BodyRecord>(bank.bodies());
  sections.masses = span_of<float>(bank.masses());
  sections.is_node = span_of<std::uint8_t>(bank.is_node());
  sections.names = span_of<char>(bank.names());
  sections.arena = span_of<unsigned char>(bank.arena());
  sections.fracture_sets = span_of<FractureSet>(bank.fracture_sets());
  sections.sided_sets = span_of<std::uint8_t>(bank.sided_sets());
  sections.facets = span_of<Facet>(bank.facets());
  sections.winds = span_of<WindRecord>(bank.winds());
  sections.wind_arena = span_of<unsigned char>(bank.wind_arena());
  sections.grid = {span_of<std::uint64_t>(bank.cell_codes()), span_of<std::uint32_t>(bank.cell_ends()),
                   span_of<CellEntry>(bank.cell_entries())};
  return sections;
}

}  // namespace aerobake::detail
