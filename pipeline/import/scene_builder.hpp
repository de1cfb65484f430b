#pragma once

#include <filesystem>
#include <optional>

#include "import/scene.hpp"

namespace aerobake::detail {

/// A node's geometry as a reader finds it: in the node's own frame, with vertices repeated at will.
struct RawMesh {
  std::vector<glm::vec3> vertices;
  std::vector<Indices> triangles;
  std::vector<int> bones;        ///< Empty, or one per triangle, in the reader's own numbering.
  std::vector<Finish> finishes;  ///< As in `Mesh`.

  void append(const RawMesh& other);
  /// Its indices must be in range.
  Mesh welded() const;
};

/// Assembles a scene for any reader, and applies the checks and limits that they share.
class SceneBuilder {
 public:
  SceneBuilder(std::filesystem::path file, const ImportLimits& limits, SideFiles& side_files)
      : file_(std::move(file)), limits_(limits), side_files_(side_files) {}

  const std::filesystem::path& file() const { return file_; }
  Scene& scene() { return scene_; }

  /// `local` is relative to the parent.
  int add_node(std::string_view name, int parent, const dmat4& local);
  /// `offset` moves the mesh within its node, and is no part of the node's frame.
  void set_mesh(int node, const RawMesh& raw, const dmat4& offset = dmat4(1));
  /// For a mesh whose indices are in range.
  void set_mesh(int node, Mesh mesh, const dmat4& offset = dmat4(1));
  /// For coordinates that never passed through a float here, and that the file gives to so many significant digits.
  void set_written_mesh(int node, Mesh mesh, int digits);

  /// Refuses early where a header announces more triangles than the limit allows.
  void expect_triangles(std::uint64_t count) const;
  void expect_bytes(std::uint64_t count) const;

  /// Reads a file that the main file refers to, and records it for the cache and the depfile.
  std::string read_side_file(const std::string& relative_path);
  /// The same for a file that the import can do without. Fails only if it is over the limit.
  std::optional<std::string> try_side_file(const std::string& relative_path);

 private:
  std::filesystem::path file_;
  ImportLimits limits_;
  SideFiles& side_files_;
  Scene scene_;
  std::vector<std::uint64_t> depths_;
  std::uint64_t triangles_ = 0;
};

/// Refuses the text that Git LFS leaves in place of a file that was not fetched.
void refuse_lfs_pointer(std::string_view bytes);

}  // namespace aerobake::detail
