// Assemblies, which are bodies with primitives: one at a time and in doubles. Only exactly rounded operations are used
// here too.
#include "solver/assembly.hpp"

#include <algorithm>

#include "bank/access.hpp"
#include "bank/pivot.hpp"
#include "math/step_equation.hpp"
#include "model/fluid.hpp"
#include "primitives/laws.hpp"
#include "solver/defaults.hpp"

namespace aerobake::detail {
namespace {

/// NaN stays, so that the result is zero.
double not_negative(float value) { return value < 0 ? 0 : double{value}; }

/// Rodrigues' formula.
AEROBAKE_NOINLINE V3d turned(const V3d& v, const V3d& axis, double sine, double cosine) {
  return v * cosine + cross(axis, v) * sine + axis * (dot(axis, v) * (1 - cosine));
}

class Assembly {
 public:
  Assembly(const Body& body, const BodyState& state, const AssemblyStep* step)
      : step_(step),
        shape_(*Access::shape(body)),
        record_(*Access::record(body)),
        list_(primitives_after(shape_)),
        state_(state.primitives),
        rotation_(rotation_of<double>(state.rotation)),
        center_(vector_of<double>(center_of_mass_of(body, state.center_of_mass_body))),
        scale_(state.scale),
        origin_arm_((vector_of<double>(Access::record(body)->origin) - center_) * scale_),
        drag_scale_(not_negative(state.drag_scale)),
        loads_(step != nullptr) {
    const V3d velocity = vector_of<double>(state.velocity);
    const V3d spin = to_body(vector_of<double>(state.spin));
    const V3d wind_spin = to_body(vector_of<double>(state.wind_spin));
    // The wind is given at the origin, and turns about it.
    air_ = {to_body(velocity - vector_of<double>(state.wind_velocity)) + cross(wind_spin, origin_arm_),
            spin - wind_spin, not_negative(state.density), not_negative(state_.viscosity), drag_scale_};
    water_ = {to_body(velocity - vector_of<double>(state_.water.velocity)), spin, not_negative(state_.water.density),
              not_negative(state_.water.viscosity), drag_scale_};
  }

  /// The wrench or the impulse, in the world frame.
  V6d run() {
    if (shape_.area > 0) add_shape();
    for (const Primitive& primitive : list_.items<Primitive>(list_.primitives)) add(primitive);
    if (step_ == nullptr) return to_world(loads_.wrench());
    const double dt = step_->dt;
    if (has_fluid(record_)) add_gas();
    const V6d external = {to_body(vector_of<double>(step_->acceleration)) * dt,
                          to_body(vector_of<double>(step_->spin_acceleration)) * dt};
    return to_world(loads_.impulse(step_->mass, double{shape_.length} * scale_, external, dt));
  }

 private:
  V3d to_body(const V3d& v) const { return rotation_.to_body(v); }
  V3d to_world(const V3d& v) const { return rotation_.to_world(v); }
  V6d to_world(const V6d& v) const { return {to_world(v.linear), to_world(v.angular)}; }
  /// −1 for a body that is mirrored through zero.
  double side() const { return scale_ < 0 ? -1 : 1; }
  Flow& flow_of(Medium medium) { return medium == Medium::Air ? air_ : water_; }

  V3d up() const {
    V3d down = vector_of<double>(state_.down);
    if (dot(down, down) == 0 && step_ != nullptr) down = vector_of<double>(step_->gravity);
    if (dot(down, down) == 0) down = vector_of<double>(list_.down);
    return to_body(down * (-1 / norm(down)));
  }

  /// The gas inside it. With primitives, the added mass of a mesh is taken to be the same in all directions.
  AEROBAKE_COLD void add_gas() {
    const Fluid fluid = decode_fluid(fluid_of(record_, shape_), shape_);
    const double cube = std::abs(scale_ * scale_ * scale_), reached = std::min(drag_scale_, 1.0);
    const double inside = fluid.has_gas() ? fluid.gas_density : std::min(air_.density, double{air_density}) * reached;
    const double lifted = fluid.has_gas() ? (air_.density - inside) * fluid.volume * cube : 0;
    const double mass = (inside * fluid.volume + air_.density * reached * fluid.added / 3) * cube;
    const double share = fluid.has_gas() ? 1 : clamped(mass / double{light_from * step_->mass.mass} - 1, 0.0, 1.0);
    loads_.add_gas(origin_arm_ + fluid.center * scale_, mass * share,
                   to_body(vector_of<double>(step_->gravity)) * (-lifted * double{step_->gravity_scale}));
  }

