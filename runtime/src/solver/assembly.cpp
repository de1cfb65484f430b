// Assemblies, which are bodies with primitives: one at a time and in doubles. Only exactly rounded operations are used
// here too.
#include "solver/assembly.hpp"

#include <algorithm>

#include "bank/access.hpp"
#include "bank/pivot.hpp"
#include "math/step_equation.hpp"
#include "primitives/laws.hpp"

namespace aerobake::detail {
namespace {

template <class T>
const T& element(const Source& source, std::size_t index) {
  return *reinterpret_cast<const T*>(source.first + index * source.stride);
}

V3d vector_at(const Source& source, std::size_t index) { return vector_of<double>(element<Vec3>(source, index)); }

/// NaN stays, so that the result is zero.
double not_negative(float value) { return value < 0 ? 0 : double{value}; }

/// Rodrigues' formula.
AEROBAKE_NOINLINE V3d turned(const V3d& v, const V3d& axis, double sine, double cosine) {
  return v * cosine + cross(axis, v) * sine + axis * (dot(axis, v) * (1 - cosine));
}

class Assembly {
 public:
  Assembly(const Job& job, std::size_t index)
      : job_(job),
        index_(index),
        body_(element<Body>(job.body, index)),
        shape_(*Access::shape(body_)),
        list_(primitives_after(shape_)),
        state_(element<PrimitiveState>(job.primitives, index)),
        rotation_(rotation_of<double>(element<Quat>(job.rotation, index))),
        center_(vector_at(job.center_of_mass, index)),
        scale_(element<float>(job.scale, index)),
        origin_arm_((vector_of<double>(Access::record(body_)->origin) - center_) * scale_),
        drag_scale_(not_negative(element<float>(job.drag_scale, index))),
        loads_(job.step != nullptr) {
    const V3d velocity = vector_at(job.velocity, index);
    const V3d spin = to_body(vector_at(job.spin, index));
    const V3d wind_spin = job.wind_spin.first != nullptr ? to_body(vector_at(job.wind_spin, index)) : V3d{0, 0, 0};
    // The wind is given at the origin, and turns about it.
    air_ = {to_body(velocity - vector_at(job.wind_velocity, index)) + cross(wind_spin, origin_arm_), spin - wind_spin,
            not_negative(element<float>(job.density, index)), not_negative(state_.viscosity), drag_scale_};
    water_ = {to_body(velocity - vector_of<double>(state_.water.velocity)), spin, not_negative(state_.water.density),
              not_negative(state_.water.viscosity), drag_scale_};
  }

  /// The wrench or the impulse, in the world frame.
  V6d run(MeshForce mesh_force) {
    if (shape_.area > 0) add_shape(mesh_force);
    for (const Primitive& primitive : list_.items<Primitive>(list_.primitives)) add(primitive);
    const StepJob* step = job_.step;
    if (step == nullptr) return to_world(loads_.wrench());
    const double dt = step->dt;
    const V6d fall = {
        step->acceleration.first != nullptr
            ? to_body(vector_at(step->acceleration, index_)) * dt
            : to_body(vector_of<double>(step->gravity)) * (dt * double{element<float>(step->gravity_scale, index_)}),
        step->spin_acceleration.first != nullptr ? to_body(vector_at(step->spin_acceleration, index_)) * dt
                                                 : V3d{0, 0, 0}};
    return to_world(loads_.impulse({element<float>(step->mass, index_), element<Inertia>(step->inertia, index_)},
                                   double{shape_.length} * scale_, fall, dt));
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
    if (dot(down, down) == 0 && job_.step != nullptr) down = vector_of<double>(job_.step->gravity);
    if (dot(down, down) == 0) down = vector_of<double>(list_.down);
    return to_body(down * (-1 / norm(down)));
  }

  /// The baked mesh, through the kernel.
  void add_shape(MeshForce mesh_force) {
    const Flow& flow = flow_of(list_.shape_medium);
    BodyRecord record = {};
    BodyState alone;
    const V3d pivot = pivot_of(shape_) * double{shape_.length};
    const V3d arm = origin_arm_ + pivot * scale_;
    alone.center_of_mass_body = to_vec3(pivot);
    alone.velocity = to_vec3(flow.velocity_at(arm));
    alone.spin = to_vec3(flow.spin);
    alone.density = static_cast<float>(2 * flow.pressure());
    alone.scale = static_cast<float>(scale_);
    const Wrench wrench = mesh_force(Access::make_body(&record, &shape_), alone);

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

  const Job& job_;
  std::size_t index_;
  const Body& body_;
  const ShapeHeader& shape_;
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

void run_assemblies(const Job& job, MeshForce mesh_force) {
  for (std::size_t i = 0; i < job.count; ++i) {
    const BodyRecord* record = Access::record(element<Body>(job.body, i));
    if (record == nullptr || record->has_primitives == 0) continue;
    V6d result = Assembly(job, i).run(mesh_force);
    double values[6];
    result.to(values);
    if (!std::all_of(values, values + 6, [](double value) { return std::abs(value) < 3e38; })) result = {};
    const V3f zero = {0, 0, 0};
    *reinterpret_cast<Vec3*>(job.linear.first + i * job.linear.stride) =
        to_vec3(vector_of<float>(result.linear) + zero);
    *reinterpret_cast<Vec3*>(job.angular.first + i * job.angular.stride) =
        to_vec3(vector_of<float>(result.angular) + zero);
  }
}

}  // namespace aerobake::detail
