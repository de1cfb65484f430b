#include <tbb/parallel_for.h>

#include <algorithm>

#include "accuracy/derived.hpp"
#include "accuracy/studies.hpp"
#include "bake/baked_asset.hpp"
#include "bank/held_bank.hpp"
#include "base/failure.hpp"
#include "geometry/axes.hpp"
#include "import/import.hpp"

namespace aerobake::detail {
namespace {

std::vector<Corners> wetted_sides(const BodyPlan& body) {
  const Surface surface = find_surface(body.mesh, body.options.crack);
  std::vector<Corners> sides;
  for (const Patch& patch : surface.patches) {
    const auto& [a, b, c] = patch.corners;
    sides.insert(sides.end(), patch.two_sided ? 2 : 1, {surface.to_body(a), surface.to_body(b), surface.to_body(c)});
  }
  return sides;
}

/// A line for each file, with the error in force of each case that `cases` gives as parts.
void study_derived(const std::vector<std::string>& files,
                   const std::function<std::vector<std::vector<Part>>(const Body&)>& cases) {
  std::vector<double> forces;
  std::vector<RatioErrors> wrenches;
  for (const std::string& file : files) {
    const Mesh mesh = within(file, [&] { return plan_bodies(import_scene(file, {}), {}); }).bodies[0].mesh;
    const HeldBank source(bake_mesh(mesh, {}));
    fmt::print("{:<50}", file);
    for (const std::vector<Part>& parts : cases(source.bank().body(0))) {
      CustomBody derived;
      const Status status = parts.size() == 1 ? derived.make_stretched(parts[0].body, parts[0].stretch)
                                              : derived.make_compound(parts.data(), parts.size());
      if (status != Status::Ok) fail("{}: {}", file, describe(status));
      const HeldBank truth(bake_mesh(mesh_of_parts(mesh, parts), {}));
      fmt::print("{:5.0f}", 100 * forces.emplace_back(force_error(derived.body(), truth.bank().body(0))));
      wrenches.push_back(errors_against(derived.body(), truth.bank().body(0)));
    }
    fmt::print("\n");
  }
  std::sort(forces.begin(), forces.end());
  fmt::print("force: median {:.1f}, nine in ten {:.1f}, worst {:.1f}\n", 100 * forces[forces.size() / 2],
             100 * forces[forces.size() * 9 / 10], 100 * forces.back());
  print_errors("force and torque", wrenches);
}

}  // namespace

void study_stretch(const std::vector<std::string>& files) {
  study_derived(files, [](const Body& body) {
    std::vector<std::vector<Part>> cases;
    for (const Vec3& stretch : studied_stretches) cases.push_back({{body, {}, {}, stretch}});
    return cases;
  });
}

void study_compounds(const std::vector<std::string>& files) {
  study_derived(files, [](const Body& body) {
    std::vector<std::vector<Part>> cases;
    for (const Arrangement& arrangement : studied_arrangements()) cases.push_back(arranged_parts(body, arrangement));
    return cases;
  });
}

void print_errors(const std::string& label, std::vector<RatioErrors> errors) {
  std::string median;
  std::string worst;
  for (std::size_t i = 0; i < RatioErrors().size() && !errors.empty(); ++i) {
    std::sort(errors.begin(), errors.end(), [&](const RatioErrors& a, const RatioErrors& b) { return a[i] < b[i]; });
    median += fmt::format("{:7.2f}", 100 * errors[errors.size() / 2][i]);
    worst += fmt::format("{:7.2f}", 100 * errors.back()[i]);
  }
  fmt::print("{:<34}{:>6}  median{}  worst{}\n", label, errors.size(), median, worst);
}

void study_models(const std::vector<std::string>& files) {
  const std::pair<const char*, SettingValues> variants[] = {
      {"table, 3 cells", {{"model", "table"}}},
      {"table, 3 cells, manhattan", {{"model", "table"}, {"blend", "manhattan"}}},
      {"box", {{"model", "box"}}}};
  std::vector<BodyPlan> bodies;
  for (const std::string& file : files) {
    for (BodyPlan& body : within(file, [&] { return plan_bodies(import_scene(file, {}), {}); }).bodies)
      bodies.push_back(std::move(body));
  }

  std::vector<std::array<RatioErrors, std::size(variants)>> errors(bodies.size());
  tbb::parallel_for(std::size_t{0}, bodies.size(), [&](std::size_t i) {
    const dvec3 origin = bodies[i].mesh.bounds().center();
    const ReferenceIntegral reference(wetted_sides(bodies[i]), origin, 32);
    // Every variant is tried on the same motions, in the same order.
    std::vector<Six> known;
    std::size_t asked = 0;
    const auto truth = [&](const Six& motion) {
      return asked++ < known.size() ? known[asked - 1] : known.emplace_back(reference.wrench(motion));
    };
    for (std::size_t v = 0; v < std::size(variants); ++v) {
      Settings settings;
      settings.apply({{"law", "basic"}, {"cells", "3"}});
      settings.apply(variants[v].second);
      const HeldBank held(bake_mesh(bodies[i].mesh, settings.body));
      errors[i][v] = errors_between([&](const Six& motion) { return wrench_of(held.bank().body(0), motion, origin); },
                                    truth, reference.length());
      asked = 0;
    }
  });

  for (const bool pieces : {false, true}) {
    for (std::size_t v = 0; v < std::size(variants); ++v) {
      std::vector<RatioErrors> chosen;
      for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (bodies[i].name.empty() != pieces) chosen.push_back(errors[i][v]);
      }
      print_errors(fmt::format("{}: {}", pieces ? "pieces" : "wholes", variants[v].first), chosen);
    }
  }
}

}  // namespace aerobake::detail
