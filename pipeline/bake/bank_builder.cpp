#include "aerobake/bank_builder.hpp"

#include <algorithm>
#include <set>

#include "bake/baked_asset.hpp"
#include "bank/bank_contents.hpp"
#include "bank/validate.hpp"
#include "base/failure.hpp"
#include "base/text.hpp"
#include "geometry/axes.hpp"
#include "geometry/holes.hpp"
#include "geometry/solids.hpp"

namespace aerobake {
namespace {

using detail::fail;
using detail::Mesh;

std::vector<glm::vec3> checked_points(const std::vector<Vec3>& points) {
  if (!detail::all_finite(points.data(), 3 * points.size()))
    fail("a vertex is not finite (NaN or infinity); remove it");
  std::vector<glm::vec3> result;
  result.reserve(points.size());
  for (const Vec3& point : points) result.emplace_back(detail::widen(point));
  return result;
}

Mesh mesh_of(const Geometry& geometry, bool piece = false) {
  const std::vector<std::uint32_t>& indices = geometry.indices;
  if (indices.size() % 3 != 0) fail("{} indices do not form whole triangles; give three for each", indices.size());
  std::vector<detail::Indices> triangles(indices.size() / 3);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] >= geometry.vertices.size())
      fail("index {} is out of range for {} vertices; correct it", indices[i], geometry.vertices.size());
    triangles[i / 3][i % 3] = indices[i];
  }
  Mesh mesh = detail::weld(checked_points(geometry.vertices), triangles);
  for (const std::vector<Vec3>& hull : geometry.hulls) {
    const std::vector<glm::vec3> points = checked_points(hull);
    const Mesh solid = detail::convex_hull({points.begin(), points.end()});
    if (solid.empty()) fail("a hull has no area; give it at least three points that are not on one line");
    mesh.append(solid);
  }
  mesh.drop_degenerate();
  detail::close_small_holes(mesh, piece);
  return mesh;
}

void check_name(const std::string& name) {
  if (name.empty() || detail::clean_name(name) != name)
    fail("a name is empty or not UTF-8; give each body a proper name");
}

void check_axes(const Axes& axes) {
  const int unsigned_axes[] = {std::abs(axes[0]), std::abs(axes[1]), std::abs(axes[2])};
  if (!std::is_permutation(y_up_axes.begin(), y_up_axes.end(), std::begin(unsigned_axes))) {
    fail("{{{}, {}, {}}} is not a set of axes; give 1, 2 and 3 once each, negative if flipped, like {{1, -3, 2}}",
         int{axes[0]}, int{axes[1]}, int{axes[2]});
  }
}

void check_law(Law law) {
  if (law != Law::Basic && law != Law::Calibrated) {
    fail(
        "its law needs more than geometry; choose Law::Basic or Law::Calibrated, or bake it with the command and "
        "pass the result to add_bank");
  }
}

std::vector<detail::BodyPlan> plan_fracture_set(const std::vector<FracturePiece>& pieces) {
  std::vector<detail::BodyPlan> bodies(pieces.size() + 1);
  std::set<std::string> names;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const FracturePiece& piece = pieces[i];
    detail::within("piece '" + piece.name + "'", [&] {
      check_name(piece.name);
      if (!names.insert(piece.name).second) fail("two pieces have this name; rename one");
      if (piece.parent < -1 || piece.parent >= static_cast<int>(i))
        fail("its parent is not an earlier piece; list parents first");
      bodies[i + 1].name = piece.name;
      bodies[i + 1].parent = piece.parent + 1;
      bodies[i + 1].mesh = mesh_of(piece.geometry, true);
    });
  }
  std::vector<Mesh> of_children(bodies.size());
  for (std::size_t i = bodies.size(); i-- > 0;) {
    if (bodies[i].mesh.empty()) bodies[i].mesh = std::move(of_children[i]);
    if (i > 0) of_children[static_cast<std::size_t>(bodies[i].parent)].append(bodies[i].mesh);
  }
  return bodies;
}

}  // namespace

struct BankBuilder::State {
  detail::BankMerger merger;
  detail::Settings settings;
  bool axes_given = false;  ///< Otherwise a builder that only gathers banks takes theirs.

  void add(const std::string& name, detail::AssetPlan plan, const BakeOptions& options) {
    check_name(name);
    detail::within("body '" + name + "'", [&] { check_law(options.law); });
    detail::check_options(options);
    for (detail::BodyPlan& body : plan.bodies) {
      body.options = options;
      detail::change_axes(body, settings.axes);
    }
    merger.add(detail::read_bank(detail::bake_asset(name, std::move(plan), settings).bank), "'" + name + "'");
  }
};

BankBuilder::BankBuilder() : state_(std::make_unique<State>()) {}
BankBuilder::BankBuilder(const BankOptions& options) : BankBuilder() {
  const auto& [axes, budget] = options;
  check_axes(axes);
  state_->settings.axes = axes;
  state_->settings.budget = budget;
  state_->axes_given = true;
}
BankBuilder::BankBuilder(BankBuilder&&) noexcept = default;
BankBuilder& BankBuilder::operator=(BankBuilder&&) noexcept = default;
BankBuilder::~BankBuilder() = default;

void BankBuilder::add_body(const std::string& name, const Geometry& geometry, const BakeOptions& options) {
  detail::AssetPlan plan;
  plan.bodies.emplace_back().mesh = detail::within("body '" + name + "'", [&] { return mesh_of(geometry); });
  state_->add(name, std::move(plan), options);
}

void BankBuilder::add_fracture_set(const std::string& name, const std::vector<FracturePiece>& pieces,
                                   const BakeOptions& options) {
  detail::AssetPlan plan;
  plan.fracture_set = true;
  plan.bodies = detail::within("fracture set '" + name + "'", [&] { return plan_fracture_set(pieces); });
  state_->add(name, std::move(plan), options);
}

void BankBuilder::add_bank(const void* bytes, std::size_t size) {
  detail::BankContents contents = detail::read_bank({static_cast<const char*>(bytes), size});
  if (state_->axes_given && !contents.empty() && contents.axes != state_->settings.axes) {
    fail("the added bank has the axes {}, but the builder has {}; bake it again with the builder's axes",
         detail::axes_text(contents.axes), detail::axes_text(state_->settings.axes));
  }
  state_->merger.add(std::move(contents), "the added bank");
}

std::vector<std::uint8_t> BankBuilder::bytes() const {
  const detail::BankContents contents = state_->merger.contents();
  const std::string bank =
      contents.empty() ? detail::write_bank({state_->settings.axes, {}}) : detail::write_bank(contents);
  return {bank.begin(), bank.end()};
}

}  // namespace aerobake
