#include "settings/settings.hpp"

#include <algorithm>
#include <cmath>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "settings/glob.hpp"

namespace aerobake::detail {
namespace {

using Text = std::string_view;

/// The position of `text` among `choices`, which are separated by bars.
int choice_in(Text text, Text choices) {
  const std::vector<Text> names = split(choices, "|");
  const auto found = std::find(names.begin(), names.end(), lower_case(text));
  if (found == names.end()) fail<Fault::Usage>("'{}' is not a choice; use one of {}", text, choices);
  return static_cast<int>(found - names.begin());
}

double number_in(Text text, double least, double most) {
  const std::optional<double> value = parse_number(text);
  if (!value) fail<Fault::Usage>("'{}' is not a number; give one from {} to {}, with no comma", text, least, most);
  if (!(*value >= least && *value <= most))
    fail<Fault::Usage>("'{}' is out of range; give a number from {} to {}", text, least, most);
  return *value;
}

double amount_in(Text text, double least, double most) { return text == "none" ? 0 : number_in(text, least, most); }

std::optional<double> unless(Text word, Text text, double least, double most) {
  return lower_case(text) == word ? std::nullopt : std::optional(number_in(text, least, most));
}

std::uint64_t count_in(Text text, double least, double most) {
  const double value = number_in(text, least, most);
  if (value != std::floor(value))
    fail<Fault::Usage>("'{}' is not a whole number; give one from {} to {}", text, least, most);
  return static_cast<std::uint64_t>(value);
}

Axes axes_in(Text text) {
  const std::string lower = lower_case(text);
  const std::vector<Text> parts = split(lower, ", ");
  Axes axes = {};
  unsigned seen = 0;
  for (std::size_t i = 0; i < parts.size() && parts.size() == 3; ++i) {
    const bool flipped = parts[i][0] == '-';
    const Text letter = parts[i].substr(flipped || parts[i][0] == '+' ? 1 : 0);
    if (letter != "x" && letter != "y" && letter != "z") break;
    const int axis = letter[0] - 'x' + 1;
    axes[i] = static_cast<std::int8_t>(flipped ? -axis : axis);
    seen |= 1U << axis;
  }
  if (seen != 0b1110)
    fail<Fault::Usage>("'{}' is not a set of axes; name x, y and z once each, like x,z,y or x,-z,y", text);
  return axes;
}

// Choices that stand for an enum are in the order of its values.
constexpr Text law_choices = "basic|calibrated|openfoam";
constexpr Text model_choices = "auto|table|box";
constexpr Text blend_choices = "euclid|manhattan";
constexpr Text split_choices = "auto|none|nodes|islands";
constexpr Text names_choices = "file|godot|unreal|unity";
constexpr Text unit_choices = "m|cm|mm|in";
constexpr double metres_in_unit[] = {1, 0.01, 0.001, 0.0254};

using Scope = SettingKey::Scope;

// clang-format off
constexpr SettingKey all_settings[] = {
    {"law", Scope::Node, law_choices, R"("calibrated")", "How the air pushes on a surface",
     [](Settings& s, Text v) { s.body.law = static_cast<Law>(choice_in(v, law_choices)); }},
    {"model", Scope::Node, model_choices, R"("auto")", "The cube-map table, the fitted box, or a choice for each body",
     [](Settings& s, Text v) { s.body.model = static_cast<ModelChoice>(choice_in(v, model_choices)); }},
    {"cells", Scope::Node, "auto|1..16", R"("auto")", "Cells along a cube-map face; auto takes the fewest within max_error",
     [](Settings& s, Text v) { s.body.cells = v == "auto" ? 0 : static_cast<int>(count_in(v, 1, 16)); }},
    {"max_error", Scope::Node, "SHARE", "0.02", "The interpolation error that automatic cells aim for",
     [](Settings& s, Text v) { s.body.max_error = number_in(v, 0, 1); }},
    {"precision", Scope::Node, "16|32", "16", "Bits for each stored value",
     [](Settings& s, Text v) { s.body.precision = 16 << choice_in(v, "16|32"); }},
    {"blend", Scope::Node, blend_choices, R"("euclid")", "How a table combines translation and spin",
     [](Settings& s, Text v) { s.body.blend = static_cast<Blend>(choice_in(v, blend_choices)); }},
    {"crack", Scope::Node, "SHARE", "0.005", "Gaps narrower than this share of a body's longest side let no air in",
     [](Settings& s, Text v) { s.body.crack = number_in(v, 0, 0.1); }},
    {"drag_scale", Scope::Node, "FACTOR", "1.0", "Multiplies force and torque",
     [](Settings& s, Text v) { s.body.drag_scale = number_in(v, 0, 1000); }},
    {"porosity", Scope::Node, "auto|SHARE", R"("auto")", "The open share of a surface such as a fence; auto takes it from alpha",
     [](Settings& s, Text v) { s.body.porosity_given = v != "auto"; s.body.porosity = v == "auto" ? 0 : number_in(v, 0, 1); }},
    {"roughness", Scope::Node, "auto|METRES", R"("auto")", "Of the surface, which moves the drag crisis; 0 is polished",
     [](Settings& s, Text v) { s.body.roughness = unless("auto", v, 0, 1); }},
    {"gas_density", Scope::Node, "air|KG/M3", R"("air")", "Of the gas inside a closed body, for buoyancy; helium has 0.17",
     [](Settings& s, Text v) { s.body.gas_density = unless("air", v, 0, 16); }},
    {"mass", Scope::Node, "KG", "20", "Kept in the bank; the pieces of a fracture set share it",
     [](Settings& s, Text v) { s.body.mass = amount_in(v, 1e-12, 1e12); s.body.density = 0; }},
    {"density", Scope::Node, "KG/M3", "500", "Of the material; gives the mass from the volume",
     [](Settings& s, Text v) { s.body.density = amount_in(v, 1e-3, 1e6); s.body.mass = 0; }},
    {"thickness", Scope::Node, "METRES", "0.02", "Of the wall, so that density can weigh a sheet or a hollow prop",
     [](Settings& s, Text v) { s.body.thickness = amount_in(v, 1e-9, 1e3); }},
    {"fall_speed", Scope::Node, "M/S", "8", "Finds the drag scale at which a body of that mass falls this fast",
     [](Settings& s, Text v) { s.body.fall_speed = amount_in(v, 0.01, 300); }},
    {"table", Scope::Node, "CSV", R"("tunnel/car.csv")", "Take force and torque by direction from this file",
     [](Settings& s, Text v) { s.body.measurements = v; }},
    {"openfoam_level", Scope::Node, "2..8", "4", "Refinement at the surface: 4 gives 24 cells along a body",
     [](Settings& s, Text v) { s.body.openfoam_level = static_cast<int>(count_in(v, 2, 8)); }},
    {"openfoam_iterations", Scope::Node, "N", "200", "For each direction; the second half is averaged",
     [](Settings& s, Text v) { s.body.openfoam_iterations = static_cast<int>(count_in(v, 8, 1e5)); }},
    {"split", Scope::Asset, split_choices, R"("auto")", "Which geometry forms a body",
     [](Settings& s, Text v) { s.split = static_cast<Split>(choice_in(v, split_choices)); }},
    {"pieces", Scope::Asset, "GLOB", R"("*_part*")", "Node names that mark fracture pieces, beside the known conventions",
     [](Settings& s, Text v) { s.piece_pattern = v; }},
    {"colliders", Scope::Asset, "GLOB", R"("*_hit*")", "Node names that mark collision meshes, beside the known conventions",
     [](Settings& s, Text v) { s.collider_pattern = v; }},
    {"names", Scope::Asset, names_choices, R"("file")", "Name bodies as this engine shows their nodes",
     [](Settings& s, Text v) { s.names = static_cast<Names>(choice_in(v, names_choices)); }},
    {"unit", Scope::Asset, unit_choices, R"("m")", "The unit of formats that state none, such as OBJ, STL and PLY",
     [](Settings& s, Text v) { s.unit = metres_in_unit[choice_in(v, unit_choices)]; }},
    {"up", Scope::Asset, "y|z", R"("y")", "The up axis of formats that state none",
     [](Settings& s, Text v) { s.z_up = choice_in(v, "y|z") == 1; }},
    {"scale", Scope::Asset, "FACTOR", "1.0", "Multiplies every length, for a file that states the wrong unit",
     [](Settings& s, Text v) { s.scale = number_in(v, 1e-9, 1e9); }},
    {"frame", Scope::Asset, "asset|node", R"("asset")", "A body's frame: the file's rest pose, or its own node",
     [](Settings& s, Text v) { s.node_frame = choice_in(v, "asset|node") == 1; }},
    {"axes", Scope::Asset, "X,Y,Z", R"("x,y,z")", "The engine's axes in terms of Y-up ones, such as x,-z,y for Z up",
     [](Settings& s, Text v) { s.axes = axes_in(v); }},
    {"budget", Scope::Asset, "SIZE", R"("64KB")", "The most bytes for one asset, spent where they remove the most error",
     [](Settings& s, Text v) { s.budget = v == "none" ? 0 : bytes_in(v); }},
    {"max_file_size", Scope::Limit, "SIZE", R"("2GiB")", "Refuse larger input files",
     [](Settings& s, Text v) { s.limits.file_size = bytes_in(v); }},
    {"max_triangles", Scope::Limit, "N", "20000000", "Refuse files with more triangles",
     [](Settings& s, Text v) { s.limits.triangles = count_in(v, 1, 1e9); }},
    {"max_depth", Scope::Limit, "N", "256", "Refuse files whose nodes nest deeper",
     [](Settings& s, Text v) { s.limits.depth = count_in(v, 1, 4000); }},
    {"max_import_time", Scope::Limit, "SECONDS", "120", "Give up on a file whose import takes longer",
     [](Settings& s, Text v) { s.limits.seconds = number_in(v, 0.001, 1e6); }},
    {"max_import_memory", Scope::Limit, "SIZE", R"("8GiB")", "Give up on a file whose import needs more memory",
     [](Settings& s, Text v) { s.limits.memory = bytes_in(v); }},
};
// clang-format on

}  // namespace

std::span<const SettingKey> setting_keys() { return all_settings; }

std::uint64_t bytes_in(std::string_view text) {
  static const std::map<std::string, double> units = {{"", 1},         {"b", 1},    {"k", 1e3},     {"kb", 1e3},
                                                      {"kib", 0x1p10}, {"m", 1e6},  {"mb", 1e6},    {"mib", 0x1p20},
                                                      {"g", 1e9},      {"gb", 1e9}, {"gib", 0x1p30}};
  const std::size_t end = text.find_last_of("0123456789") + 1;
  const auto unit = units.find(lower_case(trim(text.substr(end))));
  const double bytes = unit == units.end() ? 0 : parse_number(text.substr(0, end)).value_or(0) * unit->second;
  if (!(bytes >= 1 && bytes < 1e15)) fail<Fault::Usage>("'{}' is not a size; write it like 64KB, 96KiB or 2GB", text);
  return static_cast<std::uint64_t>(bytes);
}

std::string axes_text(const Axes& axes) {
  std::string text;
  for (const std::int8_t axis : axes) {
    text += fmt::format("{}{}{:c}", text.empty() ? "" : ",", axis < 0 ? "-" : "", 'x' + std::abs(axis) - 1);
  }
  return text;
}

void override_values(SettingValues& values, const SettingValues& later) {
  if (later.contains("mass")) values.erase("density");
  if (later.contains("density")) values.erase("mass");
  for (const auto& [key, value] : later) values[key] = value;
}

void Settings::apply(const SettingValues& values) {
  if (values.contains("mass") && values.contains("density"))
    fail<Fault::Usage>("mass and density are both given, and each sets the mass; leave one out");
  for (const SettingKey& key : all_settings) {
    const auto value = values.find(std::string(key.name));
    if (value != values.end()) within(value->first, [&] { key.apply(*this, value->second); });
  }
  if (const auto value = values.find("skip"); value != values.end()) skip = value->second == "true";
}

Settings Settings::for_part(const PartNames& part) const {
  const auto holds = [](const std::vector<std::string>& globs, const std::optional<std::string>& name, auto matches) {
    return globs.empty() ||
           (name && std::ranges::any_of(globs, [&](const std::string& glob) { return matches(glob, *name); }));
  };
  Settings settings = *this;
  for (const PartRule& rule : part_rules) {
    if (holds(rule.nodes, part.node, matches_name) && holds(rule.bodies, part.body, matches_body) &&
        holds(rule.materials, part.material, matches_name))
      settings.apply(rule.values);
  }
  return settings;
}

void check_options(const BakeOptions& options) {
  const auto text = [](auto value) { return fmt::format("{}", value); };
  const auto word = [&](auto value, Text choices) {
    const std::vector<Text> words = split(choices, "|");
    const auto index = static_cast<std::size_t>(value);
    return index < words.size() ? std::string(words[index]) : text(static_cast<int>(value));
  };
  // The binding stops compiling when the options gain a field.
  const auto& [law, model, cells, precision, blend, max_error, crack, drag_scale, porosity, roughness, gas_density] =
      options;
  Settings().apply({{"law", word(law, law_choices)},
                    {"model", word(model, model_choices)},
                    {"cells", cells == 0 ? "auto" : text(cells)},
                    {"precision", text(precision)},
                    {"blend", word(blend, blend_choices)},
                    {"max_error", text(max_error)},
                    {"crack", text(crack)},
                    {"drag_scale", text(drag_scale)},
                    {"porosity", text(porosity)},
                    {"roughness", roughness ? text(*roughness) : "auto"},
                    {"gas_density", gas_density ? text(*gas_density) : "air"}});
}

}  // namespace aerobake::detail
