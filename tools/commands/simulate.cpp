#include "base/failure.hpp"
#include "base/text.hpp"
#include "cli/arguments.hpp"
#include "cli/body_choice.hpp"
#include "cli/console.hpp"
#include "cli/number_stream.hpp"
#include "cli/primitive_options.hpp"
#include "commands/commands.hpp"
#include "flight/flight.hpp"
#include "geometry/axes.hpp"
#include "page/pages.hpp"

namespace aerobake::detail {
namespace {

void print_row(const FlightState& s) {
  const glm::dquat& q = s.rotation;
  std::string row;
  append_record(row,
                std::array{s.time, s.position.x, s.position.y, s.position.z, q.x, q.y, q.z, q.w, s.velocity.x,
                           s.velocity.y, s.velocity.z, s.spin.x, s.spin.y, s.spin.z},
                ',');
  print_result(row);
}

void record(const FlightState& s, Recording& recording) {
  recording.times.push_back(s.time);
  recording.samples.push_back({position_of(s.position), quat_of(s.rotation), narrow(s.velocity), narrow(s.spin)});
}

class SimulateCommand : public Command {
 public:
  Usage usage() override {
    Usage usage = {
        "simulate",
        "Fly one body with the stable step, and write its path as CSV",
        {{"--mass", &mass_, "KG", "By default the one in the bank, from the settings mass or density"},
         {"--inertia", &inertia_, "IX,IY,IZ",
          "About the centre of mass; by default that of the shape at uniform density"},
         {"--com", &center_, "X,Y,Z", "The centre of mass in the body's frame; by default the centroid"},
         {"--position", &position_, "X,Y,Z", "Of the centre of mass at the start"},
         {"--rotation", &rotation_, "QX,QY,QZ,QW", "At the start"},
         {"--velocity", &velocity_, "VX,VY,VZ", "At the start"},
         {"--spin", &spin_, "WX,WY,WZ", "At the start, in rad/s, in the world frame"},
         {"--wind", &wind_, "UX,UY,UZ", "A steady wind"},
         {"--wind-bank", &wind_bank_, "BANK", "Fly through this bank's wind volumes, and any steady wind too"},
         {"--volume", &volumes_, "NAME", "Of those volumes, only this one; may be repeated"},
         {"--ground", &ground_, "Y", "A level ground at this height; a body that starts in it is set on it"},
         {"--friction", &friction_, "MU", "Between the body and that ground; 0.5 by default"},
         {"--gravity", &gravity_, "M/S2", "Downward; 9.81 by default"},
         {"--density", &density_, "KG/M3", "Of the air; 1.225 by default"},
         {"--hz", &rate_, "N", "Steps a second; 60 by default"},
         {"--seconds", &seconds_, "S", "How long; 10 by default"},
         {"--html", &html_, "FILE", "Also write a page that plays the flight back, for any browser"},
         {"--source", &source_, "PATH",
          "The mesh or folder that it was baked from, for that page to draw; by default as the cache recalls it"}},
        {"aerobake simulate crate.aero --mass 20 --seconds 15 > fall.csv",
         "aerobake simulate props.aero --body sheet --mass 0.005 --wind 103,0,0 --hz 10",
         "aerobake simulate card.aero --mass 0.002 --ground 0 --wind 8,0,0",
         "aerobake simulate glider.aero --mass 0.6 --velocity 8,0,0 --control elevator=-0.05@10 --seconds 20"}};
    body_.add_to(usage.options);
    primitives_.add_to(usage.options, true);
    return usage;
  }

