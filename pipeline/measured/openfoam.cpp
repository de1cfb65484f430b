#include "measured/openfoam.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <numeric>
#include <set>

#include "base/digest.hpp"
#include "base/failure.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "geometry/cube_map.hpp"
#include "measured/openfoam_case.hpp"
#include "system/process.hpp"

namespace aerobake::detail {
namespace {

bool is_done(const fs::path& folder) { return is_present(folder / "done"); }

void write_case(const fs::path& folder, const CaseFiles& files) {
  for (const auto& [name, text] : files) {
    if (try_read_file(folder / name) != text) replace_file(folder / name, text);
  }
}

/// What OpenFOAM says when it refuses a case or its own installation, rather than diverging. Empty if it says nothing.
std::string complaint_in(std::string_view log) {
  const std::size_t fatal = log.find("FOAM FATAL");
  if (fatal == std::string_view::npos) return {};
  std::string_view rest = log.substr(fatal);
  take_line(rest);
  rest = trim(rest);
  return std::string(trim(take_line(rest)).substr(0, 200));
}

void run_case(const fs::path& folder, std::string mode) {
  // Another baker may be at the same case. The script does nothing once it is done.
  const std::optional<int> status = run_shell_script(folder / "Allrun", std::move(mode));
  if (!status) fail<Fault::Io>("cannot start /bin/sh for OpenFOAM; lower --jobs");
  if (*status == 127) {
    fail(
        "OpenFOAM was not found (simpleFoam, blockMesh and snappyHexMesh); put it on the PATH or set WM_PROJECT_DIR, "
        "or use --law calibrated");
  }
  if (is_done(folder)) return;
  const std::string log = display_path(folder / "log");
  const std::string text = try_read_file(folder / "log").value_or("");
  const std::string complaint = complaint_in(text);
  if (complaint.empty())
    fail("OpenFOAM failed or diverged; see {}, and try another --openfoam-level or a simpler mesh", log);
  if (text.find("mandatory etc") != std::string::npos)
    fail("OpenFOAM cannot find its own files (see {}); set WM_PROJECT_DIR to the folder that holds its etc/controlDict",
         log);
  fail("OpenFOAM stopped with '{}'; see {}, and check that it is a version that docs/how-to/tune.md names", complaint,
       log);
}

/// The vectors that follow the time on each line.
std::vector<std::vector<dvec3>> vectors_by_step(std::string_view text) {
  std::vector<std::vector<dvec3>> steps;
  for (const std::string_view line : split(text, "\r\n")) {
    const std::vector<std::string_view> words = split(line, " \t()");
    if (words.size() < 4 || words[0].starts_with('#')) continue;
    const auto at = [&](std::size_t i) { return parse_number(words[i]).value_or(std::nan("")); };
    std::vector<dvec3>& vectors = steps.emplace_back();
    for (std::size_t i = 1; i + 2 < words.size(); i += 3) vectors.emplace_back(at(i), at(i + 1), at(i + 2));
  }
  return steps;
}

/// The means of the third and fourth quarters of a run's history.
std::array<dvec3, 2> late_means(const std::vector<dvec3>& history) {
  const std::size_t quarter = history.size() / 4;
  if (quarter == 0) fail("OpenFOAM left no forces; delete this case to run it again");
  std::array<dvec3, 2> means = {};
  for (std::size_t i = 0; i < 2 * quarter; ++i)
    means[i / quarter] += history[history.size() - 2 * quarter + i] / static_cast<double>(quarter);
  return means;
}

Six settled_mean(const std::vector<dvec3>& force_steps, const std::vector<dvec3>& moment_steps, const dvec3& direction,
                 double area) {
  const auto forces = late_means(force_steps);
  const auto moments = late_means(moment_steps);
  const Six mean = {(forces[0] + forces[1]) / 2.0, (moments[0] + moments[1]) / 2.0};
  // No body takes more than a few times the dynamic pressure, or is driven on by the air.
  const bool plausible = std::sqrt(dot(mean, mean)) < 2 * area && glm::dot(mean.linear, direction) < 0;
  if (!plausible || !(glm::distance(forces[0], forces[1]) < 0.5 * glm::length(mean.linear) + 0.01 * area)) {
    fail("OpenFOAM diverged or did not settle; raise --openfoam-iterations or --openfoam-level");
  }
  return mean;
}

/// In the surface's coordinates, in which it has this `area`.
Six read_result(const fs::path& folder, const dvec3& direction, double area) {
  const auto history = [&](const char* name) {
    return try_read_file(folder / "postProcessing/forces/0" / name).value_or("");
  };
  return within(display_path(folder), [&] {
    const std::string forces = history("force.dat");
    return forces.empty() ? settled_wrench(history("forces.dat"), direction, area)
                          : settled_wrench(forces, history("moment.dat"), direction, area);
  });
}

}  // namespace

Six settled_wrench(std::string_view force_history, std::string_view moment_history, const dvec3& direction,
                   double area) {
  const auto totals = [](std::string_view text) {
    std::vector<dvec3> steps;
    for (const std::vector<dvec3>& vectors : vectors_by_step(text)) steps.push_back(vectors[0]);
    return steps;
  };
  return settled_mean(totals(force_history), totals(moment_history), direction, area);
}

Six settled_wrench(std::string_view history, const dvec3& direction, double area) {
  std::vector<dvec3> forces;
  std::vector<dvec3> moments;
  for (const std::vector<dvec3>& vectors : vectors_by_step(history)) {
    // Pressure and viscous parts, and in some versions a porous one: first of the force, then of the moment.
    if (vectors.size() != 4 && vectors.size() != 6)
      fail("a line of forces.dat has {} vectors, and not 4 or 6; delete this case to run it again", vectors.size());
    const auto middle = vectors.begin() + std::ssize(vectors) / 2;
    forces.push_back(std::accumulate(vectors.begin(), middle, dvec3(0)));
    moments.push_back(std::accumulate(middle, vectors.end(), dvec3(0)));
  }
  return settled_mean(forces, moments, direction, area);
}

std::vector<MeasuredWrench> measure_with_openfoam(const Subject& subject, const BodyOptions& options) {
  if (!runs_shell_scripts())
    fail("OpenFOAM does not run on Windows; bake this asset on Linux, or use --law calibrated");
  const CaseFolder& cases = *options.cases;
  const CaseFiles shared = shared_case_files(subject.surface.mesh, options);
  std::string content;
  for (const CaseFiles& files : {shared, flow_case_files({1, 0, 0})}) {
    for (const auto& [name, text] : files) content += text;
  }
  const fs::path folder = cases.path / digest_of(content).hex().substr(0, 16);

  const std::vector<dvec3> all = cube_corners(options.cells > 0 ? options.cells : 2, false);
  const std::set<dvec3, CornerOrder> corners(all.begin(), all.end());
  const auto case_of = [&](const dvec3& c) { return folder / fmt::format("x{:+.3f}y{:+.3f}z{:+.3f}", c.x, c.y, c.z); };
  std::vector<fs::path> pending;
  for (const dvec3& corner : corners) {
    if (is_done(case_of(corner))) continue;
    write_case(pending.emplace_back(case_of(corner)), shared);
    write_case(pending.back(), flow_case_files(glm::normalize(corner)));
  }
  if (!pending.empty()) {
    write_case(folder / "mesh", shared);
    if (!cases.run)
      throw Failure(Fault::None, fmt::format("{} cases wait in {}; run the Allrun of each, and bake again",
                                             pending.size(), display_path(folder)));
    cases.on_progress("OpenFOAM: meshing in " + display_path(folder));
    run_case(folder / "mesh", "mesh");
  }
  std::atomic<std::size_t> finished = corners.size() - pending.size();
  tbb::parallel_for(
      std::size_t{0}, pending.size(),
      [&](std::size_t i) {
        run_case(pending[i], "solve");
        cases.on_progress(
            fmt::format("OpenFOAM: {} of {} directions done in {}", ++finished, corners.size(), display_path(folder)));
      },
      tbb::simple_partitioner());

  const double scale = subject.surface.scale;
  const dvec3 to_zero = subject.surface.center - subject.measures.bounds.center();
  std::vector<MeasuredWrench> result;
  for (const dvec3& corner : corners) {
    const Six wrench =
        read_result(case_of(corner), glm::normalize(corner), subject.measures.area / (scale * scale)) * (scale * scale);
    result.push_back(
        {glm::normalize(corner), {wrench.linear, wrench.angular * scale + glm::cross(to_zero, wrench.linear)}});
  }
  return result;
}

}  // namespace aerobake::detail
