// The steps that tidy OBJ, STL, PLY, Collada and FBX for Assimp, and the 3MF reader. Each input goes to all of them.
#include "fuzz/targets.hpp"
#include "import/3mf_reader.hpp"
#include "import/assimp_reader.hpp"
#include "import/tidy.hpp"

namespace aerobake::detail {
namespace {

/// These formats are rewritten whole, so Assimp never meets the damage, and must take whatever it is given.
void check_rewriting(const std::string& format, TidyFile (*tidy)(std::string, const SceneBuilder&),
                     const std::string& bytes) {
  SceneBuilder builder("fuzz." + format, fuzz_limits);
  TidyFile file;
  if (!succeeds([&] { file = tidy(bytes, builder); })) return;
  require(tidy(file.bytes, builder).bytes == file.bytes, "a tidy file is tidied to itself");
  try {
    read_with_assimp(file, format, builder);
  } catch (const Failure& failure) {
    // Only the scene builder looks at the values of a binary STL.
    require(std::string_view(failure.what()).find("not finite") != std::string_view::npos,
            fmt::format("Assimp takes a tidy {}: {}", format, failure.what()));
    return;
  }
  check_scene(builder.scene());
}

}  // namespace

void fuzz_mesh(const std::string& bytes) {
  check_rewriting("obj", tidy_obj, bytes);
  check_rewriting("stl", tidy_stl, bytes);
  check_rewriting("ply", tidy_ply, bytes);
  succeeds([&] { tidy_collada(bytes); });
  succeeds([&] { tidy_fbx(bytes); });

  // The input stands for every part of the archive.
  SceneBuilder builder("fuzz.3mf", fuzz_limits);
  if (succeeds([&] { read_3mf_parts([&](const std::string& /*path*/) { return bytes; }, builder); }))
    check_scene(builder.scene());
}

}  // namespace aerobake::detail