  int run() override {
    const double rate = number_or("--hz", rate_, 60, Sign::Positive);
    const double steps = std::round(number_or("--seconds", seconds_, 10, Sign::NotNegative) * rate);
    if (steps > 1e9) fail<Fault::Usage>("--seconds times --hz makes {:.3g} steps; ask for at most 1e9", steps);
    if (friction_ && !ground_) fail<Fault::Usage>("--friction is that of the ground; give --ground too");
    if (!volumes_.empty() && !wind_bank_) fail<Fault::Usage>("--volume is one of a bank's; give --wind-bank too");
    if (source_ && !html_) fail<Fault::Usage>("--source is for the page; give --html too");
    if (html_) check_page_path("--html", *html_);
    if (html_ && body_.is_convex())
      fail<Fault::Usage>("--html draws bodies from a bank; bake the mesh, or leave out --html");
    if (html_ && body_.is_stretched())
      fail<Fault::Usage>("--html draws bodies from a bank; leave out --stretch or --html");
    Flight flight = prepare();
    flight.primitives = primitives_.prepare(flight.body);
    MappedBank wind_bank;
    WindField field;
    if (wind_bank_) {
      wind_bank = open_bank(*wind_bank_);
      if (wind_bank.bank().axes() != body_.bank().axes())
        fail("{} and {} have different axes; bake both with the same --axes", body_.path(), *wind_bank_);
      field = wind_of(wind_bank.bank(), *wind_bank_);
      if (!volumes_.empty()) keep_named_volumes(field, wind_bank.bank());
      flight.field = &field;
    }

    Recording recording;
    recording.title = flight.body.name();
    recording.bank = body_.bank();
    recording.wind_bank = wind_bank.bank();
    recording.bank_file = body_.path();
    recording.wind_bank_file = wind_bank_.value_or("");
    recording.field = flight.field;
    recording.steady_wind = narrow(flight.wind);
    if (flight.floor) recording.ground = flight.floor->level;
    recording.source = source_.value_or("");
    recording.groups = {recording.title};
    recording.flyers = {{flight.body, narrow(flight.center_of_mass)}};
    record(flight.state, recording);
    constexpr int most_frames = 20000;
    const int stride = static_cast<int>(steps) / most_frames + 1;

    print_result("t,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n");
    print_row(flight.state);
    for (int i = 1; i <= static_cast<int>(steps); ++i) {
      primitives_.advance_to(flight.state.time);
      flight.step(1 / rate);
      flight.state.time = i / rate;
      print_row(flight.state);
      if (html_ && (i % stride == 0 || i == steps)) record(flight.state, recording);
    }
    if (html_) replace_file(*html_, flight_page(recording));
    return 0;
  }

 private:
  void keep_named_volumes(WindField& field, const Bank& bank) const {
    std::vector<std::string_view> names(wind_count(bank));
    for (std::uint32_t i = 0; i < names.size(); ++i) names[i] = inspect_wind(bank, i).name;
    for (const std::string& name : volumes_) {
      if (field.find(name) == WindId::None)
        fail("{}: no volume is named '{}'; did you mean '{}'?", *wind_bank_, name, nearest(name, names));
    }
    for (const std::string_view name : names) {
      if (std::find(volumes_.begin(), volumes_.end(), name) == volumes_.end()) field.remove(field.find(name));
    }
  }

  Flight prepare() {
    const Bank& bank = body_.bank();
    const Body body = body_.open();
    if (!mass_ && body_.mass() == 0)
      fail<Fault::Usage>(
          "--mass is required, since the body has none in a bank; give it, or bake with mass or density");
    Flight flight(body, number_or("--mass", mass_, body_.mass(), Sign::Positive));
    if (inertia_) {
      const dvec3 i = vector_or("--inertia", inertia_, dvec3(1), Sign::Positive);
      flight.inertia = dmat3(i.x, 0, 0, 0, i.y, 0, 0, 0, i.z);
    }
    flight.center_of_mass = vector_or("--com", center_, flight.center_of_mass);
    flight.gravity = widen(bank.up()) * -number_or("--gravity", gravity_, 9.81);
    if (glm::dot(flight.gravity, widen(bank.up())) > 0)
      print_warning("--gravity is negative, so the body falls upward; give 9.81 for down");
    flight.wind = vector_or("--wind", wind_, dvec3(0));
    flight.density = number_or("--density", density_, air_density, Sign::NotNegative);
    flight.state.position = vector_or("--position", position_, dvec3(0));
    flight.state.velocity = vector_or("--velocity", velocity_, dvec3(0));
    flight.state.spin = vector_or("--spin", spin_, dvec3(0));
    if (rotation_) {
      const std::vector<double> q = numbers_in("--rotation", *rotation_, 4);
      const glm::dquat given(q[3], q[0], q[1], q[2]);
      if (!(glm::length(given) > 0))
        fail<Fault::Usage>("--rotation: all four numbers are zero; no rotation is 0,0,0,1");
      flight.state.rotation = glm::normalize(given);
    }
    if (ground_) {
      const Floor floor = {widen(bank.up()), number_or("--ground", ground_, 0),
                           number_or("--friction", friction_, Floor().friction, Sign::NotNegative)};
      floor.lift_out(flight);
      flight.floor = floor;
    }
    return flight;
  }

  BodyChoice body_;
  OptionalText mass_, inertia_, center_, position_, rotation_, velocity_, spin_, wind_, wind_bank_, gravity_, density_,
      rate_, seconds_, html_, ground_, friction_, source_;
  std::vector<std::string> volumes_;
  PrimitiveOptions primitives_;
};

}  // namespace

std::unique_ptr<Command> make_simulate_command() { return std::make_unique<SimulateCommand>(); }

}  // namespace aerobake::detail
