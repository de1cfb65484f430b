// Notices a member of a family that the schema, the manual or the frozen banks forgot.
#include <set>

#include "bank/access.hpp"
#include "bank/schema.hpp"
#include "base/text.hpp"
#include "support/workspace.hpp"
#include "wind/model.hpp"

namespace aerobake_schema {
struct TunnelData {};  // A tunnel has no struct of its own.
}  // namespace aerobake_schema

namespace aerobake::detail {
namespace {

template <class Enum>
std::vector<std::string> member_names() {
  std::vector<std::string> names;
  for (int i = 0; name_of(static_cast<Enum>(i)) != nullptr; ++i) names.emplace_back(name_of(static_cast<Enum>(i)));
  return names;
}

std::vector<std::string> schema_names(const char* const* names) {
  std::vector<std::string> words;
  for (; *names != nullptr; ++names) words.push_back(lower_case(*names));
  return words;
}

std::string project_text(const char* path) { return read_file(fs::path(AEROBAKE_SOURCE_DIR) / path); }

TEST(Families, HaveTheSchemasMembersInItsOrder) {
  EXPECT_EQ(member_names<Law>(), schema_names(aerobake_schema::EnumNamesLaw()));
  EXPECT_EQ(member_names<Medium>(), schema_names(aerobake_schema::EnumNamesMedium()));
  EXPECT_EQ(member_names<PrimitiveKind>(), schema_names(aerobake_schema::EnumNamesPrimitiveKind()));
  EXPECT_EQ(member_names<WindKind>(), schema_names(aerobake_schema::EnumNamesWindKind()));
  for (int kind = 0; kind < 256; ++kind)
    EXPECT_EQ(traits_of(static_cast<ShapeKind>(kind)).exists,
              kind <= static_cast<int>(aerobake_schema::ShapeKind::MAX));
}

TEST(Families, EachWindKindsRecordHasTheSchemasSize) {
#define AEROBAKE_KIND(Kind, word)                                                                   \
  EXPECT_EQ(word##_format.data_bytes,                                                               \
            std::is_empty_v<aerobake_schema::Kind##Data> ? 0 : sizeof(aerobake_schema::Kind##Data)) \
      << #word;
  AEROBAKE_WIND_KINDS(AEROBAKE_KIND)
#undef AEROBAKE_KIND
  EXPECT_EQ(tornado_format.item_bytes, sizeof(aerobake_schema::Knot));
}

TEST(Families, EachKindIsInTheManual) {
  for (const std::string& kind : member_names<WindKind>())
    EXPECT_THAT(project_text("docs/reference/wind.md"), HasSubstr("[[" + kind + "]]"));
  for (const std::string& kind : member_names<PrimitiveKind>())
    EXPECT_THAT(project_text("docs/reference/primitives.md"), HasSubstr("`" + kind + "`"));
}

TEST(Families, TheAssortedBodiesHaveEveryKindOfShape) {
  std::set<ShapeKind> kinds;
  std::set<Encoding> encodings;
  for (const Body& body : assorted_bodies()) {
    kinds.insert(Access::shape(body)->kind);
    encodings.insert(Access::shape(body)->encoding);
  }
  EXPECT_EQ(encodings.size(), static_cast<std::size_t>(aerobake_schema::Encoding::MAX) + 1);
  EXPECT_EQ(kinds.size(), static_cast<std::size_t>(aerobake_schema::ShapeKind::MAX) + 1);
}

}  // namespace
}  // namespace aerobake::detail
