// A circle swept along a spline, stored as capsuloids.
#include "wind/kinds/kind.hpp"
#include "wind/tunnel_spline.hpp"
#include "wind/tunnel_sums.hpp"

namespace aerobake {
namespace detail {
namespace {

/// For a tunnel that no grid finds.
void blow_tunnel(const Slot& slot, const V3d& origin, float strength, WindRun& run) {
  TunnelSums sums(run);
  run.each_chosen([&](std::size_t i) {
    sums.start(i, *slot.volume, origin, strength);
    sums.offer(0, slot.volume->count);
  });
  sums.finish();
}

AEROBAKE_COLD void outline_tunnel(const Slot& slot, double /*time*/, const Outliner& out) {
  for (const Capsuloid& c : Span<Capsuloid>{capsuloids_of(*slot.volume), slot.volume->count}) {
    const V3d start = vector_of<double>(c.start);
    out.add(WindSolid::Form::Capsuloid, start, c.radius, start + vector_of<double>(c.axis) * double{c.length},
            c.radius + c.radius_change * c.length);
  }
}

Status validate_tunnel(const Volume& volume) { return volume.count > max_capsuloids ? Status::BadSize : Status::Ok; }

AEROBAKE_COLD VolumeTraits traits_of_tunnel(const Volume& volume) {
  VolumeTraits result;
  result.color = 0x2FD6C3;
  for (const Capsuloid& c : Span<Capsuloid>{capsuloids_of(volume), volume.count}) {
    const float narrowest = c.radius + std::min(c.radius_change * c.length, 0.0F);
    result.feature = std::min(result.feature, narrowest / volume.sharpness);
  }
  return result;
}

}  // namespace

const VolumeFormat tunnel_format = {0, sizeof(Capsuloid), validate_tunnel};
const WindModel tunnel_model = {WindPass::Tunnels, blow_tunnel, outline_tunnel, traits_of_tunnel};

AEROBAKE_COLD Volume* encode(const Tunnel& tunnel, const Encoder& encoder) {
  const std::size_t count = cut_tunnel(tunnel, encoder.axes, nullptr).capsuloids;
  Volume* volume = encoder.start(WindKind::Tunnel, count, tunnel.points[0].position, tunnel.falloff);
  if (volume == nullptr) return nullptr;
  auto* capsuloids = items_in<Capsuloid>(*volume);
  cut_tunnel(tunnel, encoder.axes, capsuloids);
  for (std::size_t i = 0; i < count; ++i) {
    const Capsuloid& c = capsuloids[i];
    include(volume, vector_of<float>(c.start), c.radius);
    include(volume, vector_of<float>(c.start) + vector_of<float>(c.axis) * c.length,
            c.radius + c.radius_change * c.length);
  }
  return volume;
}

}  // namespace detail

AEROBAKE_COLD WindComplaint check_volume(const Tunnel& tunnel) {
  using namespace detail;  // NOLINT(google-build-using-namespace)
  Checker c;
  c.share("falloff", tunnel.falloff);
  c.require(tunnel.count >= 2 && tunnel.points != nullptr, "points", "must have at least two points");
  for (c.point = 0; tunnel.points != nullptr && c.point < tunnel.count && !c.complaint; ++c.point) {
    const TunnelPoint& point = tunnel.points[c.point];
    c.vector("position", point.position);
    c.positive("radius", point.radius);
    c.number("speed", point.speed);
    c.number("updraft", point.updraft);
    c.number("pull_in", point.pull_in);
    c.vector("tangent", point.tangent);
    const V3d before = vector_of<double>(tunnel.points[c.point > 0 ? c.point - 1 : 0].position);
    c.require(c.point == 0 || norm(vector_of<double>(point.position) - before) > 1e-4, "position",
              "must differ from that of the point before");
  }
  if (c.complaint) return c.complaint;

  c.point = SIZE_MAX;
  const TunnelSize size = cut_tunnel(tunnel, AxisMap(y_up_axes), nullptr);
  c.require(size.cells <= max_tunnel_cells, "points",
            "would cover more than the limit of 1000000 cells of 32 m; shrink or split the tunnel, or use a storm");
  c.require(size.capsuloids <= max_capsuloids, "points",
            "would take more than the limit of 65535 capsuloids; split the tunnel");
  return c.complaint;
}

}  // namespace aerobake
