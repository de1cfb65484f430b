// A game that a release saved must load in every later one, and go on as if it had not stopped.
// usage: aerobake_saved_game write|check STEM, for the files STEM.aero, STEM.wind.state and STEM.air.state
#include <iostream>
#include <numeric>

#include "base/files.hpp"
#include "support/toy_engine.hpp"

namespace aerobake::detail {
namespace {

void insist(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}
void insist(Status status) { insist(status == Status::Ok, describe(status)); }

/// A body of under 1 kg stands for one triangle of cloth, which never bends.
Engine with_cloth(Engine engine) {
  engine.describe_cloth = [](EngineHandle handle, EngineMesh& mesh, std::uint32_t* indices, std::size_t capacity,
                             void* user) {
    if (static_cast<ToyEngine*>(user)->at(handle).inverse_mass <= 1) return false;
    mesh = {3, 1};
    if (capacity > 0) std::iota(indices, indices + 3, 0U);
    return true;
  };
  engine.read_cloth = [](EngineHandle /*handle*/, EngineVertex* vertices, std::size_t /*count*/, void* /*user*/) {
    vertices[0] = {{0, 0, 0}, {}, 0};
    vertices[1] = {{0, 1, 0}, {}, 10};
    vertices[2] = {{0.5F, 0, 1}, {}, 10};
  };
  engine.push_cloth = [](EngineHandle /*handle*/, const Vec3* /*changes*/, std::size_t /*count*/, void* /*user*/) {};
  return engine;
}

struct SavedGame {
  explicit SavedGame(const Bank& bank) {
    insist(wind.add_bank(bank));
    air.options().wind = &wind;
    for (std::uint32_t i = 0; i < bank.body_count(); ++i) {
      const Body body = bank.body(i);
      const EngineHandle handle = engine.add({20.0 + 3 * i, 10, 5}, 200);
      insist(air.attach(handle, body));
      if (body.control_count() > 0) steered.emplace_back(handle, body.control_name(0));
    }
    if (bank.format() >= 3) insist(air.attach_cloth(engine.add({25, 12, 5}, 0.2F)));
  }

  /// Leaves something in each part of the state.
  void play() {
    WindId fan = WindId::None, gone = WindId::None;
    insist(wind.add(Jet{{20, 30, 5}, {20, -5, 5}, 6, 25}, &fan));
    insist(wind.add(Vortex{{0, 12, 5}, {90, 12, 5}, 2, 20, 10}, &gone));
    insist(wind.add(Blast{{50, 8, 5}, 30, 80, 2, 0.5}));
    insist(wind.remove(gone));
    insist(wind.move(fan, {25, 30, 5}, {2, 0, 0}, 0));
    insist(wind.move(wind.find("weather/twister"), {60, 0, 0}, {-3, 0, 1}, 0));
    insist(wind.fade(wind.find("weather/twister"), 0.5F, 4, 0));
    wind.set_focus({40, 10, 5}, 200);
    insist(air.set_exposure(engine.first_handle, 0.5F));
    for (const auto& [handle, control] : steered) insist(air.set_angle(handle, control, 0.3F));
    for (int tick = 0; tick < saved_at; ++tick) step(tick);
  }

  void step(int tick) {
    air.begin_tick(tick / 60.0);
    air.step(1.0F / 60);
    engine.advance(1.0 / 60);
  }

  static constexpr int saved_at = 60;
  ToyEngine engine;
  WindField wind;
  Air air{with_cloth(engine.calls())};
  std::vector<std::pair<EngineHandle, std::string>> steered;
};

template <class Savable>
std::string state_of(const Savable& savable) {
  std::string bytes(savable.save(nullptr, 0), '\0');
  savable.save(bytes.data(), bytes.size());
  return bytes;
}

/// The worst share by which a body's force in the next tick differs from that in a game that was never saved.
double error_after_loading(const Bank& bank, const std::string& wind, const std::string& air) {
  SavedGame played(bank), loaded(bank);
  played.play();
  loaded.engine.bodies = played.engine.bodies;
  if (!wind.empty()) insist(loaded.wind.restore(wind.data(), wind.size()));
  if (!air.empty()) insist(loaded.air.restore(air.data(), air.size()));
  played.step(SavedGame::saved_at);
  loaded.step(SavedGame::saved_at);
  double worst = 0;
  for (EngineHandle handle = 1; handle <= played.air.attached_count(); ++handle) {
    const dvec3 force = widen(played.air.last_load(handle).value_or(AirLoad{}).wrench.force);
    const dvec3 after = widen(loaded.air.last_load(handle).value_or(AirLoad{}).wrench.force);
    insist(glm::length(force) > 0, "a body feels no air");
    worst = std::max(worst, glm::distance(after, force) / glm::length(force));
  }
  return worst;
}

void write_or_check(const std::string& verb, const std::string& stem) {
  MappedBank file;
  insist(file.open((stem + ".aero").c_str()));
  if (verb == "write") {
    SavedGame game(file.bank());
    game.play();
    replace_file(stem + ".wind.state", state_of(game.wind));
    replace_file(stem + ".air.state", state_of(game.air));
  }
  const std::string wind = read_file(stem + ".wind.state"), air = read_file(stem + ".air.state");
  insist(error_after_loading(file.bank(), wind, air) < 1e-3, "the loaded game goes on differently");
  insist(error_after_loading(file.bank(), {}, air) > 0.1, "the wind's state makes no difference");
  insist(error_after_loading(file.bank(), wind, {}) > 0.1, "the air's state makes no difference");
}

}  // namespace
}  // namespace aerobake::detail

int main(int argc, char** argv) try {
  aerobake::detail::insist(argc == 3, "usage: aerobake_saved_game write|check STEM");
  aerobake::detail::write_or_check(argv[1], argv[2]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
