#include "authoring/wind_reader.hpp"

#include <glm/gtc/quaternion.hpp>
#include <set>

#include "aerobake/wind.hpp"
#include "authoring/key_reader.hpp"
#include "bank/tunnel_grid.hpp"
#include "base/bounded_read.hpp"
#include "base/text.hpp"
#include "geometry/axes.hpp"

namespace aerobake::detail {
namespace {

/// Checks a description as the runtime would, and pins any complaint to its line.
template <class Description>
WindEntry encoded(const Description& description, KeyReader& reader) {
  std::uint32_t mask = all_layers;
  reader.read("mask", mask);
  reader.finish();
  if (const WindComplaint complaint = check_volume(description)) {
    const TomlValue* place = &reader.section();
    if (complaint.point != SIZE_MAX) place = &place->require("points").elements()[complaint.point];
    for (const std::string_view key : split(complaint.key, ".")) {
      if (const TomlValue* inner = place->find(key)) place = inner;
    }
    place->refuse("'{}' {}", complaint.key, complaint.text);
  }
  WindField field;
  WindId id = WindId::None;
  if (const Status status = field.add(description, &id); status != Status::Ok) fail("{}", describe(status));
  WindEntry entry(inspect_wind(field, id));
  entry.set_mask(mask);
  return entry;
}

void read_gust(KeyReader& reader, Gust& gust) {
  const TomlValue* given = reader.find("gust");
  if (given == nullptr) return;
  KeyReader keys(*given);
  keys.read("strength", gust.strength);
  keys.read("period", gust.period);
  keys.read("length", gust.length);
  keys.read("seed", gust.seed);
  keys.finish();
}

WindEntry read_storm(KeyReader& reader) {
  Storm storm;
  reader.read("base", storm.base);
  reader.need("radius", storm.radius);
  reader.need("height", storm.height);
  reader.read("velocity", storm.velocity);
  reader.read("spin", storm.spin);
  reader.read("falloff", storm.falloff);
  return encoded(storm, reader);
}

WindEntry read_tornado(KeyReader& reader) {
  Tornado tornado;
  reader.read("base", tornado.base);
  reader.need("height", tornado.height);
  reader.read("radius", tornado.radius);
  reader.read("spin", tornado.spin);
  reader.read("tangential_speed", tornado.tangential_speed);
  reader.read("radial_speed", tornado.radial_speed);
  reader.read("up_speed", tornado.up_speed);
  reader.read("tangential", tornado.tangential);
  reader.read("radial", tornado.radial);
  reader.read("up", tornado.up);
  reader.read("by_height", tornado.by_height);
  reader.read("up_by_height", tornado.up_by_height);
  reader.read("top_lag", tornado.top_lag);
  reader.read("falloff", tornado.falloff);
  reader.read("ground_layer", tornado.ground_layer);
  read_gust(reader, tornado.gust);
  const std::span<const TomlValue> orbits = reader.sections("orbits");
  if (orbits.size() > std::size(tornado.orbits))
    orbits.back().refuse("'orbits' has {} entries; give at most three", orbits.size());
  for (std::size_t i = 0; i < orbits.size(); ++i) {
    KeyReader orbit(orbits[i]);
    orbit.need("radius", tornado.orbits[i].radius);
    orbit.need("period", tornado.orbits[i].period);
    orbit.finish();
  }
  return encoded(tornado, reader);
}

WindEntry read_tunnel(KeyReader& reader) {
  std::vector<TunnelPoint> points;
  reader.need("points");
  for (const TomlValue& element : reader.section().sections("points")) {
    KeyReader given(element);
    TunnelPoint& point = points.emplace_back();
    given.need("position", point.position);
    given.need("radius", point.radius);
    given.read("speed", point.speed);
    given.read("updraft", point.updraft);
    given.read("pull_in", point.pull_in);
    given.read("tangent", point.tangent);
    given.finish();
  }
  Tunnel tunnel = {points.data(), points.size()};
  reader.read("falloff", tunnel.falloff);
  return encoded(tunnel, reader);
}

WindEntry read_ambient(KeyReader& reader) {
  Ambient ambient;
  reader.read("velocity", ambient.velocity);
  reader.read("profile", ambient.profile);
  read_gust(reader, ambient.gust);
  return encoded(ambient, reader);
}

WindEntry read_vortex(KeyReader& reader) {
  Vortex vortex;
  reader.need("start", vortex.start);
  reader.need("end", vortex.end);
  reader.need("core_radius", vortex.core_radius);
  reader.need("radius", vortex.radius);
  reader.read("speed", vortex.speed);
  reader.read("decay", vortex.decay);
  reader.read("birth", vortex.birth);
  reader.read("falloff", vortex.falloff);
  return encoded(vortex, reader);
}

WindEntry read_terrain(KeyReader& reader) {
  Terrain terrain;
  reader.read("base", terrain.base);
  reader.need("spacing", terrain.spacing);
  reader.read("reach", terrain.reach);
  std::vector<float> heights;
  const TomlValue* rows = reader.need("heights");
  for (const TomlValue& row : rows != nullptr ? rows->elements() : std::span<const TomlValue>()) {
    const std::vector<double> numbers = row.numbers();
    if (terrain.rows++ == 0) terrain.columns = numbers.size();
    if (numbers.size() != terrain.columns)
      row.refuse("this row has {} heights and the first has {}; make them alike", numbers.size(), terrain.columns);
    for (const double height : numbers) heights.push_back(static_cast<float>(height));
  }
  terrain.heights = heights.data();
  return encoded(terrain, reader);
}

WindEntry read_shelter(KeyReader& reader) {
  const bool capsule = reader.section().find("start") != nullptr || reader.section().find("end") != nullptr;
  Shelter shelter;
  glm::dquat turn(1, 0, 0, 0);
  reader.read("strength", shelter.strength);
  reader.read("length", shelter.length);
  if (capsule) {
    reader.need("radius", shelter.radius);
    Position start;
    Position end;
    reader.need("start", start);
    reader.need("end", end);
    const dvec3 line(end.x - start.x, end.y - start.y, end.z - start.z);
    if (glm::length(line) > 0) turn = glm::dquat(dvec3(0, 1, 0), glm::normalize(line));
    shelter.center = {start.x + line.x / 2, start.y + line.y / 2, start.z + line.z / 2};
    shelter.size = narrow({0, glm::length(line), 0});
  } else {
    reader.read("center", shelter.center);
    reader.need("size", shelter.size);
    reader.read("radius", shelter.radius);
    turn = glm::quat_cast(reader.read_rotation());
  }
  shelter.rotation = quat_of(turn);
  return encoded(shelter, reader);
}

WindEntry read_blast(KeyReader& reader) {
  Blast blast;
  reader.read("center", blast.center);
  reader.need("radius", blast.radius);
  reader.read("speed", blast.speed);
  reader.need("duration", blast.duration);
  reader.read("birth", blast.birth);
  return encoded(blast, reader);
}

WindEntry read_jet(KeyReader& reader) {
  Jet jet;
  reader.need("start", jet.start);
  reader.need("end", jet.end);
  reader.need("radius", jet.radius);
  reader.read("speed", jet.speed);
  reader.read("spread", jet.spread);
  reader.read("falloff", jet.falloff);
  reader.read("ground", jet.ground);
  return encoded(jet, reader);
}

/// A few lines can describe a tunnel of a million cells, and the bank's grid has an entry for each.
double memory_to_write(const WindEntry& wind) {
  constexpr double copies = 4;
  constexpr double bytes_per_cell = 64;
  const Volume& volume = wind.volume();
  double cells = 0;
  for (std::uint32_t i = 0; volume.kind == WindKind::Tunnel && i < volume.count; ++i) {
    const Capsuloid& part = capsuloids_of(volume)[i];
    const double radius = std::max(part.radius, part.radius + part.radius_change * part.length);
    const double reach = radius / cell_size + cell_reach;
    cells += pi * reach * reach * (double{part.length} / cell_size + 4 * reach / 3);
  }
  return copies * static_cast<double>(wind.words.size() * sizeof wind.words[0]) + bytes_per_cell * cells;
}

#define AEROBAKE_KIND(Kind, word) {#word, read_##word},
constexpr std::pair<std::string_view, WindEntry (*)(KeyReader&)> wind_readers[] = {AEROBAKE_WIND_KINDS(AEROBAKE_KIND)};
#undef AEROBAKE_KIND

}  // namespace

std::vector<WindEntry> read_winds(KeyReader& root, const std::string& asset, std::uint64_t memory) {
  std::uint64_t needed = 0;
  std::vector<WindEntry> winds;
  std::set<std::string> names;
  for (const auto& [kind, read] : wind_readers) {
    std::size_t count = 0;
    for (const TomlValue& section : root.sections(kind)) {
      KeyReader reader(section);
      const TomlValue* named = reader.find("name");
      WindEntry& wind = winds.emplace_back(read(reader));
      needed += static_cast<std::uint64_t>(memory_to_write(wind));
      if (needed > memory)
        section.refuse("the volumes up to this {} {}", kind,
                       over_memory_limit(needed, memory, "give fewer or smaller ones"));
      std::string name = ++count > 1 ? fmt::format("{}~{}", kind, count) : std::string(kind);
      if (named != nullptr) name = clean_name(named->text());
      if (name.empty() || !names.insert(name).second) {
        (named != nullptr ? *named : section)
            .refuse("the name '{}' is empty or used twice; give each volume its own", name);
      }
      wind.name = fmt::format("{}/{}", asset, name);
    }
  }
  return winds;
}

}  // namespace aerobake::detail
