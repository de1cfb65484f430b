// Collada and 3MF, as modelling tools and slicers write them.
#include "import/import.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

auto bounds_of_scene(const Scene& scene) {
  Mesh all;
  for (const Node& node : scene.nodes) all.append(node.mesh);
  return all.bounds();
}

/// A skin whose bind shape doubles X, on a bone that has risen by 5 since. The mesh's node and another
/// skeleton's bone have the bone's name. Blanks pad the values, and two lights have one name.
constexpr const char* skinned_collada = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><up_axis> Z_UP </up_axis></asset>
<library_effects><effect id="e"><profile_COMMON><technique sid="t"><phong><diffuse><color>red</color></diffuse>
  </phong></technique></profile_COMMON></effect></library_effects>
<library_images/>
<library_lights><light id="l"><technique_common><point><color>1 1 1</color></point></technique_common></light></library_lights>
<library_geometries><geometry id="g"><mesh>
  <source id="p"><float_array id="pa" count="9"> 0 0 0 1 0 0 0 1 3 </float_array><technique_common>
    <accessor source="#pa" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
    <param name="Z" type="float"/></accessor></technique_common></source>
  <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
  <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p> 0 1 2 </p></triangles>
</mesh></geometry></library_geometries>
<library_controllers><controller id="c"><skin source="#g">
  <bind_shape_matrix>2 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>
  <source id="j"><Name_array id="ja" count="1"> joint </Name_array><technique_common>
    <accessor source="#ja" count="1"><param name="JOINT" type="name"/></accessor></technique_common></source>
  <source id="b"><float_array id="ba" count="16">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</float_array><technique_common>
    <accessor source="#ba" count="1" stride="16"><param name="TRANSFORM" type="float4x4"/></accessor></technique_common></source>
  <source id="w"><float_array id="wa" count="1">1</float_array><technique_common>
    <accessor source="#wa" count="1"><param name="WEIGHT" type="float"/></accessor></technique_common></source>
  <joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#b"/></joints>
  <vertex_weights count="3"><input semantic="JOINT" source="#j" offset="0"/><input semantic="WEIGHT" source="#w" offset="1"/>
    <vcount> 1 1 1 </vcount><v> 0 0 0 0 0 0 </v></vertex_weights>
</skin></controller></library_controllers>
<library_visual_scenes><visual_scene id="s">
  <node id="other" name="Head" type="JOINT"><translate>90 0 0</translate></node>
  <node id="l1" name="Lamp"><instance_light url="#l"/></node><node id="l2" name="Lamp"><instance_light url="#l"/></node>
  <node id="rig" name="Rig">
    <node id="joint" sid="joint" name="Head" type="JOINT"><translate>0 0 5</translate></node>
    <node id="skin" name="Head"><translate>7 0 0</translate>
      <instance_controller url="#c"><skeleton>#joint</skeleton></instance_controller></node>
  </node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene>
</COLLADA>)";

TEST(Import, AColladaSkinIsPlacedByItsBonesWhateverElseTheFileHolds) {
  const auto bounds = bounds_of_scene(import_scene("a.dae", skinned_collada, {}));
  EXPECT_TRUE(is_near(bounds.low, {0, 5, -1}, 1e-5));
  EXPECT_TRUE(is_near(bounds.high, {2, 8, 0}, 1e-5));
}

class Import3mf : public Workspace {
 protected:
  /// Object 1 of the part 3D/fin.model is a triangle that spans 10, 20 and 30, and object 2 a support.
  std::string archive(const std::string& attributes, const std::string& components) const {
    write("_rels/.rels", R"(<Relationships><Relationship Target="/picture.png" Type="thumbnail"/>
      <Relationship Target="/3D/Main.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)");
    const auto object = [](const char* head, int width) {
      return fmt::format(R"(<object {}><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="{}" y="0" z="0"/>
        <vertex x="0" y="2e1" z="30"/></vertices><triangles><triangle v1="0" v2="1" v3="2"/></triangles></mesh></object>)",
                         head, width);
    };
    write("3D/fin.model", "<model><resources>" + object(R"(id="1" name="Fin &amp; tab")", 10) +
                              object(R"(id="2" type="support")", 900) + "</resources></model>");
    write("3D/main.model", fmt::format(R"(<model {}><resources><object id="1"><components>{}</components></object>
      </resources><build><item objectid="1" transform="1 0 0 0 1 0 0 0 1 0 0 100"/></build></model>)",
                                       attributes, components));
    EXPECT_EQ(shell("rm -f a.3mf; python3 -m zipfile -c a.3mf _rels 3D").status, 0);
    return read("a.3mf");
  }

  const std::string fin_ = R"(<component p:path="/3D/fin.model" objectid="1"/>)";
};

TEST_F(Import3mf, ComesInMetresWithYUpAndWithItsComponents) {
  const std::string turned = R"(<component p:path="/3D/fin.model" objectid="1" transform="0 1 0 -1 0 0 0 0 1 0 0 0"/>
    <component p:path="/3D/fin.model" objectid="2"/>)";
  const Scene scene = import_scene("a.3mf", archive("", fin_ + turned), {});
  EXPECT_EQ(scene.nodes.back().name, "Fin & tab");
  EXPECT_TRUE(is_near(bounds_of_scene(scene).low, {-0.02, 0.1, -0.02}, 1e-9));
  EXPECT_TRUE(is_near(bounds_of_scene(scene).high, {0.01, 0.13, 0}, 1e-9));

  archive(R"(unit="inch")", fin_);
  EXPECT_TRUE(is_near(vector_in(bake("a.3mf --unit cm --model box")[0]["size"]), {0.254, 0.762, 0.508}, 1e-6));
}

TEST_F(Import3mf, RefusalsNameTheCause) {
  archive(R"(unit="ell")", fin_);
  EXPECT_THAT(refusal("a.3mf"), HasSubstr("unit 'ell'"));
  archive("", R"(<component objectid="1"/>)");
  EXPECT_THAT(refusal("a.3mf"), HasSubstr("nested deeper"));
  archive("", R"(<component objectid="7"/>)");
  EXPECT_THAT(refusal("a.3mf"), HasSubstr("object '7' is missing"));
  archive("", R"(<component objectid="1" p:path="/gone.model"/>)");
  EXPECT_THAT(refusal("a.3mf"), HasSubstr("part 'gone.model'"));
  const std::string whole = archive("", fin_ + std::string(9000, ' '));
  EXPECT_THAT(refusal("a.3mf --max-file-size 5000"), HasSubstr("unpacks to more"));
  for (std::size_t size = 0; size < whole.size(); ++size)
    ASSERT_THROW(import_scene("a.3mf", whole.substr(0, size), {}), Failure) << size;
}

}  // namespace
}  // namespace aerobake::detail
