#include "model/box_codec.hpp"

#include <algorithm>
#include <cstring>

#include "math/exact.hpp"

namespace aerobake::detail {
namespace {

/// In a plate that falls broadside, the side that moves down meets faster air, which doubles the damping of pitch.
/// A table has that in its coupling. A box drops this share of its cross-flow gain instead.
constexpr double box_broadside_damping = 0.45;
/// In a block the coupling damps every tumble, so its box gets this share of the cross-flow gain.
constexpr double box_block_cross_flow = 0.87;

/// The coupling also holds a fast tumble back, so a box's torques fade this much sooner.
constexpr double box_fade_gain = 1.3;

double box_cross_flow_share(const V3d& plate) {
  return box_block_cross_flow + (1 - box_block_cross_flow) * dot(plate, plate);
}

class ValueWriter {
 public:
  explicit ValueWriter(void* first) : next_(static_cast<unsigned char*>(first)) {}

  void bytes(const void* from, std::size_t count) {
    std::memcpy(next_, from, count);
    next_ += count;
  }
  /// From −1 to 1.
  AEROBAKE_NOINLINE void value(double share, Encoding encoding) {
    const float wide = static_cast<float>(clamped(share, -1.0, 1.0)) + 0.0F;
    const auto narrow = static_cast<std::int16_t>(rounded(share, int16_unit));
    bytes(encoding == Encoding::Float32 ? static_cast<const void*>(&wide) : &narrow, value_size(encoding));
  }
  void byte(double share) { *next_++ = static_cast<unsigned char>(rounded(share, 127)); }

 private:
  /// Halves go away from zero, so that a mirrored body gets mirrored values.
  static std::int64_t rounded(double share, double whole) {
    return floor_of(std::min(std::abs(share), 1.0) * whole + 0.5) * (share < 0 ? -1 : 1);
  }

  unsigned char* next_;
};

void write_turning(const BoxValues& values, double unit, ValueWriter& out) {
  const bool box = values.header.kind == ShapeKind::TurningBox;
  const int terms = box ? 2 * term_pairs(values.header.spin_cells) : 0;
  // Rounded up to what can be stored, so that the bytes are worked out for the scale that the kernel sees.
  constexpr double step = lift_range / int16_unit;
  double scales[2] = {};
  for (int i = 0; i < 6 * terms; ++i) {
    const auto steps = static_cast<double>(floor_of(std::abs(values.series[i / 6][i % 6]) / unit / step) + 1);
    scales[i % 6 / 3] = std::max(scales[i % 6 / 3], steps * step);
  }

  double sweep[triangle_values] = {};
  double root[triangle_values];
  std::memcpy(sweep, values.sweep.entries, sizeof values.sweep);
  factorize(sweep, root);
  const Autorotation& t = values.autorotation;
  const double cross_flow = t.cross_flow * (box ? box_cross_flow_share(t.plate) : 1);
  const double turning[turning_value::Count] = {root[0],
                                                root[1],
                                                root[2],
                                                root[3],
                                                root[4],
                                                root[5],
                                                t.plate.x,
                                                t.plate.y,
                                                t.plate.z,
                                                std::sqrt(cross_flow / unit),
                                                std::sqrt(t.pitch / unit),
                                                t.fade_length * (box ? box_fade_gain : 1),
                                                box ? box_broadside_damping : 0,
                                                scales[0],
                                                scales[1],
                                                0};
  for (const double value : turning) out.value(value / double{lift_range}, Encoding::Int16);

  for (int i = 0; i < 6 * terms; ++i) {
    const int column = i / 2 % 6;
    out.byte(values.series[i / 12 * 2 + i % 2][column] / (unit * scales[column / 3]));
  }
}

}  // namespace

void factorize(const double* damping, double* factor) {
  double trace = 0;
  for (int i = 0; i < 6; ++i) trace += damping[triangle_index(i, i)];
  for (int j = 0; j < 6; ++j) {
    for (int i = j; i < 6; ++i) {
      double rest = damping[triangle_index(i, j)];
      for (int k = 0; k < j; ++k) rest -= factor[triangle_index(i, k)] * factor[triangle_index(j, k)];
      if (i == j) {
        factor[triangle_index(j, j)] = rest > 1e-12 * trace ? std::sqrt(rest) : 0;
      } else {
        const double pivot = factor[triangle_index(j, j)];
        factor[triangle_index(i, j)] = pivot > 0 ? rest / pivot : 0;
      }
    }
  }
}

Autorotation autorotation_before_box(const Autorotation& stored) {
  return {stored.plate, stored.cross_flow / box_cross_flow_share(stored.plate), stored.pitch,
          stored.fade_length / box_fade_gain};
}

void harmonics_at(const V3d& direction, double gain, double* terms) { harmonics(direction, gain, terms); }

double broadside_of(const double* damping) {
  Symmetric3 translation;
  std::memcpy(translation.entries, damping, sizeof translation.entries);
  return std::max(eigenvectors_of(translation).values[2], 1e-30);
}

double encode_box(const BoxValues& values, void* shape) {
  double factor[triangle_values];
  factorize(values.damping, factor);
  double root = 0;
  for (const double entry : factor) root = std::max(root, std::abs(entry));
  root = root > 0 ? root : 1;
  const double unit = root * root;

  ShapeHeader header = values.header;
  header.area = static_cast<float>(double{header.area} * unit);
  ValueWriter out(shape);
  out.bytes(&header, sizeof header);
  for (const double entry : values.lift.entries) out.value(entry / unit / double{lift_range}, header.encoding);
  const V3d& center = values.lift_center;
  for (const double entry : {unit / broadside_of(values.damping), center.x, center.y, center.z, 0.0})
    out.value(entry / double{lift_range}, header.encoding);
  for (const double entry : factor) out.value(entry / root, header.encoding);
  if (traits_of(header.kind).turning) write_turning(values, unit, out);
  return unit;
}

}  // namespace aerobake::detail
