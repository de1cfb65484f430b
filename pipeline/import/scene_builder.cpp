#include "import/scene_builder.hpp"

#include <algorithm>
#include <cmath>

#include "base/failure.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace aerobake::detail {
namespace {

bool is_flat(const dmat3& m) {
  const double longest = std::max({glm::length(m[0]), glm::length(m[1]), glm::length(m[2])});
  const double widest = std::max(
      {glm::length(glm::cross(m[0], m[1])), glm::length(glm::cross(m[1], m[2])), glm::length(glm::cross(m[2], m[0]))});
  return std::abs(glm::determinant(m)) <= 1e-7 * longest * widest;
}

/// Not if the last digit is a step that shows in the shape, or if the exporter printed what it held in floats.
bool holds_its_digits(const Mesh& mesh, double reach, int digits) {
  const double step = std::pow(10.0, std::floor(std::log10(reach)) + 1 - digits);
  if (!(step < 1e-3 * largest(mesh.bounds().size()))) return false;
  // The few round numbers of a box may all be floats by chance.
  if (mesh.vertices.size() <= 36) return true;
  return std::any_of(mesh.vertices.begin(), mesh.vertices.end(),
                     [&](const dvec3& vertex) { return largest(glm::abs(vertex - dvec3(glm::vec3(vertex)))) > step; });
}

}  // namespace

void RawMesh::append(const RawMesh& other) {
  append_finishes(finishes, triangles.size(), other.finishes, other.triangles.size());
  const auto base = static_cast<std::uint32_t>(vertices.size());
  if (!other.bones.empty()) bones.resize(triangles.size(), no_node);
  vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
  for (const Indices& t : other.triangles) triangles.push_back({t[0] + base, t[1] + base, t[2] + base});
  bones.insert(bones.end(), other.bones.begin(), other.bones.end());
  if (!bones.empty()) bones.resize(triangles.size(), no_node);
}

Mesh RawMesh::welded() const {
  Mesh mesh = weld(vertices, triangles);
  mesh.finishes = finishes;
  return mesh;
}

int SceneBuilder::add_node(std::string_view name, int parent, const dmat4& local) {
  const auto above = static_cast<std::size_t>(parent);
  depths_.push_back(parent == no_node ? 0 : depths_[above] + 1);
  if (depths_.back() > limits_.depth) {
    fail("node '{}' is nested deeper than the limit of {}; flatten the hierarchy, or raise --max-depth", name,
         limits_.depth);
  }
  Node node;
  node.name = clean_name(name);
  node.parent = parent;
  node.world = parent == no_node ? local : scene_.nodes[above].world * local;
  node.hidden = parent != no_node && scene_.nodes[above].hidden;
  scene_.nodes.push_back(std::move(node));
  return static_cast<int>(scene_.nodes.size() - 1);
}

void SceneBuilder::set_mesh(int node, const RawMesh& raw, const dmat4& offset) {
  Node& target = scene_.nodes[static_cast<std::size_t>(node)];
  for (const Indices& triangle : raw.triangles) {
    if (std::max({triangle[0], triangle[1], triangle[2]}) >= raw.vertices.size()) {
      fail("node '{}' has a face whose vertex index is out of range; export the file again", target.name);
    }
  }
  target.bones = raw.bones;
  set_mesh(node, raw.welded(), offset);
}

void SceneBuilder::set_mesh(int node, Mesh mesh, const dmat4& offset) {
  if (mesh.empty()) return;
  triangles_ += mesh.triangles.size();
  expect_triangles(0);

  Node& target = scene_.nodes[static_cast<std::size_t>(node)];
  const dmat4 placement = target.world * offset;
  const dmat3 linear(placement);
  for (dvec3& vertex : mesh.vertices) {
    const dvec3 turned = linear * vertex;
    vertex = turned + dvec3(placement[3]);
    if (!(std::abs(vertex.x) + std::abs(vertex.y) + std::abs(vertex.z) < 1e30)) {
      fail(
          "node '{}' has a vertex or transform that is not finite (NaN or infinity); remove it in the "
          "modelling tool and export again",
          target.name);
    }
    target.reach = std::max({target.reach, largest(glm::abs(turned)), largest(glm::abs(vertex))});
  }
  target.flattened = is_flat(linear);
  target.mesh = std::move(mesh);
}

void SceneBuilder::set_written_mesh(int node, Mesh mesh, int digits) {
  set_mesh(node, std::move(mesh));
  Node& target = scene_.nodes[static_cast<std::size_t>(node)];
  if (holds_its_digits(target.mesh, target.reach, digits)) target.reach = 0;
}

void SceneBuilder::expect_triangles(std::uint64_t count) const {
  if (count > limits_.triangles || triangles_ + count > limits_.triangles) {
    fail(
        "the file has more than the limit of {} triangles; export a collision mesh or a lower LOD, or raise "
        "--max-triangles",
        limits_.triangles);
  }
}

void SceneBuilder::expect_bytes(std::uint64_t count) const {
  if (count > limits_.file_size) {
    fail("the file unpacks to more than the limit of {}; export less, or raise --max-file-size",
         format_bytes(limits_.file_size));
  }
}

std::string SceneBuilder::read_side_file(const std::string& relative_path) {
  auto known = std::ranges::find(side_files_, relative_path, &SideFile::path);
  if (known == side_files_.end()) known = side_files_.insert(known, {relative_path, {}});
  return within("its side file '" + relative_path + "'", [&] {
    std::string bytes = read_file(file_.parent_path() / relative_path, limits_.file_size);
    known->digest = digest_of(bytes);
    refuse_lfs_pointer(bytes);
    return bytes;
  });
}

std::optional<std::string> SceneBuilder::try_side_file(const std::string& relative_path) {
  const fs::path file = file_.parent_path() / relative_path;
  if (size_of_file(file).value_or(0) > limits_.file_size) return read_side_file(relative_path);
  std::optional<std::string> bytes = try_read_file(file);
  if (std::ranges::find(side_files_, relative_path, &SideFile::path) == side_files_.end())
    side_files_.push_back({relative_path, bytes ? digest_of(*bytes) : Digest()});
  return bytes;
}

void refuse_lfs_pointer(std::string_view bytes) {
  if (bytes.substr(0, 64).find("version https://git-lfs") != std::string_view::npos) {
    fail("this is a Git LFS pointer and not the file itself; run `git lfs pull`");
  }
}

}  // namespace aerobake::detail
