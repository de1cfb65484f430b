// The list of mesh formats, against the manual and the readers.
#include <set>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "import/assimp_reader.hpp"
#include "import/formats.hpp"
#include "import/import.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

TEST(MeshFormats, AScanTakesJustThoseThatTheManualNames) {
  const std::string manual = lower_case(read_file(AEROBAKE_SOURCE_DIR "/docs/reference/command-line.md"));
  constexpr std::string_view opening = "a scan of a folder takes";
  ASSERT_THAT(manual, HasSubstr(std::string(opening)));
  std::string_view list = std::string_view(manual).substr(manual.find(opening) + opening.size());
  list = list.substr(0, list.find("skips"));
  std::set<std::string_view> named;
  for (const std::string_view word : split(list, ", \n")) {
    if (word != "and") named.insert(word);
  }
  std::set<std::string_view> scanned;
  for (const MeshFormat& format : mesh_formats()) {
    if (has_mesh_extension("a." + std::string(format.extension))) scanned.insert(format.extension);
  }
  EXPECT_EQ(scanned, named);
}

TEST(MeshFormats, EachIsListedOnceWithAReaderThatRefusesNonsense) {
  for (const MeshFormat& format : mesh_formats()) {
    const std::string extension(format.extension);
    EXPECT_EQ(find_mesh_format(lower_case(extension)), &format) << extension;
    ASSERT_NE(format.read, nullptr) << extension;
    EXPECT_TRUE(format.read != unlisted_mesh_format().read || assimp_knows(extension)) << extension;
    // Assimp's own readers are given damaged files only in a worker process.
    if (format.read == unlisted_mesh_format().read) continue;
    EXPECT_THROW(import_scene("a." + extension, "This is a letter, and no mesh.\n", {}), Failure) << extension;
  }
}

TEST(MeshFormats, ColladaKeepsItsNamesAndNumbersHoweverItsXmlIsWritten) {
  const std::string start = R"(<?xml version='1.0'?><!-- No <library_images> here. -->
<COLLADA version="1.4.1"><asset><unit meter='0,5'/></asset>)";
  const std::string rest = R"(<library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="a" count="9"> 0 0 0 1,5 0 0 0 4 0 </float_array><technique_common>
<accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p> 0 1 2 </p></triangles>
</mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="s">
<node id="n" name='2,5" &amp; gr&#246;ße'><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)";
  const std::string broken_images = "<library_images><image><init_from><none></init_from></image></library_images>";
  const std::string texts[] = {start + rest, start.substr(start.find("<COLLADA")) + broken_images + rest};
  for (const std::string& text : texts) {
    const Scene scene = import_scene("a.dae", text, {});
    EXPECT_EQ(scene.nodes.back().name, "2,5\" & größe");
    EXPECT_TRUE(is_near(scene.nodes.back().mesh.bounds().size(), {0.75, 2, 0}, 1e-6));
  }
}

}  // namespace
}  // namespace aerobake::detail
