// An OBJ's positions and faces. Each `o` is a node, or each `g` in a file that has no `o`.
#include <algorithm>
#include <charconv>
#include <map>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "import/mesh_text.hpp"
#include "import/plain_readers.hpp"
#include "import/polygons.hpp"

namespace aerobake::detail {
namespace {

/// The faces from one `o` or `g` line to the next.
struct ObjRun {
  std::string name;
  bool is_object = false;
  Polygons faces = {};
};

class ObjReader {
 public:
  explicit ObjReader(SceneBuilder& builder) : builder_(builder) {}

  void read(std::string_view line, std::size_t number) {
    const std::string_view keyword = take_word(line);
    if (keyword == "v") {
      vertices_.push_back(coordinates_.take_position(line, number));
    } else if (keyword == "f" || keyword == "fo") {
      read_face(line, number);
    } else if (keyword == "o" || (keyword == "g" && !has_objects_)) {
      has_objects_ = keyword == "o";
      runs_.push_back({std::string(trim(line)), has_objects_});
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
      builder_.set_written_mesh(builder_.add_node(run.name, root, dmat4(1)), triangulator.mesh_of(run.faces),
                                coordinates_.digits());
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
      if (std::find(stop, end, '#') != end) break;
    }
    if (const std::size_t count = faces.corners.size() - start; count >= 3) {
      builder_.expect_triangles(triangle_count_ += count - 2);
      faces.sizes.push_back(static_cast<std::uint32_t>(count));
    } else {
      faces.corners.resize(start);
      short_face_line_ = number;
    }
  }

  /// Groups of one name are one node, but each `o` is its own, even under a name that came before.
  void join_groups() {
    std::map<std::string_view, Polygons*> by_name;
    for (ObjRun& run : runs_) {
      if (run.is_object) break;
      Polygons& first = *by_name.try_emplace(has_objects_ ? std::string_view() : run.name, &run.faces).first->second;
      if (&first == &run.faces) continue;
      first.corners.insert(first.corners.end(), run.faces.corners.begin(), run.faces.corners.end());
      first.sizes.insert(first.sizes.end(), run.faces.sizes.begin(), run.faces.sizes.end());
      run.faces = {};
    }
  }

  SceneBuilder& builder_;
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
  ObjReader reader(builder);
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
