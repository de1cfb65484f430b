// The readers of OBJ, STL, PLY and 3MF, and the steps that tidy Collada and FBX. Each input goes to all of them.
#include "fuzz/targets.hpp"
#include "import/3mf_reader.hpp"
#include "import/plain_readers.hpp"
#include "import/tidy.hpp"

namespace aerobake::detail {
namespace {

void check_reader(void (*read)(std::string, SceneBuilder&), const std::string& bytes) {
  SideFiles side_files;
  SceneBuilder builder("fuzz", fuzz_limits, side_files);
  if (succeeds([&] { read(bytes, builder); })) check_scene(builder.scene());
}

}  // namespace

void fuzz_mesh(const std::string& bytes) {
  for (const auto read : {read_obj, read_stl, read_ply}) check_reader(read, bytes);
  succeeds([&] { tidy_collada(bytes); });
  succeeds([&] { tidy_fbx(bytes); });

  // The input stands for every part of the archive.
  SideFiles side_files;
  SceneBuilder builder("fuzz.3mf", fuzz_limits, side_files);
  if (succeeds([&] { read_3mf_parts([&](const std::string& /*path*/) { return bytes; }, builder); }))
    check_scene(builder.scene());
}

}  // namespace aerobake::detail
