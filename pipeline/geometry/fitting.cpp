#include "geometry/fitting.hpp"

#include <tbb/parallel_for.h>

#include <map>
#include <set>

#include "geometry/chords.hpp"
#include "geometry/disjoint_sets.hpp"
#include "geometry/faces.hpp"
#include "geometry/neighbours.hpp"

namespace aerobake::detail {
namespace {

constexpr std::size_t most_probed_faces = 48;
constexpr int probes_on_face = 8;
constexpr int probes_that_cover = 6;
/// Fracture tools leave a margin between pieces. This is the widest, as a share of a piece's depth behind the face.
constexpr double widest_margin = 0.04;
/// In a curved shell a line soon leaves the wall, so the margin may also be this share of a piece's width.
constexpr double shell_margin = 0.02;
/// Shares of a part's inner points.
constexpr double held_share = 0.85;
constexpr double overlap_share = 0.2;
/// Of a holder's volume.
constexpr double filled_share = 0.6;

struct PartSurvey {
  int probes = 0;
  int inner_points = 0;
  double touched_area = 0;
  double flush_area = 0;
  std::map<std::size_t, int> points_within;                 ///< For each other part.
  std::set<std::pair<std::size_t, std::uint32_t>> against;  ///< The parts and faces that its covered faces meet.
  std::set<std::uint32_t> covered;
  std::set<std::uint32_t> probed;
};

/// Lines through a part's faces, and through its neighbours, tell all.
class Fitting {
 public:
  explicit Fitting(std::span<const Mesh* const> parts)
      : meshes_(parts), faces_(parts.size()), lines_(parts.size()), widths_(parts.size()), surveys_(parts.size()) {
    std::vector<Bounds> reaches(parts.size());
    tbb::parallel_for(std::size_t{0}, parts.size(), [&](std::size_t i) {
      faces_[i] = find_faces(*parts[i]);
      lines_[i] = std::make_unique<const ChordFinder>(*parts[i]);
      widths_[i] = std::sqrt(parts[i]->area() / 2);
      const Bounds& bounds = lines_[i]->bounds();
      const dvec3 margin(widest_margin * glm::length(bounds.size()));
      reaches[i] = {bounds.low - margin, bounds.high + margin};
    });
    neighbours_ = find_neighbours(reaches);
  }

  std::vector<FittedPart> run() {
    tbb::parallel_for(std::size_t{0}, faces_.size(), [&](std::size_t part) { survey(part); });
    std::vector<FittedPart> parts(faces_.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      parts[i].solid = 4 * surveys_[i].inner_points > 3 * surveys_[i].probes;
      parts[i].touched_area = surveys_[i].touched_area;
      parts[i].flush_area = surveys_[i].flush_area;
      parts[i].volume = parts[i].solid ? faces_[i].volume : 0;
    }
    find_groups(parts);
    find_holders(parts);
    find_overlaps(parts);
    return parts;
  }

 private:
  void survey(std::size_t part) {
    const std::vector<Faces::Face>& faces = faces_[part].faces;
    std::vector<std::uint32_t> order(faces.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t face) { return faces[face].area; });
    // The largest faces, and a spread of the rest.
    const std::size_t stride = order.size() / (most_probed_faces / 2) + 1;
    for (std::size_t i = 0; i < order.size(); i += i < most_probed_faces / 2 ? 1 : stride) survey_face(part, order[i]);
  }

  void survey_face(std::size_t part, std::uint32_t index) {
    const Faces::Face& face = faces_[part].faces[index];
    std::set<std::pair<std::size_t, std::uint32_t>> against;
    int touching = 0;
    int probe = 0;
    double area = 0;
    for (const std::uint32_t triangle : face.triangles) {
      const Corners t = meshes_[part]->corners(triangle);
      area += area_of(t) / face.area;
      for (; probe < probes_on_face && (probe + 0.5) / probes_on_face < area; ++probe) {
        // Irrational steps keep off the diagonals of modelled quads.
        const double a = std::sqrt(0.05 + 0.9 * std::fmod(0.37 + 0.618034 * probe, 1));
        const double b = 0.05 + 0.9 * std::fmod(0.21 + 0.414214 * probe, 1);
        const dvec3 point = t[0] + (t[1] - t[0]) * a + (t[2] - t[1]) * (a * b);
        const dvec3 normal = glm::normalize(area_vector(t));
        if (!std::isfinite(normal.x)) continue;
        touching += probe_line(part, triangle, point, normal, b, against);
      }
    }
    PartSurvey& survey = surveys_[part];
    survey.probed.insert(index);
    if (touching > 0) survey.touched_area += face.area;
    if (touching == probes_on_face) survey.flush_area += face.area;
    if (touching < probes_that_cover) return;
    survey.covered.insert(index);
    survey.against.merge(against);
  }

