#include "bodies/naming.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace aerobake::detail {
namespace {

using Name = std::string_view;

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// A word starts after a separator or with a capital: WallShard01, but not mantelpiece.
bool starts_word(Name name, std::size_t at) {
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  return at == 0 || !is_letter(name[at - 1]) || (is_capital(name[at]) && !is_capital(name[at - 1]));
}

bool has_godot_suffix(Name name, Name suffix) {
  const std::optional<GodotName> marked = godot_name(name);
  return marked && marked->suffix == suffix;
}

std::optional<CollisionName> unreal_name(Name name) {
  const std::string prefix = lower_case(name.substr(0, 4));
  if (prefix != "ucx_" && prefix != "ubx_" && prefix != "usp_" && prefix != "ucp_") return std::nullopt;
  CollisionName collision;
  collision.form = ShapeForm::HullOfEachIsland;
  if (prefix == "usp_") collision.form = ShapeForm::Sphere;
  if (prefix == "ucp_") collision.form = ShapeForm::Capsule;

  // Blender appends .001 to a copy's name, and to the names of its shapes: UCX_Crate_00.001 is for Crate.001.
  const Name full = name.substr(4);
  const Name original = without_number(full, '.');
  const Name copy_number = full.substr(original.size());
  const Name unnumbered = without_number(original, '_');
  collision.owners = {std::string(full), std::string(unnumbered) + std::string(copy_number), std::string(original),
                      std::string(unnumbered)};
  return collision;
}

std::optional<CollisionName> godot_shape_name(Name name) {
  const std::optional<GodotName> marked = godot_name(name);
  if (!marked || (marked->suffix.find("col") == Name::npos && marked->suffix != "rigid")) return std::nullopt;
  CollisionName collision;
  collision.own_body = marked->suffix == "rigid";
  collision.is_godots = true;
  if (marked->suffix.starts_with("conv") || collision.own_body) collision.form = ShapeForm::ConvexHull;
  collision.owners = {marked->base + marked->number, marked->base};
  collision.needs_owner = false;
  collision.visible = !marked->suffix.ends_with("only");
  return collision;
}

std::optional<CollisionName> suffixed_name(Name name) {
  const Name stem = stem_of(name);
  const std::string lower = lower_case(stem);
  for (const Name suffix : {"_collision", "_phys"}) {
    if (!lower.ends_with(suffix)) continue;
    const std::string base(stem.substr(0, stem.size() - suffix.size()));
    const Name copy_number = name.substr(without_number(name, '.').size());
    return CollisionName{
        .owners = {base + std::string(copy_number), base}, .needs_owner = false, .loosely_named = true};
  }
  return std::nullopt;
}

std::optional<CollisionName> blast_name(Name name) {
  const std::vector<Name> words = split(name, "_.");
  if (words.size() < 3 || lower_case(words[0]) != "collisionhull" || !parse_integer(words[1])) return std::nullopt;
  CollisionName collision;
  collision.owners = {"chunk_" + std::string(words[1])};
  return collision;
}

}  // namespace

Name stem_of(Name name) { return name.substr(0, name.find_last_not_of("0123456789._- ") + 1); }

Name without_number(Name name, char separator) {
  const std::size_t at = name.find_last_not_of("0123456789");
  return at != Name::npos && at + 1 < name.size() && name[at] == separator ? name.substr(0, at) : name;
}

Name namespace_of(Name name) { return name.substr(0, name.rfind(':') + 1); }

std::optional<GodotName> godot_name(Name name) {
  const std::string stem = lower_case(stem_of(name));
  const std::string number(name.substr(stem.size()));
  // In Godot's own order, which puts a suffix before any that it starts with.
  for (const Name suffix : {"noimp", "colonly", "convcolonly", "rigid", "col", "convcol", "navmesh", "occonly", "occ",
                            "vehicle", "wheel"}) {
    std::size_t at = stem.find("$" + std::string(suffix));
    if (at == Name::npos && (stem.ends_with("-" + std::string(suffix)) || stem.ends_with("_" + std::string(suffix))))
      at = stem.size() - suffix.size() - 1;
    if (at != Name::npos)
      return GodotName{std::string(name.substr(0, stem.size())).erase(at, suffix.size() + 1), suffix, number};
  }
  return std::nullopt;
}