  /// The baked mesh, through the kernel.
  void add_shape() {
    const Flow& flow = flow_of(list_.shape_medium);
    BodyRecord record = {};
    record.flags = record_.flags;
    BodyState alone;
    const V3d pivot = pivot_of(shape_) * double{shape_.length};
    const V3d arm = origin_arm_ + pivot * scale_;
    alone.center_of_mass_body = to_vec3(pivot);
    alone.velocity = to_vec3(flow.velocity_at(arm));
    alone.spin = to_vec3(flow.spin);
    alone.density = static_cast<float>(flow.density);
    alone.drag_scale = static_cast<float>(flow.drag_scale);
    alone.primitives.viscosity = static_cast<float>(flow.viscosity);
    alone.scale = static_cast<float>(scale_);
    const Wrench wrench = compute_force(Access::make_body(&record, &shape_), alone);

    Load load;
    load.arm = arm;
    load.length = double{shape_.length} * std::abs(scale_);
    load.motion = {flow.velocity_at(arm), flow.spin * load.length};
    load.wrench = {vector_of<double>(wrench.force), vector_of<double>(wrench.torque) * (1 / load.length)};
    V6d columns[6];
    if (loads_.stepping()) {
      for (int j = 0; j < 6; ++j) {
        double column[6] = {};
        for (int i = j; i < 6; ++i) column[i] = factor_entry(shape_, triangle_index(i, j));
        columns[j] = V6d::from(column);
        columns[j].linear = columns[j].linear * side();
      }
      load.columns = {columns, 6};
      // `Loads` lowers it to fit the load.
      load.stiffness = double{most_stiffening} * flow.pressure() * double{shape_.area} * scale_ * scale_ *
                       std::sqrt(dot(load.motion, load.motion));
    }
    loads_.add(load);
  }

  Placed place(const Primitive& primitive) const {
    V3d position = vector_of<double>(primitive.position);
    V3d x = vector_of<double>(primitive.x_axis);
    V3d y = vector_of<double>(primitive.y_axis);
    for (const Hinge& hinge : list_.items<Hinge>(primitive.hinges)) {
      if (hinge.control >= state_.angle_count || state_.angles == nullptr) continue;
      const double turns = double{state_.angles[hinge.control]} / (2 * pi);
      const double sine = sine_of_turns(turns);
      const double cosine = sine_of_turns(turns + 0.25);
      const V3d axis = vector_of<double>(hinge.axis);
      const V3d point = vector_of<double>(hinge.point);
      position = point + turned(position - point, axis, sine, cosine);
      x = turned(x, axis, sine, cosine);
      y = turned(y, axis, sine, cosine);
    }
    return {primitive,
            list_.items<PolarPoint>(primitive.polar),
            (position - center_) * scale_,
            x * side(),
            y * side(),
            std::abs(scale_)};
  }

  void add(const Primitive& primitive) {
    Flow& flow = flow_of(primitive.medium);
    if (flow.density == 0) return;
    flow.drag_scale = drag_scale_ * double{primitive.drag_scale};
    const Placed placed = place(primitive);
    switch (primitive.kind) {
      case PrimitiveKind::Sphere:
        return add_sphere(placed, flow, loads_);
      case PrimitiveKind::Spinner:
        return add_spinner(placed, flow, loads_);
      case PrimitiveKind::Plate:
        return add_plate(placed, flow, loads_);
      case PrimitiveKind::Slender:
        return add_slender(placed, flow, loads_);
      case PrimitiveKind::Foil:
        return add_foil(placed, flow, loads_);
      case PrimitiveKind::Canopy:
        return add_canopy(placed, flow, up(), loads_);
    }
  }

  const AssemblyStep* step_;
  const ShapeHeader& shape_;
  const BodyRecord& record_;
  const PrimitiveList& list_;
  const PrimitiveState& state_;
  Rotation<double> rotation_;
  V3d center_;
  double scale_;
  V3d origin_arm_;
  double drag_scale_;
  Flow air_, water_;
  Loads loads_;
};

}  // namespace

Impulse assembly_load(const Body& body, const BodyState& state, const AssemblyStep* step) {
  const V6d result = Assembly(body, state, step).run();
  double values[6];
  result.to(values);
  if (!std::all_of(values, values + 6, [](double value) { return std::abs(value) < 3e38; })) return {};
  const V3f zero = {0, 0, 0};
  return {to_vec3(vector_of<float>(result.linear) + zero), to_vec3(vector_of<float>(result.angular) + zero)};
}

void run_assemblies(const Job& job) {
  const auto vector_at = [](const Source& source, std::size_t i) {
    return source.first != nullptr ? element<Vec3>(source, i) : Vec3();
  };
  for (std::size_t i = 0; i < job.count; ++i) {
    const Body& body = element<Body>(job.body, i);
    if (!body || Access::record(body)->has_primitives == 0) continue;
    const BodyState state = {element<Quat>(job.rotation, i),
                             vector_at(job.velocity, i),
                             vector_at(job.spin, i),
                             vector_at(job.wind_velocity, i),
                             vector_at(job.wind_spin, i),
                             vector_at(job.center_of_mass, i),
                             element<float>(job.density, i),
                             element<float>(job.scale, i),
                             element<float>(job.drag_scale, i),
                             element<PrimitiveState>(job.primitives, i)};
    AssemblyStep step;
    if (const StepJob* given = job.step) {
      const float mass = element<float>(given->mass, i);
      const Vec3 gravity = gravity_of(body, given->gravity);
      const float gravity_scale = element<float>(given->gravity_scale, i);
      step = {
          {mass, inertia_for(body, element<Inertia>(given->inertia, i), mass, state.center_of_mass_body, state.scale)},
          given->acceleration.first == nullptr ? to_vec3(vector_of<float>(gravity) * gravity_scale)
                                               : vector_at(given->acceleration, i),
          vector_at(given->spin_acceleration, i),
          given->dt,
          gravity_scale,
          gravity};
    }
    const Impulse load = assembly_load(body, state, job.step != nullptr ? &step : nullptr);
    *reinterpret_cast<Vec3*>(job.linear.first + i * job.linear.stride) = load.linear;
    *reinterpret_cast<Vec3*>(job.angular.first + i * job.angular.stride) = load.angular;
  }
}

}  // namespace aerobake::detail
