// What all wind volumes of schema/bank.fbs share, and the tunnels that a bank indexes. Each other kind's record is in
// its own file of wind/kinds/. Volumes made at run time have the same form.
// Wind is stored and evaluated Y up; a field converts from and to its own axes at its edge.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aerobake/wind_volumes.hpp"

namespace aerobake::detail {

struct WindRecord {
  std::uint32_t name;
  std::uint32_t offset;  ///< Of its `Volume` in the wind arena.
};

/// Starts each volume. Its kind's struct follows, and then `count` items: `Knot`s, `Capsuloid`s or heights.
struct Volume {
  Position position;
  WindKind kind;
  std::uint32_t mask;
  std::uint32_t count;
  float sharpness;  ///< 1 / falloff.
  Vec3 low, high;   ///< Bounds, relative to `position`.
};

/// A stretch of a tunnel along which everything is linear. Changes are per metre along the axis.
struct Capsuloid {
  Vec3 start;  ///< Relative to the volume's position.
  float length;
  Vec3 axis;
  float radius, radius_change;
  float pull_in, pull_in_change;
  Vec3 velocity, velocity_change;
};

/// Consecutive capsuloids of one tunnel that touch a cell.
struct CellEntry {
  std::uint32_t volume;
  std::uint16_t first, count;
};

constexpr std::size_t max_capsuloids = 0xFFFF;

template <class Data>
static const Data& data_of(const Volume& volume) {
  return *reinterpret_cast<const Data*>(&volume + 1);
}

/// The items that follow a kind's struct.
template <class Item, class Data>
static const Item* items_after(const Data& data) {
  return reinterpret_cast<const Item*>(&data + 1);
}

/// A tunnel has no struct of its own.
static inline const Capsuloid* capsuloids_of(const Volume& tunnel) { return items_after<Capsuloid>(tunnel); }

}  // namespace aerobake::detail
