#include "bake/twins.hpp"

#include <algorithm>
#include <map>

namespace aerobake::detail {

std::vector<std::size_t> find_twins(const std::vector<BodyPlan>& bodies, const std::vector<Bounds>& bounds) {
  // Copies differ by the rounding of their coordinates, so they are found by a range of sizes, not by a hash.
  std::multimap<std::pair<std::size_t, double>, std::size_t> firsts;
  std::vector<std::size_t> twins;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const BodyPlan& body = bodies[i];
    const dvec3 size = bounds[i].size();
    const double tolerance = 1e-4 * largest(size);
    const auto is_twin = [&](const auto& entry) {
      const BodyPlan& other = bodies[entry.second];
      const dvec3 shift = bounds[i].center() - bounds[entry.second].center();
      // A thin plate's thickness matters, however small beside its width.
      const dvec3 slack = glm::min(dvec3(tolerance), size * 0.01 + 1e-3 * tolerance);
      const auto near = [&](const dvec3& a, const dvec3& b) { return largest(glm::abs(a - b - shift) - slack) <= 0; };
      return std::equal(body.mesh.vertices.begin(), body.mesh.vertices.end(), other.mesh.vertices.begin(),
                        other.mesh.vertices.end(), near) &&
             body.mesh.triangles == other.mesh.triangles && body.weights == other.weights &&
             std::ranges::equal(body.mesh.finishes, other.mesh.finishes, {}, &Finish::coverage, &Finish::coverage) &&
             body.options == other.options;
    };
    const std::size_t count = body.mesh.triangles.size();
    const double key = glm::dot(size, dvec3(1, 0.77, 0.59));
    const auto end = firsts.upper_bound({count, key + 5 * tolerance});
    const auto found = std::find_if(firsts.lower_bound({count, key - 5 * tolerance}), end, is_twin);
    twins.push_back(found == end ? i : found->second);
    if (found == end) firsts.emplace(std::pair(count, key), i);
  }
  return twins;
}

}  // namespace aerobake::detail
