#include <cstring>

#include "import/import.hpp"
#include "import/workers.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

template <class T>
std::string bytes_of(T value, bool big_endian = false) {
  std::string bytes(reinterpret_cast<const char*>(&value), sizeof value);
  return big_endian ? std::string(bytes.rbegin(), bytes.rend()) : bytes;
}

std::string as_utf16(std::string_view ascii) {
  std::string wide = "\xFF\xFE";
  for (const char c : ascii) (wide += c) += '\0';
  return wide;
}

const Mesh plank = box_at({2, 1, 0.5}, {1, 0.5, 0.25});

std::string text_stl() {
  std::string text = "solid plank\n";
  for (const Corners& triangle : sides_of(plank)) {
    text += " facet normal 0 0 0\n  outer loop\n";
    for (const dvec3& v : triangle) text += fmt::format("   vertex {} {} {}\n", v.x, v.y, v.z);
    text += "  endloop\n endfacet\n";
  }
  return text + "endsolid plank\n";
}

std::string binary_stl() {
  std::string bytes = std::string("solid but binary").append(64, ' ') + bytes_of(12U);
  for (const Corners& triangle : sides_of(plank)) {
    bytes.append(12, '\0');
    for (const glm::vec3 v : triangle) bytes += bytes_of(v);
    bytes.append(2, '\0');
  }
  return bytes;
}

/// Each vertex starts with a byte that is a line feed.
std::string binary_ply(bool big_endian) {
  std::string bytes = fmt::format(
      "ply\nformat binary_{}_endian 1.0\nelement vertex 8\nproperty uchar red\nproperty double x\nproperty double y\n"
      "property double z\nelement face 12\nproperty list uchar ushort vertex_index\nend_header\n",
      big_endian ? "big" : "little");
  for (const dvec3& v : plank.vertices)
    bytes += "\n" + bytes_of(v.x, big_endian) + bytes_of(v.y, big_endian) + bytes_of(v.z, big_endian);
  for (const Indices& t : plank.triangles) {
    bytes += '\3';
    for (const std::uint32_t index : t) bytes += bytes_of(static_cast<std::uint16_t>(index), big_endian);
  }
  return bytes;
}

void expect_plank(const std::string& name, const std::string& bytes) {
  SCOPED_TRACE(name);
  Mesh all;
  for (const Node& node : import_scene(name, bytes, {}).nodes) all.append(node.mesh);
  EXPECT_EQ(all.bounds().size(), dvec3(2, 1, 0.5));
  EXPECT_NEAR(all.area(), 7, 1e-9);
}

std::string cause_of(const std::string& name, const std::string& bytes, const ImportLimits& limits = {}) {
  try {
    import_scene(name, bytes, limits);
  } catch (const Failure& failure) {
    return failure.what();
  }
  return "it was accepted";
}

TEST(Import, ObjReadsTheSameHoweverItWasSaved) {
  const std::string obj = obj_text({{"Plank", plank}});
  const std::string bare = obj.substr(obj.find('\n') + 1);
  expect_plank("upper.OBJ", obj);
  expect_plank("bom.obj", "\xEF\xBB\xBF" + bare);
  expect_plank("utf16.obj", as_utf16(obj));
  expect_plank("crlf.obj", replaced(obj, "\n", "\r\n"));
  expect_plank("cr.obj", replaced(obj, "\n", "\r"));
  expect_plank("spaced.obj", replaced(replaced(obj, " ", " \t "), "\n", "  # note\n\n   "));
  expect_plank("comma.obj", replaced(obj, "0.5", "0,5"));
  expect_plank("dot.obj", replaced(replaced(obj, "0.5", ".5"), "v 2", "v +2E0"));
  expect_plank("path.obj", "# C:\\art\\\nmtllib gone.mtl\nusemtl wood\n" + bare + "l 1 2\np 3\nf 1 2\n");
  expect_plank("continued.obj", replaced(obj, "f 1 ", "f 1/9/9 \\\n "));
  expect_plank("relative.obj", replaced(obj, "f 5 ", "f -4 "));
}

TEST(Import, StlAndPlyReadTheSameHoweverTheyWereSaved) {
  expect_plank("text.stl", text_stl());
  expect_plank("loud.stl",
               replaced(replaced(replaced(text_stl(), "vertex", "VERTEX"), "solid", "SOLID"), "0.5", "0,5"));
  expect_plank("one_line.stl", replaced(text_stl(), "\n", " "));
  expect_plank("utf16.stl", as_utf16(text_stl()));
  expect_plank("binary.stl", binary_stl() + "\n");
  expect_plank("little.ply", binary_ply(false));
  expect_plank("big.ply", binary_ply(true));
  expect_plank("misnamed.obj", binary_ply(false));
}

TEST(Import, NoCutFileIsEverHalfRead) {
  const std::pair<const char*, std::string> files[] = {{"a.stl", text_stl()},
                                                       {"b.stl", binary_stl()},
                                                       {"c.ply", binary_ply(false)},
                                                       {"d.gltf", gltf_json({{"Plank", plank}}).dump()}};
  for (const auto& [name, bytes] : files) {
    for (std::size_t size = 0; size + (name[0] == 'a' ? 7 : 0) < bytes.size(); ++size)
      ASSERT_THROW(import_scene(name, bytes.substr(0, size), {}), Failure) << name << " " << size;
  }
}

