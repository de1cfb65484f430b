#include "support/workspace.hpp"

#include <sys/wait.h>

#include <cstdlib>

#include "base/base64.hpp"
#include "base/text.hpp"

namespace aerobake::detail {

std::vector<std::vector<double>> Outcome::rows() const {
  std::vector<std::vector<double>> result;
  for (const std::string_view line : split(out, "\n")) {
    std::vector<double> row;
    for (const std::string_view word : split(line, " ,")) {
      if (const auto number = parse_number(word)) row.push_back(*number);
    }
    if (!row.empty()) result.push_back(row);
  }
  return result;
}

std::string obj_text(const std::vector<NamedMesh>& nodes) {
  std::string text;
  std::size_t first = 1;
  for (const NamedMesh& node : nodes) {
    text += "o " + node.name + "\n";
    for (const dvec3& v : node.mesh.vertices) text += fmt::format("v {:.9g} {:.9g} {:.9g}\n", v.x, v.y, v.z);
    for (const Indices& t : node.mesh.triangles)
      text += fmt::format("f {} {} {}\n", t[0] + first, t[1] + first, t[2] + first);
    first += node.mesh.vertices.size();
  }
  return text;
}

int add_accessor(json& gltf, const std::vector<float>& values, const char* type, int components) {
  const std::string_view bytes(reinterpret_cast<const char*>(values.data()), 4 * values.size());
  const std::string uri = "data:application/octet-stream;base64," + encode_base64(bytes);
  const int index = static_cast<int>(gltf["accessors"].size());
  gltf["buffers"].push_back({{"uri", uri}, {"byteLength", bytes.size()}});
  gltf["bufferViews"].push_back({{"buffer", index}, {"byteLength", bytes.size()}});
  gltf["accessors"].push_back({{"bufferView", index},
                               {"componentType", 5126},
                               {"type", type},
                               {"count", static_cast<int>(values.size()) / components}});
  return index;
}

json gltf_json(const std::vector<NamedMesh>& nodes) {
  json gltf = {{"asset", {{"version", "2.0"}}}};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    gltf["nodes"][i]["name"] = nodes[i].name;
    (nodes[i].parent < 0 ? gltf["scenes"][0]["nodes"]
                         : gltf["nodes"][static_cast<std::size_t>(nodes[i].parent)]["children"])
        .push_back(i);
    if (nodes[i].mesh.empty()) continue;
    std::vector<float> positions;
    for (const Corners& triangle : sides_of(nodes[i].mesh)) {
      for (const glm::vec3 corner : triangle) positions.insert(positions.end(), {corner.x, corner.y, corner.z});
    }
    const std::size_t mesh = gltf["meshes"].size();
    const int accessor = add_accessor(gltf, positions, "VEC3", 3);
    gltf["meshes"][mesh]["primitives"][0]["attributes"]["POSITION"] = accessor;
    gltf["nodes"][i]["mesh"] = mesh;
  }
  return gltf;
}

dvec3 vector_in(const json& triple) {
  return {triple.at(0).get<double>(), triple.at(1).get<double>(), triple.at(2).get<double>()};
}

std::vector<std::string> names_in(const json& bodies) {
  std::vector<std::string> names;
  for (const json& body : bodies) names.push_back(body.at("name"));
  return names;
}

std::string shell_quoted(const std::string& text) {
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

Workspace::Workspace() {
  std::string pattern = (fs::temp_directory_path() / "aerobake-test-XXXXXX").string();
  folder_ = mkdtemp(pattern.data());
}

Workspace::~Workspace() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

void Workspace::take_sample(const std::string& name) const {
  write(name, read_file(fs::path(AEROBAKE_SOURCE_DIR) / "sample_assets" / name));
}

Outcome Workspace::shell(const std::string& line, std::string_view input) const {
  write(".io/in", input);
  const char* other =
      std::getenv("AEROBAKE_COMMAND_DIR");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  const std::string script = fmt::format(
      "cd {} && export PATH={}:\"$PATH\" AEROBAKE_CACHE=\"$PWD/.io/cache\" && ({}) <.io/in >.io/out 2>.io/err",
      shell_quoted(folder_), shell_quoted(other != nullptr ? other : AEROBAKE_BIN_DIR), line);
  // NOLINTNEXTLINE(concurrency-mt-unsafe,bugprone-command-processor): tests run on one thread, and type as a user does
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".io/out"), read(".io/err")};
}

json Workspace::bake(const std::string& arguments) {
  const Outcome baked = run("bake -q -o out.aero " + arguments);
  messages_ = baked.err;
  EXPECT_EQ(baked.status, 0) << baked.err;
  return json::parse(run("inspect out.aero --json").out).at("bodies");
}

std::string Workspace::refusal(const std::string& arguments, int status) const {
  const Outcome baked = run("bake -q -o refused.aero " + arguments);
  EXPECT_EQ(baked.status, status) << arguments << ": " << baked.err;
  EXPECT_FALSE(exists("refused.aero")) << arguments;
  return baked.err;
}

}  // namespace aerobake::detail
