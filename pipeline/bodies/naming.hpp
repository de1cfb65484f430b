// The meanings that engines and fracture tools give to node names.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace aerobake::detail {

/// Without its trailing digits and separators.
std::string_view stem_of(std::string_view name);

/// Without a trailing `separator` and digits, if it has them.
std::string_view without_number(std::string_view name, char separator);

/// Maya's `props:` in `props:Crate`.
std::string_view namespace_of(std::string_view name);

/// `Crate-col.001` in its parts.
struct GodotName {
  std::string base;
  std::string_view suffix;
  std::string number;
};
/// A suffix comes in any case: after - or _ and before digits, or anywhere after $.
std::optional<GodotName> godot_name(std::string_view name);

/// Ends in a Godot suffix after a dash, which is no accident as `_wheel` may be.
bool has_dashed_suffix(std::string_view name);

enum class ShapeForm { AsModelled, ConvexHull, HullOfEachIsland, Sphere, Capsule };

struct CollisionName {
  ShapeForm form = ShapeForm::AsModelled;
  std::vector<std::string> owners;  ///< Names that its owner may have, the likeliest first.
  bool needs_owner = true;          ///< Godot's shapes may stand alone.
  bool visible = false;             ///< Godot's -col and -convcol are meshes in their own right.
  bool own_body = false;            ///< Godot's -rigid is never another mesh's shape.
  bool is_godots = false;
  bool loosely_named = false;  ///< No engine fixes how its name gives its owner's, so its place may tell instead.
};

/// Unreal's UCX_, UBX_, USP_ and UCP_, Godot's -col and its kin, Blast's collisionHull_, _collision and _phys.
std::optional<CollisionName> collision_name(std::string_view name);

/// Godot's -noimp.
bool is_not_imported(std::string_view name);

/// Godot's -navmesh and -occonly lose their mesh, and keep their children.
bool loses_its_mesh(std::string_view name);

/// As convex decompositions name their parts, which fit together but are one body.
bool is_hull_name(std::string_view name);

struct LodName {
  std::string base;
  std::int64_t level = 0;
};
/// `Rock_LOD1`, `LOD1_Rock`, `Rock_LOD1_left` and `LOD_Rock1`.
std::optional<LodName> lod_name(std::string_view name);

/// `lodGroup1`, `Rock_LODs` and the like.
bool is_lod_group_name(std::string_view name);

bool is_piece_name(std::string_view name);

/// The chunk that a piece's name says it was cut from: `Wall` for `Wall_cell.007`, `piece3` for `piece3-1`.
std::optional<std::string> source_of_piece(std::string_view name);

}  // namespace aerobake::detail
