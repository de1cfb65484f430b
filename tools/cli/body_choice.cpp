#include "cli/body_choice.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "bodies/plan.hpp"
#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "flight/convex.hpp"
#include "geometry/axes.hpp"
#include "import/workers.hpp"

namespace aerobake::detail {
namespace {

/// The mesh that a bake with the default settings would take, or that of one of its pieces or nodes.
CustomBody convex_body_in(const std::string& path, const OptionalText& name) {
  Settings settings;
  Scene scene = ImportWorkers(worker_command()).import(path, settings.limits);
  AssetPlan plan = plan_bodies(scene, settings);
  if (name && plan.bodies.size() == 1) {
    settings.split = Split::Nodes;
    plan = plan_bodies(std::move(scene), settings);
  }
  for (const std::string& warning : plan.warnings) print_warning(fmt::format("{}: {}", path, warning));
  std::vector<std::string_view> names;
  for (const BodyPlan& body : plan.bodies) {
    if (!name || body.name == *name || name->ends_with("/" + body.name)) {
      if (name || plan.split == "none" || plan.bodies.size() == 1) return convex_body(body.mesh);
    }
    if (!body.name.empty()) names.emplace_back(body.name);
  }
  if (names.empty()) fail<Fault::Usage>("it has no named parts; leave out --body");
  if (name) fail("no part is named '{}'; did you mean '{}'?", *name, nearest(*name, names));
  fail<Fault::Usage>("it has {} pieces; choose one with --body, such as --body '{}'", names.size(), names[0]);
}

}  // namespace

void BodyChoice::add_to(std::vector<Option>& options) {
  options.insert(options.begin(),
                 {{"bank", &path_, "BANK", "A baked .aero file; with --convex, a mesh", true},
                  body_option(name_),
                  {"--convex", &convex_, "", "Use the body that the runtime makes from this convex mesh, with no bake"},
                  {"--stretch", &stretch_, "X,Y,Z", "A scale along each of the body's axes; a negative one mirrors"}});
}

Body BodyChoice::open() {
  const dvec3 stretch = vector_or("--stretch", stretch_, dvec3(1));
  if (stretch.x == 0 || stretch.y == 0 || stretch.z == 0)
    fail<Fault::Usage>("--stretch: a factor of 0 leaves no body; give 1 for an axis that keeps its length");
  const Body body = open_unstretched();
  mass_ = double{bank().mass(body.index())} * std::abs(stretch.x * stretch.y * stretch.z);
  if (!stretch_) return body;
  const Status status = stretched_.make_stretched(body, narrow(stretch));
  if (status == Status::InvalidArgument)
    fail<Fault::Usage>("--stretch: {} makes the body too large or too small; give factors nearer to 1", *stretch_);
  if (status != Status::Ok) fail("{}", describe(status));
  return stretched_.body();
}

Body BodyChoice::open_unstretched() {
  if (!convex_) {
    mapped_ = open_bank(*path_);
    return choose_body(mapped_.bank(), *path_, name_);
  }
  if (path_->ends_with(".aero"))
    fail<Fault::Usage>("{}: --convex takes a mesh, not a bank; name the mesh, or leave out --convex", *path_);
  made_ = within(*path_, [&] { return convex_body_in(*path_, name_); });
  return made_.body();
}

}  // namespace aerobake::detail
