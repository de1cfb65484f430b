// The sandbox's bodies. See exports.hpp.
#include <memory>
#include "flight/fall.hpp"
#include "flight/reference_engine.hpp"
#include "page/module/exports.hpp"
#include "page/upright.hpp"

namespace aerobake::detail {
namespace {

/// That of `simulate`.
constexpr double steps_a_second = 60;

struct Yard {
  const Bank* bank = nullptr;
  const LiveWind* wind = nullptr;
  double start = 0;
  int steps = 0;
  std::vector<Flight> flights;
  std::optional<Wall> wall;
  std::unique_ptr<ReferenceEngine> engine;  ///< Made for the first step after a flight is added.
};

Yard& yard() {
  static Yard only;
  return only;
}

/// With the steady wind that was passed first.
ReferenceEngine& engine_in_wind() {
  for (Flight& flight : yard().flights) flight.wind = passed_vector(0) * yard().wind->upright;
  if (!yard().engine) yard().engine = std::make_unique<ReferenceEngine>(yard().flights);
  return *yard().engine;
}

/// So that a command line can give the very same start.
double typeable(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }
dvec3 typeable(const dvec3& v) { return {typeable(v.x), typeable(v.y), typeable(v.z)}; }

}  // namespace

AEROBAKE_EXPORT("clearYard") void clear_yard(const Bank* bank, const LiveWind* wind, double start) {
  yard() = {bank, wind, start, 0, {}, {}, {}};
}

/// Is passed two opposite corners. It stands in the way of the flights that are added afterwards.
AEROBAKE_EXPORT("addWall") void add_wall(float porosity) {
  const dvec3 a = passed_vector(0) * yard().wind->upright;
  const dvec3 b = passed_vector(3) * yard().wind->upright;
  yard().wall = {glm::min(a, b), glm::max(a, b), porosity};
}

/// Is passed the position of the centre of mass, the turn from the rest pose, the velocity and the spin. Passes back
/// what they are in the bank's axes. The ground is at height 0.
AEROBAKE_EXPORT("addFlight") void add_flight(std::uint32_t index, double mass, float drag_scale) {
  const Bank& bank = *yard().bank;
  const dmat3 to_bank = axes_matrix(bank.axes());
  yard().engine.reset();
  Flight& flight = yard().flights.emplace_back(bank.body(index), mass);
  std::vector<double>& numbers = passed();
  const glm::dquat turn(numbers[6], numbers[3], numbers[4], numbers[5]);
  const glm::dquat exact = glm::quat_cast(to_bank * glm::mat3_cast(turn) * upright_turn(flight.body, bank.axes()));
  const glm::dquat q(typeable(exact.w), typeable(dvec3(exact.x, exact.y, exact.z)));
  const dvec3 p = typeable(to_bank * passed_vector(0));
  const dvec3 v = typeable(to_bank * passed_vector(7));
  const dvec3 w = typeable(to_bank * passed_vector(10) * glm::determinant(to_bank));
  numbers = {p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z};

  flight.state = {yard().start, p, glm::normalize(q), v, w};
  flight.gravity = widen(bank.up()) * -9.81;
  flight.drag_scale = drag_scale;
  flight.field = &yard().wind->field;
  const Floor floor = {widen(bank.up())};
  floor.lift_out(flight);
  flight.floor = floor;
  if (const std::optional<Wall>& wall = yard().wall) flight.wall = &*wall;
}

/// In the passed steady wind. Returns the time.
AEROBAKE_EXPORT("stepYard") double step_yard() {
  const double time = yard().start + ++yard().steps / steps_a_second;
  engine_in_wind().step(1 / steps_a_second);
  for (Flight& flight : yard().flights) flight.state.time = time;
  return time;
}

/// Is passed the steady wind and then points. Passes back the share of the wind that reaches each.
AEROBAKE_EXPORT("sampleLee") const double* sample_lee() {
  ReferenceEngine& engine = engine_in_wind();
  for (std::size_t i = 1; 3 * i < passed().size(); ++i)
    passed()[i - 1] = double{engine.open_share_at(passed_vector(3 * i) * yard().wind->upright)};
  return passed().data();
}

/// Passes each body's position, its turn from the rest pose, its speed, the size of its spin, its rate of descent, and
/// the share of the wind that reaches it.
AEROBAKE_EXPORT("readYard") const double* read_yard() {
  const Axes axes = yard().bank->axes();
  passed().clear();
  for (std::size_t i = 0; i < yard().flights.size(); ++i) {
    const Flight& flight = yard().flights[i];
    const FlightState& state = flight.state;
    const dvec3 p = to_upright(axes) * state.position;
    const glm::dquat q = glm::quat_cast(to_upright(axes) * glm::mat3_cast(state.rotation) *
                                        glm::transpose(upright_turn(flight.body, axes)));
    passed().insert(passed().end(), {p.x, p.y, p.z, q.x, q.y, q.z, q.w, glm::length(state.velocity),
                                     glm::length(state.spin), -(to_upright(axes) * state.velocity).y,
                                     yard().engine ? double{yard().engine->open_share_of(i)} : 1});
  }
  return passed().data();
}

/// Passes the fields of the `Descent` that is nearest to `speed`, or for 0 that of the body as it is.
AEROBAKE_EXPORT("findFall")
const double* find_fall(const Bank* bank, std::uint32_t index, double mass, double speed, int drops) {
  const Dropper dropper = {bank->body(index), mass, widen(bank->up()), drops};
  const Descent fall = speed > 0 ? dropper.fall_near(speed) : dropper.fall_at(1);
  passed() = {fall.drag_scale, fall.mean, fall.slowest, fall.fastest};
  return passed().data();
}

}  // namespace aerobake::detail
