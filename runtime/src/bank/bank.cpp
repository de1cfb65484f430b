#include "aerobake/bank.hpp"

#include <algorithm>

#include "bank/access.hpp"
#include "bank/checksum.hpp"
#include "bank/validate.hpp"
#include "math/plain.hpp"

namespace aerobake {
namespace {

Status check(const void* bytes, std::size_t size, const OpenOptions& options) {
  if (bytes == nullptr) return Status::NotABank;
  if (reinterpret_cast<std::uintptr_t>(bytes) % bank_alignment != 0) return Status::Misaligned;

  const detail::FileHeader* header = nullptr;
  if (const Status status = detail::find_header(bytes, size, header); status != Status::Ok) return status;
  if (header->format > format_version) return Status::NewerFormat;
  if (header->format == 0) return Status::BadValue;
  if (size != header->size) return size < header->size ? Status::Truncated : Status::TrailingBytes;
  if (options.verify_checksum && detail::bank_checksum(bytes, size, *header) != header->checksum) {
    return Status::BadChecksum;
  }
  if (const Status status = detail::verify_structure(bytes, size); status != Status::Ok) return status;
  const detail::Sections sections = detail::sections_of(bytes);
  if (const Status status = detail::validate(sections); status != Status::Ok) return status;
  return detail::validate_wind(sections);
}

Body body_at(const detail::Sections& sections, std::size_t index) {
  if (index >= sections.bodies.size) return {};
  const detail::BodyRecord& record = sections.bodies[index];
  return detail::Access::make_body(&record, &sections.arena[record.shape],
                                   detail::up_axis_of({sections.axes[0], sections.axes[1], sections.axes[2]}),
                                   &sections.names[record.name], static_cast<std::uint32_t>(index));
}

}  // namespace

Status Bank::open(const void* bytes, std::size_t size, const OpenOptions& options) {
  const Status status = check(bytes, size, options);
  if (status == Status::Ok) bytes_ = bytes;
  return status;
}

std::uint32_t Bank::body_count() const { return static_cast<std::uint32_t>(detail::sections_of(bytes_).bodies.size); }

Body Bank::body(std::uint32_t index) const { return body_at(detail::sections_of(bytes_), index); }

Body Bank::find(std::string_view name) const {
  const detail::Sections sections = detail::sections_of(bytes_);
  const auto* found = std::partition_point(
      sections.bodies.begin(), sections.bodies.end(),
      [&](const detail::BodyRecord& record) { return std::string_view(&sections.names[record.name]) < name; });
  const Body body = body_at(sections, static_cast<std::size_t>(found - sections.bodies.begin()));
  return body.name() == name ? body : Body();
}

float Bank::mass(std::uint32_t index) const {
  const detail::Span<float> masses = detail::sections_of(bytes_).masses;
  return index < masses.size ? masses[index] : 0;
}

bool Bank::holds(const Body& body) const {
  return body && detail::Access::record(this->body(body.index())) == detail::Access::record(body);
}

std::uint32_t Bank::format() const { return bytes_ == nullptr ? 0 : detail::sections_of(bytes_).header->format; }

std::size_t Bank::size() const { return bytes_ == nullptr ? 0 : detail::sections_of(bytes_).header->size; }

Axes Bank::axes() const {
  if (bytes_ == nullptr) return y_up_axes;
  const auto stored = detail::sections_of(bytes_).axes;
  return {stored[0], stored[1], stored[2]};
}

Vec3 Bank::up() const { return detail::up_vectors[detail::up_axis_of(axes())]; }

}  // namespace aerobake