bool has_dashed_suffix(Name name) {
  const std::optional<GodotName> marked = godot_name(name);
  return marked && lower_case(name).ends_with("-" + std::string(marked->suffix));
}

std::optional<CollisionName> collision_name(Name name) {
  const std::string space(namespace_of(name));
  std::optional<CollisionName> collision = unreal_name(name.substr(space.size()));
  if (!collision) collision = blast_name(name.substr(space.size()));
  if (collision && !space.empty()) {
    const std::vector<std::string> bare = collision->owners;
    for (std::string& owner : collision->owners) owner.insert(0, space);
    collision->owners.insert(collision->owners.end(), bare.begin(), bare.end());
  }
  if (!collision) collision = unreal_name(name);
  if (!collision) collision = godot_shape_name(name);
  return collision ? collision : suffixed_name(name);
}

bool is_not_imported(Name name) { return has_godot_suffix(name, "noimp"); }

bool loses_its_mesh(Name name) { return has_godot_suffix(name, "navmesh") || has_godot_suffix(name, "occonly"); }

bool is_hull_name(Name name) {
  const std::string lower = lower_case(name);
  return std::ranges::any_of(split(lower, "0123456789._-: "), [](Name word) {
    return word == "convex" || word == "hull" || word == "convexhull" || word == "vhacd" || word == "coacd";
  });
}

std::optional<LodName> lod_name(Name name) {
  const Name original = without_number(name, '.');
  const std::size_t start = lower_case(original).rfind("lod");
  if (start == Name::npos || !(starts_word(name, start) || name.substr(start, 3) == "LOD")) return std::nullopt;
  Name before = name.substr(0, start);
  Name after = original.substr(start + 3);
  const bool separated = after.starts_with('_');
  if (separated) after.remove_prefix(1);

  Name digits = after.substr(0, after.find_first_not_of("0123456789"));
  if (digits.empty() && separated && before == namespace_of(name)) {
    digits = after.substr(after.find_last_not_of("0123456789") + 1);
    after = after.substr(0, after.size() - digits.size());
    if (after.ends_with('_')) after.remove_suffix(1);
  } else {
    after.remove_prefix(digits.size());
  }
  const std::optional<std::int64_t> level = digits.empty() ? std::nullopt : parse_integer(digits);
  if (!level) return std::nullopt;
  const auto is_separator = [](char c) { return !is_letter(c) && !is_digit(c) && c != ':'; };
  if (!before.empty() && is_separator(before.back())) {
    before.remove_suffix(1);
  } else if (!after.empty() && is_separator(after.front())) {
    after.remove_prefix(1);
  }
  return LodName{std::string(before) + std::string(after) + std::string(name.substr(original.size())), *level};
}

bool is_lod_group_name(Name name) {
  const std::string lower = lower_case(name);
  const std::size_t start = lower.rfind("lod");
  if (start == Name::npos || !starts_word(name, start) || lod_name(name)) return false;
  const Name rest = stem_of(Name(lower).substr(start));
  return rest == "lod" || rest == "lods" || rest.starts_with("lodgroup") || rest.starts_with("lod_group");
}

bool is_piece_name(Name name) {
  const Name stem = stem_of(name);
  const std::string lower = lower_case(stem);
  if (lower.ends_with("_cell")) return true;
  for (const Name word : {"chunk", "piece", "shard", "frag", "fragment", "debris"}) {
    if (lower.ends_with(word) && starts_word(stem, stem.size() - word.size())) return true;
  }
  return false;
}

std::optional<std::string> source_of_piece(Name name) {
  const std::string stem = lower_case(stem_of(name));
  if (stem.ends_with("_cell")) return std::string(name.substr(0, stem.size() - 5));
  const Name outer = without_number(name, '-');
  if (stem.ends_with("piece") && outer != name && is_digit(outer.back())) return std::string(outer);
  return std::nullopt;
}

}  // namespace aerobake::detail
