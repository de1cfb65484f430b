#include "authoring/primitive_reader.hpp"

#include <glm/gtc/quaternion.hpp>

#include "authoring/polar.hpp"
#include "base/text.hpp"

namespace aerobake::detail {
namespace {

struct Limits {
  double least, most;
};

constexpr Limits size_limits = {1e-7, 1e6};
constexpr Limits coefficient_limits = {0, 100};

/// A key without a fallback is needed.
double read_number(KeyReader& reader, std::string_view key, Limits limits, std::optional<double> fallback = {}) {
  const TomlValue* given = fallback ? reader.find(key) : reader.need(key);
  if (given == nullptr) return fallback.value_or(1);
  if (given->number() < limits.least || given->number() > limits.most)
    given->refuse("'{}' is {}; give a number from {:g} to {:g}", key, given->number(), limits.least, limits.most);
  return given->number();
}

std::array<double, 5> read_values(KeyReader& reader, PrimitiveKind kind) {
  const auto size = [&](std::string_view key) { return read_number(reader, key, size_limits); };
  const auto coefficient = [&](std::string_view key, double fallback) {
    return read_number(reader, key, coefficient_limits, fallback);
  };
  switch (kind) {
    case PrimitiveKind::Sphere:
      if (reader.find("roughness") != nullptr) return {size("radius"), 1, read_number(reader, "roughness", {0, 1})};
      return {size("radius"), 1, 0, -double{ordinary_roughness}};
    case PrimitiveKind::Spinner:
      return {size("radius"), size("length")};
    case PrimitiveKind::Slender:
      return {size("radius"), size("length"), coefficient("nose_drag", 0.2)};
    case PrimitiveKind::Foil:
      return {size("area")};
    case PrimitiveKind::Plate: {
      const double span = size("span");
      const double chord = size("chord");
      return {span, chord, read_number(reader, "aspect_ratio", {1e-3, 1e3}, span / chord),
              glm::radians(read_number(reader, "stall_deg", {1, 60}, 15)), coefficient("min_drag", 0.045)};
    }
    case PrimitiveKind::Canopy:
      break;
  }
  const double min_sink = read_number(reader, "min_sink", {0.01, 1000}, 10);
  return {size("design_mass"), min_sink, read_number(reader, "max_sink", {min_sink, 5000}, 5 * min_sink),
          coefficient("lift", 1), coefficient("turn", 0.4)};
}

/// Empty for a canopy that keeps its level speed.
std::vector<PolarPoint> read_glide(KeyReader& reader) {
  const double glide = read_number(reader, "glide", {0, 10}, 0.5);
  const double drag = read_number(reader, "side_drag", coefficient_limits, 0.5);
  if (drag == 0) return {};
  return {{0, static_cast<float>(glide * drag), static_cast<float>(drag)}};
}

AuthoredHinge read_hinge(const TomlValue& section, const dvec3& position) {
  KeyReader reader(section);
  const TomlValue* control = reader.need("control");
  const TomlValue* axis = reader.need("axis");
  const dvec3 point = read_point(reader, "point", position);
  reader.finish();
  const std::string name = clean_name(control->text());
  if (name.empty()) control->refuse("'control' is empty; give the name by which the game turns it");
  const dvec3 direction = triple_in(*axis) / largest(glm::abs(triple_in(*axis)));
  if (!(glm::length(direction) > 0)) axis->refuse("'axis' is zero; give the hinge's direction, like [0, 0, 1]");
  return {name, point, glm::normalize(direction)};
}

AuthoredPrimitive read_primitive(const TomlValue& section, PrimitiveKind kind, Medium medium,
                                 std::vector<std::string>& warnings) {
  KeyReader reader(section);
  AuthoredPrimitive primitive;
  primitive.kind = kind;
  primitive.values = read_values(reader, kind);
  primitive.medium = read_medium(reader, medium);
  primitive.position = read_point(reader, "position", dvec3(0));
  primitive.axes = reader.read_rotation();
  for (const TomlValue& hinge : reader.sections("hinge"))
    primitive.hinges.push_back(read_hinge(hinge, primitive.position));
  if (const TomlValue* polar = kind == PrimitiveKind::Foil ? reader.find("polar_deg") : nullptr)
    primitive.polar = read_polar(*polar, warnings);
  if (kind == PrimitiveKind::Canopy) primitive.polar = read_glide(reader);
  reader.finish();
  return primitive;
}

}  // namespace

Medium read_medium(KeyReader& reader, Medium fallback) {
  const TomlValue* given = reader.find("medium");
  if (given == nullptr) return fallback;
  for (const Medium medium : {Medium::Air, Medium::Water}) {
    if (lower_case(given->text()) == name_of(medium)) return medium;
  }
  given->refuse(
      R"('medium' is '{}'; give "air" or "water", whose density and viscosity the game may set to any fluid's)",
      given->text());
}

dvec3 read_point(KeyReader& reader, std::string_view key, const dvec3& fallback) {
  const TomlValue* given = reader.find(key);
  if (given == nullptr) return fallback;
  if (largest(glm::abs(triple_in(*given))) > size_limits.most)
    given->refuse("'{}' is too far out; give it in metres, in the body's own frame", key);
  return triple_in(*given);
}

std::vector<AuthoredPrimitive> read_primitives(KeyReader& body, Medium medium, std::vector<std::string>& warnings) {
  std::vector<AuthoredPrimitive> primitives;
  for (int kind = 0; name_of(static_cast<PrimitiveKind>(kind)) != nullptr; ++kind) {
    for (const TomlValue& section : body.sections(name_of(static_cast<PrimitiveKind>(kind))))
      primitives.push_back(read_primitive(section, static_cast<PrimitiveKind>(kind), medium, warnings));
  }
  return primitives;
}

}  // namespace aerobake::detail
