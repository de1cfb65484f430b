// An OBJ's faces and their materials. Each `o` is a node, or each `g` in a file that has no `o`.
#include <algorithm>
#include <charconv>
#include <map>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "import/mesh_text.hpp"
#include "import/obj_materials.hpp"
#include "import/plain_readers.hpp"
#include "import/polygons.hpp"

namespace aerobake::detail {
namespace {

/// The faces from one `o` or `g` line to the next.
struct ObjRun {
  std::string name;
  bool is_object = false;
  Polygons faces = {};
  std::vector<std::uint32_t> materials = {};  ///< For each face.
  std::vector<std::uint32_t> uvs = {};  ///< For each corner, from 1, or 0 for none. Empty if no material has a texture.
};

class ObjReader {
 public:
  ObjReader(std::string_view text, SceneBuilder& builder)
      : builder_(builder), library_(text, builder), reads_uvs_(library_.has_textures()) {}

  void read(std::string_view line, std::size_t number) {
    const std::string_view keyword = take_word(line);
    if (keyword == "v") {
      vertices_.push_back(coordinates_.take_position(line, number));
    } else if (keyword == "f" || keyword == "fo") {
      read_face(line, number);
    } else if (keyword == "o" || (keyword == "g" && !has_objects_)) {
      has_objects_ = keyword == "o";
      runs_.push_back({std::string(trim(line)), has_objects_});
    } else if (keyword == "vt" && reads_uvs_) {
      CoordinateReader numbers;
      const double u = numbers.number(take_word(line));
      uvs_.emplace_back(u, numbers.number(take_word(line)));
    } else if (keyword == "usemtl") {
      material_ = library_.use(trim(line));
    } else if (keyword == "surf") {
      fail("line {}: free-form surfaces are not supported; export the model as polygons", number);
    }
  }

  /// Exporters do write faces of two vertices, but one on the last line means that the file was cut.
  std::size_t short_face_line() const { return short_face_line_; }

  void finish() {
    if (highest_ > static_cast<std::int64_t>(std::min<std::size_t>(vertices_.size(), UINT32_MAX))) {
      fail("line {}: vertex index {} is out of range, since the file has {} vertices; export it again", highest_line_,
           highest_, vertices_.size());
    }
    if (triangle_count_ == 0) fail("the file has no faces; export the mesh with its polygons");
    join_groups();
    Triangulator triangulator(vertices_);
    const int root = builder_.add_node("", no_node, dmat4(1));
    for (const ObjRun& run : runs_) {
      if (run.faces.sizes.empty()) continue;
      Mesh mesh = triangulator.mesh_of(run.faces);
      if (!builder_.scene().materials.empty()) add_finishes(run, mesh);
      builder_.set_written_mesh(builder_.add_node(run.name, root, dmat4(1)), std::move(mesh), coordinates_.digits());
    }
  }

 private:
  void read_face(std::string_view line, std::size_t number) {
    Polygons& faces = runs_.back().faces;
    const std::size_t start = faces.corners.size();
    for (std::string_view word = take_word(line); !word.empty() && word[0] != '#'; word = take_word(line)) {
      const char* end = word.data() + word.size();
      std::int64_t written = 0;
      const char* stop = std::from_chars(word.data() + (word[0] == '+' ? 1 : 0), end, written).ptr;
      const std::int64_t index = written < 0 ? static_cast<std::int64_t>(vertices_.size()) + 1 + written : written;
      if (index <= 0 || (stop != end && *stop != '/' && *stop != '#')) {
        fail("line {}: vertex index '{}' is out of range; export the file again", number,
             word.substr(0, std::min<std::size_t>(word.find('/'), 40)));
      }
      if (index > highest_) {
        highest_ = index;
        highest_line_ = number;
      }
      faces.corners.push_back(static_cast<std::uint32_t>(index - 1));
      if (reads_uvs_) runs_.back().uvs.push_back(uv_index({stop, end}));
      if (std::find(stop, end, '#') != end) break;
    }
    if (const std::size_t count = faces.corners.size() - start; count >= 3) {
      builder_.expect_triangles(triangle_count_ += count - 2);
      faces.sizes.push_back(static_cast<std::uint32_t>(count));
      runs_.back().materials.push_back(material_);
    } else {
      faces.corners.resize(start);
      if (reads_uvs_) runs_.back().uvs.resize(start);
      short_face_line_ = number;
    }
  }

  /// From what follows a corner's vertex, such as `/7/2`.
  std::uint32_t uv_index(std::string_view rest) const {
    std::int64_t written = 0;
    if (rest.starts_with('/')) std::from_chars(rest.data() + 1, rest.data() + rest.size(), written);
    const std::int64_t index = written < 0 ? static_cast<std::int64_t>(uvs_.size()) + 1 + written : written;
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(index, 0, UINT32_MAX));
  }

