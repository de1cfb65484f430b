#include "wind/tunnel_spline.hpp"

#include <algorithm>

#include "bank/tunnel_grid.hpp"
#include "math/plain.hpp"

namespace aerobake::detail {
namespace {

/// A capsuloid may miss the spline by this share of the radius, and the wind by this share of the speed.
constexpr double tolerance = 0.01;
constexpr int deepest_cut = 10;

struct Station {
  V3d position, velocity;
  double radius, pull_in;
};

AEROBAKE_NOINLINE V3d unit_or(const V3d& v, const V3d& fallback) {
  const double length = norm(v);
  return length > 1e-9 ? v * (1 / length) : fallback;
}

AEROBAKE_NOINLINE V3d scaled_way(const V3d& from, const V3d& to, double scale) { return (to - from) * scale; }

class TunnelCutter {
 public:
  TunnelCutter(const Tunnel& tunnel, const AxisMap& axes, Capsuloid* out) : tunnel_(tunnel), axes_(axes), out_(out) {}

  TunnelSize run() {
    for (span_ = 0; span_ + 1 < tunnel_.count && size_.capsuloids <= max_capsuloids; ++span_) {
      const V3d from = position_of(span_);
      const V3d to = position_of(span_ + 1);
      const double handle = norm(to - from) / 3;
      controls_[0] = from;
      controls_[1] = from + direction_at(span_) * handle;
      controls_[2] = to - direction_at(span_ + 1) * handle;
      controls_[3] = to;
      cut(0, station(0), 1, station(1), 0);
    }
    return size_;
  }

 private:
  AEROBAKE_NOINLINE V3d position_of(std::size_t point) const {
    return axes_.to_authored(vector_of<double>(tunnel_.points[point].position) -
                             vector_of<double>(tunnel_.points[0].position));
  }

  /// By default, halfway between the directions of the two chords.
  V3d direction_at(std::size_t point) const {
    const V3d none = {0, 0, 0};
    const V3d before = unit_or(position_of(point) - position_of(point > 0 ? point - 1 : 0), none);
    const V3d after = unit_or(position_of(std::min(point + 1, tunnel_.count - 1)) - position_of(point), none);
    return unit_or(axes_.to_authored(vector_of<double>(tunnel_.points[point].tangent)), unit_or(before + after, after));
  }

  Station station(double t) const {
    const double s = 1 - t;
    const V3d* c = controls_;
    const V3d slope = scaled_way(c[0], c[1], s * s) + scaled_way(c[1], c[2], 2 * s * t) + scaled_way(c[2], c[3], t * t);
    const auto mix = [&](float TunnelPoint::*field) {
      return double{tunnel_.points[span_].*field} * s + double{tunnel_.points[span_ + 1].*field} * t;
    };
    return {c[0] * (s * s * s) + c[1] * (3 * s * s * t) + c[2] * (3 * s * t * t) + c[3] * (t * t * t),
            unit_or(slope, {0, 0, 0}) * mix(&TunnelPoint::speed) + V3d{0, mix(&TunnelPoint::updraft), 0},
            mix(&TunnelPoint::radius), mix(&TunnelPoint::pull_in)};
  }

  bool is_linear(double t0, const Station& a, double t1, const Station& b) const {
    for (const double share : {0.25, 0.5, 0.75}) {
      const Station between = station(t0 + (t1 - t0) * share);
      if (norm(a.position + scaled_way(a.position, b.position, share) - between.position) >
              tolerance * between.radius ||
          norm(a.velocity + scaled_way(a.velocity, b.velocity, share) - between.velocity) >
              tolerance * std::max(norm(a.velocity), norm(b.velocity))) {
        return false;
      }
    }
    return true;
  }

  void cut(double t0, const Station& a, double t1, const Station& b, int depth) {
    if (depth < deepest_cut && !is_linear(t0, a, t1, b)) {
      const double t = (t0 + t1) / 2;
      const Station middle = station(t);
      cut(t0, a, t, middle, depth + 1);
      cut(t, middle, t1, b, depth + 1);
      return;
    }
    const double length = std::max(norm(b.position - a.position), 1e-6);
    size_.cells += cells_covered(length, std::max(a.radius, b.radius));
    if (out_ != nullptr) {
      out_[size_.capsuloids] = {to_vec3(a.position),
                                static_cast<float>(length),
                                to_vec3(scaled_way(a.position, b.position, 1 / length)),
                                static_cast<float>(a.radius),
                                static_cast<float>((b.radius - a.radius) / length),
                                static_cast<float>(a.pull_in),
                                static_cast<float>((b.pull_in - a.pull_in) / length),
                                to_vec3(a.velocity),
                                to_vec3(scaled_way(a.velocity, b.velocity, 1 / length))};
    }
    ++size_.capsuloids;
  }

  const Tunnel& tunnel_;
  const AxisMap& axes_;
  Capsuloid* out_;
  std::size_t span_ = 0;
  V3d controls_[4] = {};
  TunnelSize size_;
};

}  // namespace

double cells_covered(double length, double radius) {
  const double reach = radius / cell_size + cell_reach;
  return 3.1416 * reach * reach * (length / cell_size + 4 * reach / 3);
}

TunnelSize cut_tunnel(const Tunnel& tunnel, const AxisMap& axes, Capsuloid* out) {
  return TunnelCutter(tunnel, axes, out).run();
}

}  // namespace aerobake::detail
