// The sparse grid over tunnels: the cells that any touches, sorted by Morton code.
#pragma once

#include <cstdint>
#include <cstring>

#include "bank/sections.hpp"
#include "core/buffer.hpp"
#include "math/exact.hpp"

namespace aerobake::detail {

constexpr double cell_size = 32;
/// From a cell's centre to its corners, in cells, rounded up.
constexpr double cell_reach = 0.87;

/// Puts two zero bits after each of the low 21.
static inline std::uint64_t spread_bits(std::int64_t coordinate) {
  std::uint64_t x = (static_cast<std::uint64_t>(coordinate) + (1U << 20)) & 0x1FFFFF;
  x = (x | x << 32) & 0x1F00000000FFFF;
  x = (x | x << 16) & 0x1F0000FF0000FF;
  x = (x | x << 8) & 0x100F00F00F00F00F;
  x = (x | x << 4) & 0x10C30C30C30C30C3;
  return (x | x << 2) & 0x1249249249249249;
}

/// Coordinates wrap around. That only offers a far tunnel as a candidate, which then gives no wind.
static inline std::uint64_t morton_code(std::int64_t x, std::int64_t y, std::int64_t z) {
  return spread_bits(x) | spread_bits(y) << 1 | spread_bits(z) << 2;
}

/// The inverse, for one axis.
inline std::int64_t coordinate_in(std::uint64_t code, int axis) {
  std::int64_t coordinate = 0;
  for (int bit = 0; bit < 21; ++bit) coordinate |= static_cast<std::int64_t>(code >> (3 * bit + axis) & 1) << bit;
  return coordinate - (1 << 20);
}

inline std::int64_t cell_of(double coordinate) { return floor_of(coordinate * (1 / cell_size)); }

/// `cell_of` in the bits that a code keeps, and quicker. A point on a border may get either cell, and both reach it.
static inline std::int64_t wrapped_cell_of(double coordinate) {
  const double rounded = (coordinate * (1 / cell_size) - 0.5) + 0x1.8p52;
  std::int64_t bits = 0;
  std::memcpy(&bits, &rounded, sizeof bits);
  return bits;
}

/// Used by the baker for a bank's grid, and by a field for its own.
class GridBuilder {
 public:
  explicit GridBuilder(const Allocator& allocator)
      : touches_(allocator), codes_(allocator), ends_(allocator), entries_(allocator) {}

  /// Each returns false if memory runs out. `finish` comes once, last.
  [[nodiscard]] bool add(std::uint32_t index, const Volume& tunnel, const Position& position);
  [[nodiscard]] bool finish();

  TunnelGrid grid() const {
    return {{codes_.begin(), codes_.size()}, {ends_.begin(), ends_.size()}, {entries_.begin(), entries_.size()}};
  }

 private:
  struct Touch {
    std::uint64_t code;
    std::uint64_t capsuloid;  ///< The volume's index, then 32 bits of the capsuloid's.
  };
  bool add_capsuloid(std::uint64_t id, const Capsuloid& capsuloid, const Position& position);

  Buffer<Touch> touches_;
  Buffer<std::uint64_t> codes_;
  Buffer<std::uint32_t> ends_;
  Buffer<CellEntry> entries_;
};

}  // namespace aerobake::detail