  /// Nothing if a corner has no UV. The triangle is part of the face whose `size` corners start at `first`.
  std::optional<UvCorners> uvs_of(const Corners& triangle, const ObjRun& run, std::size_t first,
                                  std::size_t size) const {
    UvCorners uvs = {};
    for (std::size_t k = 0; k < 3; ++k) {
      std::size_t corner = first;
      while (corner + 1 < first + size && vertices_[run.faces.corners[corner]] != triangle[k]) ++corner;
      if (run.uvs[corner] == 0 || run.uvs[corner] > uvs_.size()) return std::nullopt;
      uvs[k] = uvs_[run.uvs[corner] - 1];
    }
    return uvs;
  }

  void add_finishes(const ObjRun& run, Mesh& mesh) const {
    const Materials& materials = library_.materials();
    mesh.finishes.reserve(mesh.triangles.size());
    for (std::size_t face = 0, first = 0; face < run.materials.size(); first += run.faces.sizes[face++]) {
      const std::uint32_t material = run.materials[face];
      for (std::size_t i = 2; i < run.faces.sizes[face]; ++i) {
        const std::optional<UvCorners> uvs = materials.needs_uvs(material) ? uvs_of(mesh.corners(mesh.finishes.size()),
                                                                                    run, first, run.faces.sizes[face])
                                                                           : std::nullopt;
        mesh.finishes.push_back(uvs ? materials.finish(material, *uvs, mesh.triangles.size())
                                    : materials.finish(material));
      }
    }
  }

  /// Groups of one name are one node, but each `o` is its own, even under a name that came before.
  void join_groups() {
    std::map<std::string_view, ObjRun*> by_name;
    const auto move = [](std::vector<std::uint32_t>& from, std::vector<std::uint32_t>& to) {
      to.insert(to.end(), from.begin(), from.end());
      from = {};
    };
    for (ObjRun& run : runs_) {
      if (run.is_object) break;
      ObjRun& first = *by_name.try_emplace(has_objects_ ? std::string_view() : run.name, &run).first->second;
      if (&first == &run) continue;
      move(run.faces.corners, first.faces.corners);
      move(run.faces.sizes, first.faces.sizes);
      move(run.materials, first.materials);
      move(run.uvs, first.uvs);
    }
  }

  SceneBuilder& builder_;
  ObjMaterials library_;
  bool reads_uvs_;
  std::uint32_t material_ = no_material;
  std::vector<glm::dvec2> uvs_;
  CoordinateReader coordinates_;
  std::vector<dvec3> vertices_;
  std::vector<ObjRun> runs_{1};
  bool has_objects_ = false;
  std::int64_t highest_ = 0;
  std::size_t highest_line_ = 0;
  std::size_t short_face_line_ = 0;
  std::uint64_t triangle_count_ = 0;
};

/// A backslash continues a statement, but not a comment or a name, which may be a Windows path.
bool continues(std::string_view line) {
  if (!trim(line).ends_with('\\')) return false;
  const std::string_view keyword = take_word(line);
  return keyword == "v" || keyword == "f" || keyword == "l" || keyword == "vt" || keyword == "vn";
}

/// An exporter may write a comment or a name together with the NUL that ends it.
bool looks_binary(std::string_view text) {
  for (std::string_view start = text.substr(0, 4096); !start.empty();) {
    const std::string_view line = trim(take_line(start));
    const std::size_t nul = line.find('\0');
    if (nul != std::string_view::npos && (nul + 1 < line.size() || line.find_first_of("#gomu") != 0)) return true;
  }
  return false;
}

}  // namespace

void read_obj(std::string bytes, SceneBuilder& builder) {
  const std::string text = decode_mesh_text(std::move(bytes));
  if (looks_binary(text))
    fail(
        "this is binary data, or UTF-16 without a byte order mark, and not a Wavefront OBJ; save it as UTF-8, give it "
        "its true extension, or exclude it");
  ObjReader reader(text, builder);
  std::size_t number = 0;
  std::string joined;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = take_line(rest);
    ++number;
    if (continues(line)) {
      for (joined = trim(line); joined.ends_with('\\'); ++number) {
        joined.back() = ' ';
        joined += trim(take_line(rest));
      }
      line = joined;
    }
    reader.read(line, number);
  }
  if (!text.ends_with('\n') && !text.ends_with('\r') && number > 0 && reader.short_face_line() == number) {
    fail("line {}: the file is cut short inside a face; copy or export it again", number);
  }
  reader.finish();
}

}  // namespace aerobake::detail
