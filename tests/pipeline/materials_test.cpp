// Porosity from the alpha of materials, under the shipping defaults.
#include <webp/encode.h>

#include "base/base64.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

constexpr int texture_side = 16;

/// A gray texture as BGRA, from the top row down.
std::string texels_of(const std::function<int(int, int)>& alpha) {
  std::string texels;
  for (int i = 0; i < texture_side * texture_side; ++i)
    (texels += "ppp") += static_cast<char>(alpha(i % texture_side, i / texture_side));
  return texels;
}

std::string tga_of(const std::function<int(int, int)>& alpha) {
  const char header[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, texture_side, 0, texture_side, 0, 32, 0x28};
  return std::string(header, sizeof header) + texels_of(alpha);
}

/// Solid in the top quarter alone, so that a flipped v shows.
int top_quarter(int /*x*/, int y) { return y < texture_side / 4 ? 255 : 0; }

class Alpha : public Workspace {
 protected:
  Alpha() {
    write("wire.tga", tga_of(top_quarter));
    write("board.obj", std::string(corners) + "f 1 2 3 4\n");
  }

  static constexpr const char* corners = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n";

  /// Each node's triangles get the material, and the UVs (x / 2, y / 4): the top half of the texture.
  static json textured(const std::vector<NamedMesh>& nodes, const json& material, std::size_t first_textured = 0) {
    json gltf = gltf_json(nodes);
    for (std::size_t i = first_textured; i < nodes.size(); ++i) {
      std::vector<float> uvs;
      for (const Corners& triangle : sides_of(nodes[i].mesh)) {
        for (const glm::vec3 corner : triangle) uvs.insert(uvs.end(), {corner.x / 2, corner.y / 4});
      }
      const int accessor = add_accessor(gltf, uvs, "VEC2", 2);
      gltf["meshes"][i]["primitives"][0]["attributes"]["TEXCOORD_0"] = accessor;
      gltf["meshes"][i]["primitives"][0]["material"] = 0;
    }
    gltf["materials"][0] = material;
    gltf["textures"][0]["source"] = 0;
    gltf["images"][0]["uri"] = "wire.tga";
    return gltf;
  }

