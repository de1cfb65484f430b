#include "authoring/body_reader.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "authoring/figure.hpp"
#include "authoring/primitive_reader.hpp"
#include "bake/fall_speed.hpp"
#include "bake/weight.hpp"
#include "base/bounded_read.hpp"
#include "base/text.hpp"
#include "geometry/axes.hpp"
#include "geometry/stored.hpp"
#include "measured/waiting_cases.hpp"
#include "settings/glob.hpp"
#include "settings/written_glob.hpp"

namespace aerobake::detail {
namespace {

BodyEntry bare_entry(const std::vector<AuthoredPrimitive>& primitives) {
  const Measures measures = measure_primitives(primitives);
  const ShapeHeader shape = {ShapeKind::FittedBox, Encoding::Int16, 0, 0, 0, static_cast<float>(measures.length), 0};
  BodyEntry entry;
  entry.record = record_of(measures, Law::Authored);
  entry.shape.assign(reinterpret_cast<const char*>(&shape), sizeof shape);
  entry.shape.resize(shape_bytes(shape));
  return entry;
}

void note_match(const std::string& glob, BakedAsset& baked) {
  if (std::find(baked.matched_globs.begin(), baked.matched_globs.end(), glob) == baked.matched_globs.end())
    baked.matched_globs.push_back(glob);
}

/// By their paths. A hull's settings follow its file and not the body that names it, so one bake serves them all.
using BakedHulls = std::map<std::filesystem::path, BakedAsset>;

BodyEntry hull_entry(const TomlValue& mesh, const std::string& name, const BodyContext& context, BakedHulls& hulls,
                     BakedAsset& baked) {
  const std::string where = fmt::format("mesh '{}'", mesh.text());
  if (!context.bake_hull || mesh.text().empty())
    mesh.refuse("{} cannot be read; give its path from this file's folder", where);
  BakedAsset& hull = hulls[std::filesystem::path(mesh.text()).lexically_normal()];
  if (hull.bank.empty()) {
    hull = within(mesh.place() + ": " + where, [&] { return context.bake_hull(mesh.text(), name); });
    for (const std::string& glob : hull.matched_globs) note_match(glob, baked);
  }
  for (const std::string& warning : hull.warnings) baked.warnings.push_back(fmt::format("{}: {}", where, warning));

  baked.bodies.emplace_back(hull.bodies.at(0)).name = name;
  return read_bank(hull.bank).bodies.at(0);
}

/// The author knows better than uniform density where a glider balances.
void read_mass(KeyReader& reader, const Axes& axes, BodyRecord& record) {
  const dmat3 change = axes_matrix(axes);
  record.centroid =
      narrow(change * read_point(reader, "center_of_mass", glm::transpose(change) * widen(record.centroid)));
  if (const TomlValue* given = reader.find("inertia_per_kg")) {
    const dvec3 moments = triple_in(*given);
    if (-largest(-moments) < 1e-20 || largest(moments) > 1e20)
      given->refuse("'inertia_per_kg' must be three numbers above zero: the moments about X, Y and Z, over the mass");
    const Vec3 moved = narrow(glm::abs(change * moments));
    record.inertia_per_kg = {moved.x, moved.y, moved.z, 0, 0, 0};
  }
}

/// Gives the spheres their roughness, and adds the air that they carry to that of the mesh. What is in water may be
/// only partly under it, and carries nothing.
void add_fluid(std::vector<AuthoredPrimitive>& primitives, Medium medium, const BodyOptions& options,
               BodyEntry& entry) {
  FluidSum sum;
  const auto add = [&](Fluid part) {
    if (options.gas_density) part.gas_density = *options.gas_density;
    sum.add(part);
  };
  if (entry.fluid) {
    const Fluid hull = decode_fluid(*entry.fluid, entry.header());
    add(medium == Medium::Air ? hull
                              : Fluid{hull.area, hull.run, hull.longest_run, hull.normals, hull.roundness,
                                      hull.roughness, hull.is_blunt});
  }
  for (AuthoredPrimitive& primitive : primitives) {
    if (primitive.kind != PrimitiveKind::Sphere) continue;
    auto& values = primitive.values;
    if (values[sphere_value::Seams] > 0 && options.roughness) {
      values[sphere_value::Seams] = 0;
      values[sphere_value::Roughness] = *options.roughness;
    }
    if (options.fall_speed > 0) values[sphere_value::HasCrisis] = 0;
    if (primitive.medium != Medium::Air) continue;
    Fluid ball;
    ball.center = stored(primitive.position - widen(entry.record.origin));
    ball.volume = 4 * pi / 3 * std::pow(values[round_value::Radius], 3);
    ball.added = 1.5 * ball.volume;
    add(ball);
  }
  Fluid whole = sum.sum();
  if (entry.fluid) whole.turning = decode_fluid(*entry.fluid, entry.header()).turning;
  entry.set_fluid(whole);
}

BodyEntry read_body(const TomlValue& section, const BodyContext& context, std::set<std::string>& names,
                    BakedHulls& hulls, BakedAsset& baked) {
  KeyReader reader(section);
  const TomlValue* named = reader.find("name");
  const TomlValue* mesh = reader.find("mesh");
  const Medium medium = read_medium(reader, Medium::Air);
  std::vector<AuthoredPrimitive> primitives = read_primitives(reader, medium, baked.warnings);
  // Misspelt keys are refused before the mesh takes its time.
  BodyRecord unused = {};
  read_mass(reader, context.settings.axes, unused);
  reader.finish();

  const std::string node = named != nullptr ? clean_name(named->text()) : "";
  if ((named != nullptr && node.empty()) || !names.insert(node).second)
    (named != nullptr ? *named : section).refuse("the name '{}' is empty or used twice; give each body its own", node);
  if (primitives.empty() && mesh == nullptr)
    section.refuse("this body has nothing for the air to push; add a mesh, or a primitive such as [[body.sphere]]");

  const std::string name = node.empty() ? context.asset : context.asset + "/" + node;
  for (const PartRule& rule : context.settings.part_rules) {
    for (const std::string& glob : rule.nodes) {
      if (matches_name(glob, node)) note_match(WrittenGlob{WrittenGlob::Key::Node, glob}.mark(), baked);
    }
    for (const std::string& glob : rule.bodies) {
      if (matches_body(glob, name)) note_match(WrittenGlob{WrittenGlob::Key::Body, glob}.mark(), baked);
    }
  }
  BodyPlan plan;
  const BodyOptions& options = plan.options = context.settings.for_part({node, name}).body;
  for (AuthoredPrimitive& primitive : primitives) {
    primitive.change_axes(context.settings.axes);
    primitive.drag_scale = drag_factor(options);
  }

  BodyEntry entry = mesh != nullptr ? hull_entry(*mesh, name, context, hulls, baked) : bare_entry(primitives);
  entry.name = name;
  read_mass(reader, context.settings.axes, entry.record);
  if (options.porosity_given) set_porosity(options.porosity, entry.record);
  entry.record.has_primitives = !primitives.empty() || medium != Medium::Air ? 1 : 0;
  add_fluid(primitives, medium, options, entry);
  if (options.gas_density && !(entry.fluid && entry.fluid->volume > 0)) baked.warnings.push_back(leak_warning(name));
  std::string shape = entry.shape;
  // A hull is baked with the settings of its own file, so a rule for this body scales it here.
  if (const double before = drag_factor(context.settings.for_part({node}).body); before > 0)
    scale_shape(shape, drag_factor(options) / before);
  const auto assemble = [&] {
    entry.shape =
        entry.record.has_primitives != 0 ? shape + encode_primitives(primitives, medium, context.settings.axes) : shape;
  };
  assemble();

  if (mesh == nullptr) baked.bodies.push_back({name, "", Model::Primitives, Law::Authored, "authored"});
  const Bulk bulk = bulk_of(entry.record);
  weigh({&entry, 1}, {&plan, 1}, {&bulk, 1}, false, baked.warnings);
  if (entry.mass > 0 && options.fall_speed > 0) {
    Descent& fall = baked.bodies.back().fall = find_fall(entry, context.settings.axes, options.fall_speed);
    if (std::string complaint = complaint_about(fall, options.fall_speed, name); !complaint.empty())
      baked.warnings.push_back(std::move(complaint));
    Fluid fluid = entry.fluid ? decode_fluid(*entry.fluid, entry.header()) : Fluid();
    fluid.scale_drag(fall.drag_scale);
    scale_shape(shape, fall.drag_scale);
    for (AuthoredPrimitive& primitive : primitives) primitive.drag_scale *= fall.drag_scale;
    assemble();
    entry.set_fluid(fluid);
    fall.drag_scale *= options.drag_scale;
  }
  baked.bodies.back().asked = entry.mass > 0 ? AskedWeight{options.density, options.fall_speed} : AskedWeight();
  baked.bodies.back().node = node;
  baked.bodies.back().bytes = entry.bytes();
  return entry;
}

}  // namespace

std::vector<BodyEntry> read_bodies(std::span<const TomlValue> sections, const BodyContext& context, BakedAsset& baked) {
  std::vector<BodyEntry> bodies;
  std::set<std::string> names;
  BakedHulls hulls;
  WaitingCases waiting;
  std::uint64_t needed = 0;
  for (const TomlValue& section : sections) {
    // Each body holds its own copy of its hull's table, here and when banks are merged.
    waiting.gather(
        [&] { needed += 2 * bodies.emplace_back(read_body(section, context, names, hulls, baked)).bytes(); });
    if (const std::uint64_t limit = context.settings.limits.memory; needed > limit)
      section.refuse("the bodies up to this one {}", over_memory_limit(needed, limit, "give fewer"));
  }
  waiting.stop_if_any();
  return bodies;
}

}  // namespace aerobake::detail