TEST(Import, RefusalsNameTheCause) {
  const std::string obj = obj_text({{"Plank", plank}});
  EXPECT_THAT(cause_of("a.obj", ""), HasSubstr("empty"));
  EXPECT_THAT(cause_of("a.obj", replaced(obj, "v 2 1 0.5", "v nan 1 0.5")),
              HasSubstr("line 9: a vertex is not finite"));
  EXPECT_THAT(cause_of("a.obj", obj + "f 1 2 99\n"), HasSubstr("line 22: vertex index 99 is out of range"));
  EXPECT_THAT(cause_of("a.obj", "v 0 0 0\n"), HasSubstr("no faces"));
  EXPECT_THAT(cause_of("a.fbx", "version https://git-lfs.github.com/spec/v1\n"), HasSubstr("git lfs pull"));
  EXPECT_THAT(cause_of("a.fbx", "FBXHeaderExtension: {\n FBXVersion: 6100\n}"), HasSubstr("2011"));
  EXPECT_THAT(cause_of("a.docx", "words"), HasSubstr("no mesh format"));
  EXPECT_THAT(cause_of("a.stl", binary_stl().replace(96, 4, bytes_of(INFINITY))), HasSubstr("not finite"));

  json gltf = gltf_json({{"Plank", plank}});
  gltf["extensionsRequired"] = {"EXT_new_geometry"};
  EXPECT_THAT(cause_of("a.gltf", gltf.dump()), HasSubstr("EXT_new_geometry"));
  gltf.erase("extensionsRequired");
  gltf["nodes"][0]["children"] = {0};
  EXPECT_THAT(cause_of("a.gltf", gltf.dump()), HasSubstr("own ancestor"));
}

TEST(Import, RefusalsOfMisnamedAndMangledFilesNameTheCause) {
  const std::string obj = obj_text({{"Plank", plank}});
  EXPECT_THAT(cause_of("wind.toml", "[[storm]]"), HasSubstr("end in .aero.toml"));
  EXPECT_THAT(cause_of("a.aero", obj), HasSubstr("aerobake pack"));
  EXPECT_THAT(cause_of("a", obj), HasSubstr("no extension"));
  EXPECT_THAT(cause_of("a.obj", replaced(obj, "v 2 1 0.5", "<<<<<<< HEAD\nv 2 1 0.5\n=======\nv 2 1 1\n>>>>>>> art")),
              HasSubstr("merge conflict"));
  EXPECT_THAT(cause_of("a.obj", obj + std::string(5000, '\n') + std::string("v 1\0 2 3\n", 9)),
              HasSubstr("'1\\x00' is not a number; export"));
  EXPECT_THAT(cause_of("a.glb", "glTF" + bytes_of(1U) + bytes_of(999U)), HasSubstr("only glTF 2"));
  EXPECT_THAT(cause_of("a.stl", "solid a\nvertex 0 0 0\nendsolid\n" + text_stl()), HasSubstr("lacks its 'endfacet'"));

  const std::string ply = binary_ply(false);
  EXPECT_THAT(cause_of("a.ply", replaced(ply, "little", "middle")), HasSubstr("unknown format"));
  EXPECT_THAT(cause_of("a.ply", replaced(ply, "property uchar", "propert uchar")), HasSubstr("unknown word 'propert'"));
  const std::string text_ply =
      "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty float z\n";
  const std::string face = "element face 1\nproperty list uchar int vertex_index\nend_header\n0 0 0\n";
  EXPECT_THAT(cause_of("a.ply", text_ply + "end_header\nnan nan nan\n"), HasSubstr("only points"));
  EXPECT_THAT(cause_of("a.ply", text_ply + face + "3 0 0 0.5\n"), HasSubstr("index 0.5"));
  EXPECT_THAT(cause_of("a.ply", text_ply + face + "5 0 0 0 0 0\n", {.triangles = 2}), HasSubstr("--max-triangles"));
}

