#include "bake/weight.hpp"

#include "base/failure.hpp"
#include "geometry/axes.hpp"
#include "geometry/solids.hpp"
#include "geometry/topology.hpp"

namespace aerobake::detail {
namespace {

/// A flat scrap among solid pieces gets at most this share of their material.
constexpr double scrap_share = 1e-4;
/// An open piece is a scrap if its hull is thinner than this share of its width, or holds less than this share of a
/// solid piece.
constexpr double scrap_thickness = 0.02;
constexpr double scrap_size = 0.01;
/// Masses and volumes that differ by less than this factor agree.
constexpr double agreement = 1.02;

class Scales {
 public:
  Scales(std::span<BodyEntry> entries, std::span<const BodyPlan> plans, std::span<const Bulk> bulks, bool shared,
         std::vector<std::string>& warnings)
      : entries_(entries), plans_(plans), bulks_(bulks), warnings_(warnings), parts_(plans.size()) {
    for (std::size_t i = 0; i < plans.size(); ++i) {
      if (shared && plans[i].parent != no_node) parts_[static_cast<std::size_t>(plans[i].parent)].children.push_back(i);
      parts_[i].is_top = !shared || plans[i].parent == no_node;
    }
  }

  void run() {
    const bool weighed = std::ranges::any_of(plans_, [](const BodyPlan& plan) {
      return plan.options.mass > 0 || plan.options.density > 0 || plan.options.thickness > 0;
    });
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      const double thickness = plans_[i].options.thickness;
      parts_[i].open = thickness == 0 && is_open(bulks_[i]);
      if (!weighed) continue;
      const Moments material = material_of(bulks_[i], plans_[i].mesh, thickness);
      parts_[i].volume = material.mass;
      if (material.mass > 0 && (thickness > 0 || material.mass != bulks_[i].solid.mass))
        set_moments(entries_[i].record, material);
    }
    mend_open_pieces();
    for (std::size_t i = 0; i < parts_.size() && weighed; ++i) {
      if (!parts_[i].is_top) continue;
      weigh_part(i, i);
      add_up(i);
      if (plans_[i].is_source && plans_[i].options.mass == 0) entries_[i].mass = entries_[0].mass;
    }
    check();
  }

 private:
  struct Part {
    std::vector<std::size_t> children;
    bool is_top = false;
    bool open = false;  ///< Its volume does not tell how much material it has.
    double volume = 0;  ///< Of its material.
    double mass = 0;
  };

  /// The mass that is settled below a body, and the leaves that still wait for a share of one, each with its claim.
  struct Load {
    double settled = 0;
    std::vector<std::pair<std::size_t, double>> waiting;
  };

  /// Among solid pieces, an open one is a fault of the fracture tool. It is weighed as its hull.
  void mend_open_pieces() {
    std::vector<std::size_t> open;
    std::size_t solids = 0;
    double solid_volume = 0;
    double enclosed = 0;
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      if (!plans_[i].broken_off || !parts_[i].children.empty()) continue;
      if (parts_[i].open) open.push_back(i);
      solids += parts_[i].open ? 0 : 1;
      solid_volume += parts_[i].volume;
      enclosed += bulks_[i].solid.mass;
    }
    if (solids == 0 || solids < open.size()) return;
    most_sheet_volume_ = scrap_share * solid_volume;
    for (const std::size_t i : open) {
      const double area = bulks_[i].sheets.mass + bulks_[i].skin.mass;
      const double hull = hull_volume(plans_[i].mesh.vertices);
      parts_[i].open = false;
      parts_[i].volume = std::max(hull, sheet_volume(i, i));
      const bool scrap =
          hull < scrap_thickness * area * std::sqrt(area) || hull < scrap_size * enclosed / static_cast<double>(solids);
      if (scrap || is_watertight(plans_[i].mesh)) continue;
      warnings_.push_back(
          fmt::format("the piece '{}' has lost much of its surface, so it has no volume and flies as a sheet; close "
                      "it, or fracture the object again",
                      entries_[i].name));
    }
  }

  /// Without a thickness, sheets count as they do in the inertia of `whole`.
  double sheet_volume(std::size_t body, std::size_t whole) const {
    if (plans_[body].options.thickness > 0) return 0;
    return std::min(bulks_[body].sheets.mass * sheet_thickness * largest(widen(entries_[whole].record.size)),
                    most_sheet_volume_);
  }

  Load weigh_part(std::size_t body, std::size_t whole) {
    Part& part = parts_[body];
    const BodyOptions& options = plans_[body].options;
    if (part.children.empty()) {
      if (options.mass == 0 && options.density == 0) return {0, {{body, part.volume + sheet_volume(body, whole)}}};
      return {part.mass = options.mass + options.density * part.volume, {}};
    }

    Load load;
    for (const std::size_t child : part.children) {
      const Load below = weigh_part(child, whole);
      load.settled += below.settled;
      load.waiting.insert(load.waiting.end(), below.waiting.begin(), below.waiting.end());
    }
    if (options.mass > 0) return {share_mass(body, load), {}};
    if (options.density > 0) load.settled += fill_open_parts(body);
    return load;
  }

