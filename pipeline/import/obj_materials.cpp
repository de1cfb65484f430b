#include "import/obj_materials.hpp"

#include <set>

#include "base/text.hpp"
#include "import/mesh_text.hpp"

namespace aerobake::detail {
namespace {

/// What follows the keyword of a line such as `map_d -s 4 4 1 my fence.png`.
struct MtlMap {
  std::string path;
  glm::dvec2 scale{1};
  glm::dvec2 offset{0};
  bool clamped = false;
};

std::string without_quotes(std::string_view text) {
  text = trim(text);
  return std::string(text.size() > 1 && text.starts_with('"') && text.ends_with('"') ? text.substr(1, text.size() - 2)
                                                                                     : text);
}

MtlMap read_map(std::string_view line) {
  MtlMap map;
  while (trim(line).starts_with('-')) {
    const std::string_view option = take_word(line);
    const std::string_view first = take_word(line);
    if (option == "-clamp") map.clamped = first == "on";
    std::vector<double> numbers = {parse_number(first).value_or(0)};
    for (std::string_view rest = line; const std::optional<double> number = parse_number(take_word(rest)); line = rest)
      numbers.push_back(*number);
    if (option == "-s") map.scale = {numbers[0], numbers.size() > 1 ? numbers[1] : 1};
    if (option == "-o") map.offset = {numbers[0], numbers.size() > 1 ? numbers[1] : 0};
  }
  map.path = without_quotes(line);
  return map;
}

struct MtlEntry {
  std::optional<double> dissolve;
  MtlMap color, alpha;
};

}  // namespace

ObjMaterials::ObjMaterials(std::string_view obj, SceneBuilder& builder) : builder_(builder), materials_(builder) {
  std::set<std::string_view> seen;
  for (std::size_t at = obj.find("mtllib"); at != std::string_view::npos; at = obj.find("mtllib", at + 1)) {
    const std::size_t before = at == 0 ? std::string_view::npos : obj.find_last_not_of(" \t", at - 1);
    if (before != std::string_view::npos && obj[before] != '\n' && obj[before] != '\r') continue;
    std::string_view rest = obj.substr(at);
    std::string_view names = take_line(rest);
    // The line is one name with blanks in it, or else a list of names.
    if (take_word(names) != "mtllib" || !seen.insert(names).second || read_library(without_quotes(names))) continue;
    for (const std::string_view name : split(names, " \t")) read_library(std::string(name));
  }
}

bool ObjMaterials::read_library(std::string path) {
  path = decode_path(std::move(path));
  std::ranges::replace(path, '\\', '/');
  if (path.empty()) return false;
  std::optional<std::string> bytes = builder_.try_side_file(path);
  if (!bytes) bytes = builder_.try_side_file(path = path_text(fs::path(path).filename()));
  if (!bytes) return false;

  const std::string text = decode_mesh_text(std::move(*bytes));
  std::map<std::string, MtlEntry> entries;
  MtlEntry* entry = &entries[""];
  CoordinateReader numbers;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = take_line(rest);
    const std::string keyword = lower_case(take_word(line));
    if (keyword == "newmtl") entry = &entries[std::string(trim(line))];
    if (keyword == "d") entry->dissolve = numbers.number(take_word(line));

    if (keyword == "map_kd") entry->color = read_map(line);
    if (keyword == "map_d") entry->alpha = read_map(line);
  }

  for (const auto& [name, found] : entries) {
    // `Tr` is not read, since exporters write both 0 and 1 for opaque. A map outranks `d`.
    MaterialSource& source = defined_[name] = {name, found.alpha.path.empty() ? found.dissolve.value_or(1) : 1};
    const MtlMap& map = found.alpha;
    if (map.path.empty()) continue;
    const std::string texture = path_text(fs::path(path).parent_path() / decode_path(map.path));
    const Wrap wrap = map.clamped ? Wrap::Clamp : Wrap::Repeat;
    source.says_cut_out = true;
    source.texture = {texture,
                      [this, texture] { return find_texture(texture, builder_); },
                      map.path != found.color.path,
                      upward_placement(map.scale, map.offset),
                      {wrap, wrap}};
  }
  return true;
}

bool ObjMaterials::has_textures() const {
  return std::ranges::any_of(defined_, [](const auto& entry) { return entry.second.texture.has_value(); });
}

std::uint32_t ObjMaterials::use(std::string_view name) {
  if (const auto known = used_.find(name); known != used_.end()) return known->second;
  const auto defined = defined_.find(name);
  return used_[std::string(name)] =
             materials_.add(defined != defined_.end() ? defined->second : MaterialSource{std::string(name)});
}

}  // namespace aerobake::detail