TEST(Import, GltfIndicesAreWholeNumbersInAnySpellingAndMatricesAreAffine) {
  json gltf = gltf_json({{"Plank", plank}});
  gltf["extensionsRequired"] = {"KHR_techniques_webgl"};
  gltf["nodes"][0]["mesh"] = 0.0;
  expect_plank("a.gltf", gltf.dump());
  for (const double bad : {1e30, -1.0, 4.5}) {
    json changed = gltf;
    changed["meshes"][0]["primitives"][0]["mode"] = bad;
    EXPECT_THAT(cause_of("a.gltf", changed.dump()), HasSubstr("whole number for 'mode'"));
  }
  gltf["nodes"][0]["matrix"] = {1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  EXPECT_THAT(cause_of("a.gltf", gltf.dump()), HasSubstr("row by row"));
}

TEST(Import, GltfComposesTransformsInstancesAndStrips) {
  json gltf = gltf_json({{"Root", {}}, {"Plank", plank, 0}});
  gltf["nodes"][0].update({{"scale", {-2, 2, 2}}, {"translation", {10, 0, 0}}});
  const int offsets = add_accessor(gltf, {0, 0, 0, 0, 5, 0}, "VEC3", 3);
  gltf["nodes"][1]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = offsets;
  const Scene scene = import_scene("a.gltf", gltf.dump(), {});
  ASSERT_EQ(scene.nodes.size(), 4U);
  EXPECT_EQ(scene.nodes[3].mesh.bounds().low, dvec3(6, 10, 0));
  EXPECT_EQ(scene.nodes[3].mesh.bounds().high, dvec3(10, 12, 1));

  json strip = gltf_json({{"Strip", plank}});
  const int corners = add_accessor(strip, {0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 3, 0, 0, 3, 1, 0}, "VEC3", 3);
  strip["meshes"][0]["primitives"][0] = {{"mode", 5}, {"attributes", {{"POSITION", corners}}}};
  EXPECT_EQ(import_scene("a.gltf", strip.dump(), {}).nodes[0].mesh.area(), 3);
}

using ImportFiles = Workspace;

TEST_F(ImportFiles, EverySampleFormatComesInMetresWithYUp) {
  const std::pair<const char*, dvec3> samples[] = {{"crate.obj", {1, 1, 1}},
                                                   {"barrel.stl", {0.6, 0.9, 0.6}},
                                                   {"container.glb", {12.192, 2.591, 2.438}},
                                                   {"road_sign.dae", {0.7391, 2.4696, 0.0605}},
                                                   {"chair.ply", {0.44, 0.91, 0.44}},
                                                   {"car.fbx", {4.4, 1.42, 1.82}}};
  for (const auto& [name, size] : samples) {
    take_sample(name);
    const json body = bake(name).at(0);
    EXPECT_TRUE(is_near(vector_in(body["size"]), size, 1e-3)) << name;
    EXPECT_NEAR(vector_in(body["origin"]).y, size.y / 2, 1e-3) << name;
  }
  write("cm.dae", replaced(read("road_sign.dae"), "meter=\"1\"", "meter=\"0,01\""));
  EXPECT_NEAR(vector_in(bake("cm.dae")[0]["size"]).y, 0.0247, 1e-4);
  write("other.off", "OFF\n4 4 0\n0 0 0\n1 0 0\n0 2 0\n0 0 3\n3 0 1 2\n3 0 1 3\n3 0 2 3\n3 1 2 3\n");
  EXPECT_NEAR(bake("other.off")[0]["volume"], 1, 1e-6);
}

TEST_F(ImportFiles, EachLimitRefusesAndNamesItsOption) {
  write_box("box.obj");
  write("deep.gltf", gltf_json({{"a", {}}, {"b", {}, 0}, {"c", {}, 1}, {"d", plank, 2}}).dump());
  Mesh many = plank;
  for (int i = 0; i < 6; ++i) many = subdivided(many);
  write("many.obj", obj_text({{"Many", many}}));
  EXPECT_THAT(refusal("box.obj --max-file-size 99"), HasSubstr("raise --max-file-size"));
  EXPECT_THAT(refusal("box.obj --max-triangles 11"), HasSubstr("raise --max-triangles"));
  EXPECT_THAT(refusal("deep.gltf --max-triangles 11"), HasSubstr("raise --max-triangles"));
  EXPECT_THAT(refusal("deep.gltf --max-depth 2"), HasSubstr("raise --max-depth"));
  EXPECT_THAT(refusal("many.obj --max-import-time 0.001"), HasSubstr("raise --max-import-time"));
#if !defined(AEROBAKE_SANITIZED)  // A sanitizer's allocator aborts where the system's reports failure.
  EXPECT_THAT(refusal("many.obj --max-import-memory 1MB"), HasSubstr("raise --max-import-memory"));
#endif
  EXPECT_EQ(bake("box.obj deep.gltf --max-triangles 12 --max-depth 3").size(), 2U);
}

TEST_F(ImportFiles, AWorkerThatCrashesOrHangsFailsOneFileAndIsReplaced) {
  write_box("box.obj");
  const auto first_fails_with = [&](const std::string& misbehaviour, double seconds) {
    ImportWorkers workers({"/bin/sh", "-c",
                           fmt::format("cd {}; rm once || exec {}/aerobake --import-worker; {}", shell_quoted(path("")),
                                       shell_quoted(AEROBAKE_BIN_DIR), misbehaviour)});
    write("once", "");
    ImportLimits limits;
    limits.seconds = seconds;
    std::string cause;
    try {
      workers.import(path("box.obj"), limits);
    } catch (const Failure& failure) {
      cause = failure.what();
    }
    EXPECT_EQ(workers.import(path("box.obj"), {}).nodes.back().mesh.triangles.size(), 12U);
    return cause;
  };
  EXPECT_THAT(first_fails_with("kill -SEGV $$", 60), HasSubstr("crashed (signal 11)"));
  EXPECT_THAT(first_fails_with("exec sleep 600", 1), HasSubstr("took longer than"));
}

}  // namespace
}  // namespace aerobake::detail