  /// Notes what holds the point at `depth` along the part's own chord. Returns 1 if another part lies against the face.
  int probe_line(std::size_t part, std::uint32_t triangle, const dvec3& point, const dvec3& normal, double depth,
                 std::set<std::pair<std::size_t, std::uint32_t>>& against) {
    PartSurvey& survey = surveys_[part];
    ++survey.probes;
    std::vector<Chord> chords;
    lines_[part]->find(point, normal, 0, 0, chords);
    const auto found =
        std::ranges::find_if(chords, [&](const Chord& c) { return c.first == triangle || c.last == triangle; });
    if (found == chords.end() || !(found->to > found->from)) return 0;
    const Chord own = *found;
    ++survey.inner_points;
    const double length = own.to - own.from;
    const double inner = own.from + length * (0.1 + 0.8 * depth);
    const bool ahead = own.last == triangle;

    int touches = 0;
    for (const std::uint32_t neighbour : neighbours_[part]) {
      const double size = glm::length(lines_[neighbour]->bounds().size());
      const double reach = widest_margin * std::max(length, size);
      lines_[neighbour]->find(point, normal, own.from - reach, own.to + reach, chords);
      for (const Chord& other : chords) {
        if (other.from < inner && inner < other.to) ++survey.points_within[neighbour];
        const double gap = ahead ? other.from - own.to : own.from - other.to;
        const double other_length = other.to - other.from;
        const double margin = std::max(widest_margin * std::max(length, other_length),
                                       shell_margin * std::min(widths_[part], widths_[neighbour]));
        if (gap > margin || -gap > widest_margin * std::min(length, other_length) + 1e-5 * size) continue;
        touches = 1;
        against.emplace(neighbour, faces_[neighbour].face_of[ahead ? other.first : other.last]);
      }
    }
    return touches;
  }

  void find_groups(std::vector<FittedPart>& parts) const {
    DisjointSets groups(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      for (const auto& [other, face] : surveys_[i].against) {
        // A face that was not probed is one of many small ones, as on a rough break.
        const bool covered = surveys_[other].covered.contains(face) || !surveys_[other].probed.contains(face);
        if (!covered || !parts[i].solid || !parts[other].solid) continue;
        groups.join(static_cast<std::uint32_t>(i), static_cast<std::uint32_t>(other));
        parts[i].jointed = parts[other].jointed = true;
      }
    }
    for (std::uint32_t i = 0; i < parts.size(); ++i) parts[i].group = groups.find(i);
  }

  void find_holders(std::vector<FittedPart>& parts) const {
    std::vector<double> filled(parts.size());
    std::vector<int> held(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      FittedPart& part = parts[i];
      for (const auto& [other, points] : surveys_[i].points_within) {
        if (!part.solid || points < held_share * surveys_[i].inner_points || parts[other].volume < 1.001 * part.volume)
          continue;
        if (!part.holder || parts[other].volume < parts[*part.holder].volume) part.holder = other;
      }
      if (!part.holder) continue;
      filled[*part.holder] += part.volume;
      ++held[*part.holder];
    }
    for (FittedPart& part : parts) {
      if (part.holder && (held[*part.holder] < 2 || filled[*part.holder] < filled_share * parts[*part.holder].volume))
        part.holder.reset();
    }
  }

  void find_overlaps(std::vector<FittedPart>& parts) const {
    const auto holds = [&](std::size_t outer, std::size_t inner) {
      std::optional<std::size_t> at = inner;
      while (at && at != outer) at = parts[*at].holder;
      return at.has_value();
    };
    for (std::size_t i = 0; i < parts.size(); ++i) {
      int shared = 0;
      for (const auto& [other, points] : surveys_[i].points_within) {
        if (parts[other].solid && !holds(other, i) && !holds(i, other)) shared += points;
      }
      parts[i].overlaps = shared > overlap_share * surveys_[i].inner_points;
    }
  }

  std::span<const Mesh* const> meshes_;
  std::vector<Faces> faces_;
  std::vector<std::unique_ptr<const ChordFinder>> lines_;
  std::vector<double> widths_;
  std::vector<std::vector<std::uint32_t>> neighbours_;
  std::vector<PartSurvey> surveys_;
};

}  // namespace

std::vector<FittedPart> find_fitting(std::span<const Mesh* const> parts) { return Fitting(parts).run(); }

}  // namespace aerobake::detail
