// A scratch folder, and the built command run in it as a user would run it.
#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "support/bodies.hpp"

namespace aerobake::detail {

using nlohmann::json;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;

  /// The numbers of each line of the output. A header line is left out.
  std::vector<std::vector<double>> rows() const;
};

struct NamedMesh {
  std::string name;
  Mesh mesh;
  int parent = -1;
};

std::string obj_text(const std::vector<NamedMesh>& nodes);
/// With its buffer embedded.
json gltf_json(const std::vector<NamedMesh>& nodes);
/// Appends an accessor for floats, and returns its index.
int add_accessor(json& gltf, const std::vector<float>& values, const char* type, int components);

dvec3 vector_in(const json& triple);
std::vector<std::string> names_in(const json& bodies);
std::string shell_quoted(const std::string& text);

class Workspace : public ::testing::Test {
 protected:
  Workspace();
  ~Workspace() override;

  fs::path path(const std::string& name) const { return folder_ / name; }
  void write(const std::string& name, std::string_view bytes) const { replace_file(path(name), bytes); }
  std::string read(const std::string& name) const { return read_file(path(name)); }
  bool exists(const std::string& name) const { return fs::exists(path(name)); }
  /// Writes a box as an OBJ.
  void write_box(const std::string& name, const dvec3& size = {2, 1, 0.5}) const {
    write(name, obj_text({{"Box", box_mesh(size)}}));
  }
  /// Copies a file of sample_assets/ here.
  void take_sample(const std::string& name) const;

  /// A line of shell, in which `aerobake` is the built command with a cache of its own. The environment's
  /// AEROBAKE_COMMAND_DIR may name the folder of another, such as one that runs the baker for Windows.
  Outcome shell(const std::string& line, std::string_view input = "") const;
  Outcome run(const std::string& arguments, std::string_view input = "") const {
    return shell("aerobake " + arguments, input);
  }

  /// Bakes into out.aero, expects success, and returns the bodies. Its messages are left in `messages_`.
  json bake(const std::string& arguments);
  /// Expects a bake to fail with `status` and to write nothing. Returns its messages.
  std::string refusal(const std::string& arguments, int status = 1) const;

  std::string messages_;

 private:
  fs::path folder_;
};

}  // namespace aerobake::detail