  /// Returns what the body then weighs.
  double share_mass(std::size_t body, const Load& load) {
    const double mass = plans_[body].options.mass;
    double claims = 0;
    for (const auto& [leaf, claim] : load.waiting) claims += claim;
    // If the others have taken it all, these get what they would have had without them.
    const double left = load.waiting.empty()  ? 0
                        : mass > load.settled ? mass - load.settled
                                              : mass * claims / std::max(parts_[body].volume, claims);
    for (const auto& [leaf, claim] : load.waiting) parts_[leaf].mass = left * claim / claims;
    const double total = load.settled + left;
    if (total > agreement * mass || mass > agreement * total) {
      warnings_.push_back(fmt::format(
          "'{}' is given {:.4g} kg, but rules make its parts weigh {:.4g}, which it gets; correct one or the other",
          entries_[body].name, mass, total));
    }
    return total;
  }

  /// Open parts may close a solid between them, as a box and its lid do. They then share it by their areas. Returns
  /// its mass.
  double fill_open_parts(std::size_t body) {
    double left = parts_[body].volume;
    double area = 0;
    std::vector<std::size_t> open;
    std::vector<dvec3> points;
    for (const std::size_t child : parts_[body].children) {
      left -= parts_[child].volume;
      if (!parts_[child].open || !parts_[child].children.empty() || plans_[child].options.density == 0) continue;
      open.push_back(child);
      area += bulks_[child].sheets.mass;
      for (const dvec3& vertex : plans_[child].mesh.vertices)
        points.emplace_back(plans_[child].rest * glm::dvec4(vertex, 1));
    }
    if (open.empty() || left < (agreement - 1) * parts_[body].volume) return 0;
    // What their hull cannot hold is a hollow among the other parts.
    left = std::min(left, hull_volume(points));
    double mass = 0;
    for (const std::size_t child : open) {
      const double volume = left * bulks_[child].sheets.mass / area;
      parts_[child].volume += volume;
      parts_[child].mass += plans_[child].options.density * volume;
      mass += plans_[child].options.density * volume;
    }
    return mass;
  }

  void add_up(std::size_t body) {
    Part& part = parts_[body];
    Moments moments;
    double volume = 0;
    double by_density = 0;
    bool known = true;
    bool any_open = false;
    for (const std::size_t child : part.children) {
      add_up(child);
      const BodyOptions& options = plans_[child].options;
      moments.add(moments_of(entries_[child].record, parts_[child].mass)
                      .placed(glm::inverse(plans_[body].rest) * plans_[child].rest),
                  1);
      volume += parts_[child].volume;
      by_density += options.density > 0 ? parts_[child].mass : 0;
      known = known && (parts_[child].mass > 0 || options.density > 0);
      any_open = any_open || parts_[child].open;
    }
    if (!part.children.empty() && known) {
      // Nodes may overlap, as legs do a seat. What they share counts once.
      const bool overlap = plans_[part.children[0]].is_node && part.volume > 0 && volume > agreement * part.volume;
      part.mass =
          moments.mass - (overlap && plans_[body].options.mass == 0 ? by_density * (1 - part.volume / volume) : 0);
      if (!overlap && !any_open && moments.mass > 0) set_moments(entries_[body].record, moments);
    }
    entries_[body].mass = static_cast<float>(part.mass);
  }

  void check() const {
    bool warned = false;
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      const BodyEntry& entry = entries_[i];
      const BodyOptions& options = plans_[i].options;
      if (!std::isfinite(entry.mass))
        fail("'{}' is too heavy for a bank; set the right unit, or a lower density", entry.name);
      // The whole speaks for its nodes.
      if (plans_[i].is_node || plans_[i].skipped) continue;
      if (entry.mass == 0 && options.density == 0 && options.fall_speed > 0)
        fail("'{}' has a fall_speed, and how fast it falls depends on its mass; set mass or density too", entry.name);
      const auto is_weighed = [&](std::size_t child) { return !parts_[child].open || plans_[child].options.mass > 0; };
      const bool parts_tell = !parts_[i].children.empty() && std::ranges::all_of(parts_[i].children, is_weighed);
      if (options.density == 0 || (entry.mass > 0 && (!parts_[i].open || parts_tell)) || std::exchange(warned, true))
        continue;
      constexpr const char* remedy = "set thickness or mass for it, or close it";
      warnings_.push_back(
          entry.mass > 0
              ? fmt::format("much of '{}' is open, and density gives it only the {:.3g} kg of its closed parts; {}",
                            entry.name, entry.mass, remedy)
              : fmt::format("'{}' encloses no volume, so density gives it no mass{}; {}", entry.name,
                            options.fall_speed > 0 ? ", and fall_speed is not met" : "", remedy));
    }
  }

  std::span<BodyEntry> entries_;
  std::span<const BodyPlan> plans_;
  std::span<const Bulk> bulks_;
  std::vector<std::string>& warnings_;
  std::vector<Part> parts_;
  double most_sheet_volume_ = std::numeric_limits<double>::infinity();
};

}  // namespace

void weigh(std::span<BodyEntry> entries, std::span<const BodyPlan> plans, std::span<const Bulk> bulks, bool shared,
           std::vector<std::string>& warnings) {
  Scales(entries, plans, bulks, shared, warnings).run();
}

}  // namespace aerobake::detail