  static json material(const char* mode, double opacity = 1, bool with_texture = true) {
    json result = {{"name", "Wire"}, {"alphaMode", mode}};
    result["pbrMetallicRoughness"]["baseColorFactor"] = {1, 1, 1, opacity};
    if (with_texture) result["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
    return result;
  }

  static Mesh quad(double z = 0) { return {{{0, 0, z}, {2, 0, z}, {2, 2, z}, {0, 2, z}}, {{0, 1, 2}, {0, 2, 3}}}; }

  /// Its drag, broadside, as a share of the solid board's.
  double share(const std::string& arguments) {
    const auto drag = [&](const std::string& file) {
      bake(file);
      return run("eval out.aero", "0 0 10 0 0 0").rows().at(0).at(2);
    };
    const double solid = drag("board.obj");
    return drag(arguments) / solid;
  }

  double share_of(const json& gltf, const std::string& flags = "--strict") {
    write("a.gltf", gltf.dump());
    return share("a.gltf " + flags);
  }
};

TEST_F(Alpha, InAGltfTheDragIsThatOfTheCoveredShare) {
  json gltf = textured({{"Fence", quad()}}, material("MASK"));
  EXPECT_NEAR(share_of(gltf), 0.5, 0.02);
  EXPECT_NEAR(share_of(gltf, "--porosity 0"), 1, 0.01);
  EXPECT_NEAR(share_of(gltf, "--porosity 0.9"), 0.1, 0.01);
  EXPECT_NEAR(share_of(textured({{"Fence", quad()}}, material("BLEND"))), 0.5, 0.02);
  EXPECT_NEAR(share_of(textured({{"Fence", quad()}}, material("OPAQUE"))), 1, 0.01);
  EXPECT_NEAR(share_of(textured({{"Fence-col", quad()}}, material("MASK"))), 1, 0.01) << "a collider is solid";

  gltf["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"]["KHR_texture_transform"]["scale"] = {
      1, 20};
  std::uint8_t* webp = nullptr;
  const std::size_t size = WebPEncodeLosslessBGRA(reinterpret_cast<const std::uint8_t*>(texels_of(top_quarter).data()),
                                                  texture_side, texture_side, 4 * texture_side, &webp);
  gltf["images"][0]["uri"] = "data:image/webp;base64," + encode_base64({reinterpret_cast<const char*>(webp), size});
  WebPFree(webp);
  EXPECT_NEAR(share_of(gltf), 0.25, 0.01) << "tiled ten times";
}

TEST_F(Alpha, GlassStaysSolidAndALightsBeamIsNotThere) {
  EXPECT_NEAR(share_of(textured({{"Pane", quad()}}, material("BLEND", 0.15, false))), 1, 0.01);
  write("wire.tga", tga_of([](int x, int y) { return 30 + 5 * x + y; }));
  EXPECT_NEAR(share_of(textured({{"Pane", quad()}}, material("BLEND"))), 1, 0.01) << "dirty glass";
  EXPECT_NEAR(share_of(textured({{"Blocker", quad()}}, material("BLEND", 0, false))), 1, 0.01) << "an unseen wall";
  EXPECT_NEAR(share_of(textured({{"Sign", quad()}, {"Beam", box_mesh({9, 9, 9})}}, material("BLEND", 0, false), 1)), 1,
              0.01);
}

TEST_F(Alpha, AirPassesThroughACutOutToWhatLiesBehindIt) {
  const json wire = material("MASK");
  // Two screens stop 1 − (1 − 0.5)² of the air.
  EXPECT_NEAR(share_of(textured({{"Near", quad()}, {"Far", quad(0.1)}}, wire)), 0.75, 0.08);
  EXPECT_NEAR(share_of(textured({{"Card", joined({quad(), inside_out(quad())})}}, wire)), 0.5, 0.02);
  for (const double gap : {0.0, 0.002, -0.002})
    EXPECT_NEAR(share_of(textured({{"Wall", quad()}, {"Decal", quad(gap)}}, wire, 1), ""), 1, 0.05) << gap;
}

TEST_F(Alpha, AnObjTakesItFromMapDAndRulesKnowItsMaterials) {
  write("a.obj", std::string("mtllib my lib.mtl\n") + corners +
                     "vt 0 0.5\nvt 1 0.5\nvt 1 1\nvt 0 1\nusemtl Wire\nf 1/1 2/2 3/3 4/4\n");
  EXPECT_NEAR(share("a.obj --strict"), 1, 0.01);
  write("my lib.mtl", "newmtl Wire\r\nTr 1\r\nmap_d -bm 1 C:\\art\\WIRE.TGA\r\n");
  EXPECT_NEAR(share("a.obj --strict"), 0.5, 0.02);
  write("aerobake.toml", "[[rule]]\nmaterial = 'wi*'\ndrag_scale = 3\n");
  EXPECT_NEAR(share("a.obj"), 1.5, 0.06);
  write("a.obj", read("a.obj") + "v 0 9 5\nusemtl Glow\nf 1 2 5\n");
  write("aerobake.toml", "[[rule]]\nmaterial = 'Wire'\nporosity = 0.2\n[[rule]]\nmaterial = 'Glow'\nskip = true\n");
  EXPECT_NEAR(share("a.obj"), 0.8, 0.01);
}

TEST_F(Alpha, AnFbxTakesItFromATextureOfOpacityEmbeddedOrNot) {
  const auto fbx = [](const char* property, const std::string& content) {
    return fmt::format(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {{
  FBXVersion: 7400
}}
GlobalSettings: {{
  Properties70: {{
    P: "UnitScaleFactor", "double", "Number", "",100
  }}
}}
Objects: {{
  Geometry: 1, "Geometry::", "Mesh" {{
    Vertices: *12 {{ a: 0,0,0,2,0,0,2,2,0,0,2,0 }}
    PolygonVertexIndex: *4 {{ a: 0,1,2,-4 }}
    LayerElementUV: 0 {{
      MappingInformationType: "ByPolygonVertex"
      ReferenceInformationType: "Direct"
      UV: *8 {{ a: 0,0.5,1,0.5,1,1,0,1 }}
    }}
    LayerElementMaterial: 0 {{
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 {{ a: 0 }}
    }}
    Layer: 0 {{
      LayerElement: {{
        Type: "LayerElementUV"
        TypedIndex: 0
      }}
      LayerElement: {{
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }}
    }}
  }}
  Model: 2, "Model::Fence", "Mesh" {{
  }}
  Material: 3, "Material::Wire", "" {{
  }}
  Texture: 4, "Texture::Wire", "" {{
    RelativeFilename: "maps\wire.tga"
  }}
  Video: 5, "Video::Wire", "Clip" {{
    RelativeFilename: "maps\wire.tga"
    Content: , "{}"
  }}
}}
Connections: {{
  C: "OO",2,0
  C: "OO",1,2
  C: "OO",3,2
  C: "OP",4,3, "{}"
}}
)",
                       encode_base64(content), property);
  };
  write("a.fbx", fbx("DiffuseColor", ""));
  EXPECT_NEAR(share("a.fbx --strict"), 1, 0.01);
  write("a.fbx", fbx("TransparentColor", ""));
  EXPECT_NEAR(share("a.fbx --strict"), 0.5, 0.02);
  write("a.fbx", fbx("TransparencyFactor", read("wire.tga")));
  fs::remove(path("wire.tga"));
  EXPECT_NEAR(share("a.fbx --strict"), 0.5, 0.02);
}

TEST_F(Alpha, ATextureCountsInTheCacheTheDepfileAndTheLimits) {
  const json gltf = textured({{"Fence", quad()}}, material("MASK"));
  fs::remove(path("wire.tga"));
  EXPECT_NEAR(share_of(gltf, ""), 1, 0.01);
  EXPECT_THAT(messages_, HasSubstr("the material 'Wire' is cut out, but its texture 'wire.tga' is missing"));
  EXPECT_NEAR(share_of(gltf, "--strict --porosity 0.5"), 0.5, 0.01);
  EXPECT_NEAR(share_of(textured({{"Fence", quad()}}, material("BLEND"))), 1, 0.01);
  write("wire.tga", "no image");
  EXPECT_NEAR(share_of(gltf, ""), 1, 0.01);
  write("wire.tga", tga_of(top_quarter));
  EXPECT_NEAR(share_of(gltf, "--strict --depfile out.d"), 0.5, 0.02);
  EXPECT_THAT(read("out.d"), HasSubstr("/wire.tga"));

  std::string huge = tga_of(top_quarter);
  huge.replace(12, 4, "\xFF\x7F\xFF\x7F");
  write("wire.tga", huge);
  fs::remove(path("out.aero"));
  EXPECT_THAT(refusal("a.gltf"), ::testing::AllOf(HasSubstr("wire.tga"), HasSubstr("--max-file-size")));
}

}  // namespace
}  // namespace aerobake::detail
