#include "bake/baked_asset.hpp"

#include <tbb/parallel_for.h>

#include <glm/gtc/quaternion.hpp>
#include <unordered_set>

#include "bake/body_baker.hpp"
#include "bake/budget.hpp"
#include "bake/fall_speed.hpp"
#include "bake/twins.hpp"
#include "bake/weight.hpp"
#include "bank/bank_contents.hpp"
#include "base/failure.hpp"
#include "base/text.hpp"
#include "geometry/axes.hpp"
#include "measured/waiting_cases.hpp"

namespace aerobake::detail {
namespace {

std::optional<RestPose> pose_of(const dmat4& rest) {
  if (rest == dmat4(1)) return std::nullopt;
  return RestPose{narrow(dvec3(rest[3])), quat_of(glm::quat_cast(dmat3(rest)))};
}

class AssetBaker {
 public:
  AssetBaker(const std::string& name, AssetPlan plan, const Settings& settings)
      : name_(name),
        plan_(std::move(plan)),
        settings_(settings),
        count_(plan_.bodies.size()),
        baked_(count_),
        chosen_(count_),
        falls_(count_),
        core_count_(static_cast<std::size_t>(std::ranges::count(plan_.bodies, false, &BodyPlan::is_node))) {}

  BakedAsset run() {
    for (const BodyPlan& body : plan_.bodies) bounds_.push_back(body.mesh.bounds());
    twins_ = find_twins(plan_.bodies, bounds_);
    bake_bodies();
    make_entries();
    warn_of_implausible_drag();
    warn_of_lost_letters();
    warn_of_leaks();
    meet_fall_speeds();
    if (plan_.fracture_set) add_cluster_data();
    if (settings_.budget > 0) {
      fit_budget();
      // A coarser model may fall otherwise.
      meet_fall_speeds();
    }
    warn_of_missed_falls();
    return {bank_bytes(), plan_.split, plan_.split_reason,  reports(), plan_.warnings,
            {},           {},          plan_.matched_globs, notes_};
  }

 private:
  const BakedBody& baked(std::size_t body) const { return baked_[twins_[body]]; }
  dvec3 shift_of(std::size_t body) const { return bounds_[body].center() - bounds_[twins_[body]].center(); }
  std::string name_of(std::size_t body) const {
    return plan_.bodies[body].name.empty() ? name_ : name_ + "/" + plan_.bodies[body].name;
  }

  /// Under any other law, a cluster is a linear box that has the pieces' own mean drag.
  bool sided_facets() const {
    return std::all_of(plan_.bodies.begin(), plan_.bodies.end(), [](const BodyPlan& body) {
      return body.is_node || body.options.applied_law() == Law::Calibrated;
    });
  }

  std::vector<BodyRole> roles() const {
    std::vector<BodyRole> result = roles_in(plan_);
    const bool sided = sided_facets();
    for (std::size_t i = 0; i < count_; ++i) {
      result[i].budgeted = settings_.budget > 0;
      result[i].sided_facets = sided;
      // Twins are baked once, and as finely as any of them needs.
      result[twins_[i]].piece = result[twins_[i]].piece && result[i].piece;
    }
    return result;
  }

  void bake_bodies() {
    // Failures are collected, so that the one reported does not depend on the threads' timing.
    const std::vector<BodyRole> all_roles = roles();
    std::vector<std::exception_ptr> failures(count_);
    tbb::parallel_for(std::size_t{0}, count_, [&](std::size_t i) {
      if (twins_[i] != i) return;
      try {
        baked_[i] = within("body '" + name_of(i) + "'", [&] { return bake_body(plan_.bodies[i], all_roles[i]); });
        chosen_[i] = baked_[i].fits.size() - 1;
      } catch (const Failure&) {
        failures[i] = std::current_exception();
      }
    });
    WaitingCases waiting;
    for (const std::exception_ptr& failure : failures) {
      if (failure) waiting.gather([&] { std::rethrow_exception(failure); });
    }
    waiting.stop_if_any();
  }

  void make_entries() {
    contents_.axes = settings_.axes;
    std::vector<Bulk> bulks;
    for (std::size_t i = 0; i < count_; ++i) {
      const BodyPlan& body = plan_.bodies[i];
      BodyEntry& entry = contents_.bodies.emplace_back();
      entry.name = name_of(i);
      int parent = body.is_node ? no_node : body.parent;
      while (parent != no_node && plan_.bodies[static_cast<std::size_t>(parent)].skipped)
        parent = plan_.bodies[static_cast<std::size_t>(parent)].parent;
      if (parent != no_node) entry.parent = name_of(static_cast<std::size_t>(parent));
      entry.record = record_of(baked(i).measures, body.options.applied_law(), shift_of(i));
      set_porosity(body.porosity.value_or(body.options.porosity), entry.record);
      entry.rest = pose_of(body.rest);
      if (const glm::dquat turn = glm::quat_cast(body.to_node); std::abs(turn.w) < 0.9999) {
        entry.node_rotation = quat_of(turn);
        entry.rest = entry.rest.value_or(RestPose());
      }
      entry.is_node = body.is_node;
      const Bulk& bulk = baked(i).measures.bulk;
      dmat4 shift(1);
      shift[3] = glm::dvec4(shift_of(i), 1);
      bulks.push_back({bulk.solid.placed(shift), bulk.skin.placed(shift), bulk.sheets.placed(shift)});
    }
    weigh(contents_.bodies, plan_.bodies, bulks, plan_.bodies[0].name.empty(), plan_.warnings);
  }

  double fall_speed_of(std::size_t body) const {
    return contents_.bodies[body].mass > 0 ? plan_.bodies[body].options.fall_speed : 0;
  }

  void meet_fall_speeds() {
    set_shapes();
    tbb::parallel_for(std::size_t{0}, count_, [&](std::size_t i) {
      if (twins_[i] != i || fall_speed_of(i) == 0) return;
      falls_[i] = find_fall(contents_.bodies[i], settings_.axes, fall_speed_of(i));
      const double factor = falls_[i].drag_scale;
      BakedBody& body = baked_[i];
      for (Fit& fit : body.fits) scale_shape(fit.shape, factor);
      body.fluid.scale_drag(factor);
      for (double* drag : {&body.drag_area, &body.facet_drag, &body.leaf.drag, &body.tuned_by}) *drag *= factor;
    });
  }

  void warn_of_missed_falls() {
    std::vector<std::string> complaints;
    for (std::size_t i = 0; i < count_; ++i) {
      if (fall_speed_of(i) > 0) complaints.push_back(complaint_about(falls_[twins_[i]], fall_speed_of(i), name_of(i)));
    }
    std::erase(complaints, "");
    if (complaints.empty()) return;
    plan_.warnings.push_back(complaints[0] + (complaints.size() > 1
                                                  ? fmt::format(" ({} more bodies miss theirs)", complaints.size() - 1)
                                                  : ""));
  }

  void warn_of_lost_letters() {
    const auto found = std::ranges::find_if(contents_.bodies, has_lost_letters, &BodyEntry::name);
    if (found == contents_.bodies.end()) return;
    plan_.warnings.push_back(
        fmt::format("the name '{}' was not saved as UTF-8, so a game will not find it; save it as UTF-8, or rename it",
                    found->name));
  }

  void warn_of_leaks() {
    for (std::size_t i = 0; i < core_count_; ++i) {
      if (!baked(i).fluid.has_gas() || baked(i).fluid.volume > 0) continue;
      plan_.warnings.push_back(leak_warning(name_of(i)));
      return;
    }
  }

  /// Over all directions a ball has 0.45 times its silhouette, and an open lattice up to about 2.
  void warn_of_implausible_drag() {
    for (std::size_t i = 0; i < core_count_; ++i) {
      const double ratio = baked(i).drag_over_silhouette;
      if (ratio > 0.2 && ratio < 2.5) continue;
      plan_.warnings.push_back(fmt::format(
          "the drag area of {} is {:.2g} times its silhouette, which is implausible; bake a simpler collision mesh, "
          "or correct it with drag_scale",
          name_of(i), ratio));
      return;
    }
  }

  /// Numbers the leaves depth first, so that each chunk covers one range of them.
  void gather_leaves(std::size_t body, const std::vector<std::vector<std::size_t>>& children,
                     std::vector<Leaf>& leaves) {
    BodyRecord& record = contents_.bodies[body].record;
    record.first_leaf = static_cast<std::uint16_t>(leaves.size());
    for (const std::size_t child : children[body]) gather_leaves(child, children, leaves);
    if (children[body].empty()) {
      dmat4 place = plan_.bodies[body].rest;
      place[3] = place * glm::dvec4(shift_of(body), 1);
      leaves.emplace_back(baked(body).leaf).mesh.transform(place);
    }
    record.end_leaf = static_cast<std::uint16_t>(leaves.size());
  }

  void add_cluster_data() {
    if (core_count_ >= no_leaf) {
      plan_.warnings.push_back(
          fmt::format("its {} chunks are too many to form clusters at run time; split the set into files "
                      "of fewer than {}",
                      core_count_, no_leaf));
      return;
    }
    std::vector<std::vector<std::size_t>> children(count_);
    for (std::size_t i = 1; i < core_count_; ++i)
      children[static_cast<std::size_t>(plan_.bodies[i].parent)].push_back(i);
    std::vector<Leaf> leaves;
    gather_leaves(0, children, leaves);
    FacetSet set = find_facets(leaves, baked(0).measures.bounds, baked(0).facet_drag * baked(0).measures.area,
                               plan_.bodies[0].options.crack, sided_facets());
    contents_.bodies[0].sided_facets = sided_facets();
    contents_.bodies[0].facets = std::move(set.facets);
    contents_.bodies[0].facet_scale = set.scale;
  }

  void set_shapes() {
    for (std::size_t i = 0; i < count_; ++i) {
      contents_.bodies[i].shape = baked(i).fits[chosen_[twins_[i]]].shape;
      contents_.bodies[i].set_fluid(with_fluids_ || baked(i).fluid.has_gas() ? baked(i).fluid : Fluid());
    }
  }

  bool is_written(std::size_t body) const { return !plan_.bodies[body].skipped && (with_nodes_ || body < core_count_); }

  std::string bank_bytes() {
    set_shapes();
    BankContents written = {contents_.axes, {}};
    for (std::size_t i = 0; i < count_; ++i) {
      if (is_written(i)) written.bodies.push_back(contents_.bodies[i]);
    }
    return write_bank(written);
  }

  std::size_t size_with_nodes(bool with_nodes) {
    with_nodes_ = with_nodes;
    return bank_bytes().size();
  }

  /// Lets the bodies from `first` up to `end`, which are at their lowest rungs, climb until the bank is full.
  void spend_on(std::size_t first, std::size_t end) {
    std::vector<Contender> contenders;
    for (std::size_t i = first; i < end; ++i) contenders.push_back({&baked_[i].fits, 0});
    for (std::size_t i = first; i < end; ++i) {
      if (is_written(i) && twins_[i] >= first) contenders[twins_[i] - first].weight += baked(i).drag_area;
    }
    constexpr std::size_t alignment_slack = 8;
    const std::size_t used = std::min<std::size_t>(settings_.budget, bank_bytes().size() + alignment_slack);
    std::ranges::copy(spend_budget(contenders, settings_.budget - used),
                      chosen_.begin() + static_cast<std::ptrdiff_t>(first));
  }

  void fit_budget() {
    std::fill(chosen_.begin(), chosen_.end(), 0);
    std::size_t least = size_with_nodes(false);
    if (least > settings_.budget) {
      notes_.push_back(
          fmt::format("the budget leaves no room for Reynolds number and added mass; one of {} bytes would", least));
      with_fluids_ = false;
      least = size_with_nodes(false);
    }
    if (least > settings_.budget && !contents_.bodies[0].facets.empty()) {
      plan_.split_reason += fmt::format("; no cluster data, which needs a budget of {} bytes", least);
      contents_.bodies[0].facets.clear();
      least = size_with_nodes(false);
    }
    if (least > settings_.budget) {
      fail("its {} bodies need at least {} bytes, over the budget of {}; raise --budget, or split it into fewer bodies",
           core_count_, least, settings_.budget);
    }

    // The nodes' bodies may take half of what is spare, or else what the whole and the pieces leave over.
    const std::size_t of_nodes = size_with_nodes(true) - least;
    with_nodes_ = least + 2 * of_nodes <= settings_.budget;
    spend_on(0, core_count_);
    if (core_count_ == count_) return;
    with_nodes_ = size_with_nodes(true) <= settings_.budget;
    if (with_nodes_) return spend_on(core_count_, count_);
    notes_.push_back(fmt::format("the budget leaves no room for the bodies of its {} mesh nodes; one of {} bytes would",
                                 count_ - core_count_, least + 2 * of_nodes));
  }

  std::vector<AskedWeight> asked_weights() const {
    std::vector<AskedWeight> asked;
    asked.reserve(count_);
    for (std::size_t i = 0; i < count_; ++i)
      asked.push_back({contents_.bodies[i].mass > 0 ? plan_.bodies[i].options.density : 0, fall_speed_of(i)});
    // A parent comes before its children.
    for (std::size_t i = count_; i-- > 0 && plan_.bodies[0].name.empty();) {
      const BodyPlan& body = plan_.bodies[i];
      if (body.parent == no_node) continue;
      const auto parent = static_cast<std::size_t>(body.parent);
      if (asked[i].parts_differ || body.options.mass > 0 ||
          body.options.density != plan_.bodies[parent].options.density)
        asked[parent] = {0, asked[parent].fall_speed, true};
    }
    return asked;
  }

  std::vector<BodyReport> reports() const {
    std::vector<BodyReport> result;
    const std::vector<AskedWeight> asked = asked_weights();
    std::unordered_set<std::string_view> stored;
    for (std::size_t i = 0; i < count_; ++i) {
      if (!is_written(i)) continue;
      const BodyEntry& entry = contents_.bodies[i];
      const std::size_t fit = chosen_[twins_[i]];
      const ShapeHeader header = entry.header();
      const bool shared = !stored.insert(entry.shape).second;
      result.push_back(
          {entry.name, plan_.bodies[i].name, is_table(header.kind) ? Model::Table : Model::Box, entry.record.law,
           fit + 1 < baked(i).fits.size() ? "the budget's bytes remove more error elsewhere" : baked(i).reason,
           header.cells, is_table(header.kind) ? header.spin_cells : 0,
           entry.bytes() - (shared ? entry.shape.size() + (entry.fluid ? sizeof(FluidRecord) : 0) : 0),
           plan_.bodies[i].mesh.triangles.size(), baked(i).fits[fit].errors});
      result.back().asked = asked[i];
      result.back().fall = falls_[twins_[i]];
      result.back().fall.drag_scale = plan_.bodies[i].options.drag_scale * baked(i).tuned_by;
    }
    return result;
  }

  const std::string& name_;
  AssetPlan plan_;
  const Settings& settings_;
  std::size_t count_;
  std::vector<Bounds> bounds_;
  std::vector<std::size_t> twins_;
  std::vector<BakedBody> baked_;     ///< Filled for the first of each set of twins,
  std::vector<std::size_t> chosen_;  ///< as are the index of its fit
  std::vector<Descent> falls_;       ///< and its fall.
  std::size_t core_count_;           ///< The wholes and pieces, which come before the nodes' bodies.
  bool with_nodes_ = true;
  bool with_fluids_ = true;
  BankContents contents_;
  std::vector<std::string> notes_;
};

}  // namespace

std::string leak_warning(const std::string& body) {
  return fmt::format("'{}' encloses no volume, so gas_density gives it no buoyancy; close it", body);
}

bool concerns(const std::string& warning, const BodyReport& body) {
  const auto has = [&](const std::string& text) { return warning.find(text) != std::string::npos; };
  return body.node.empty() || has("'" + body.node + "'") || has("'" + body.name + "'") || has(" " + body.name + " ");
}

BodyRecord record_of(const Measures& measures, Law law, const dvec3& shift) {
  BodyRecord record = {};
  record.origin = narrow(measures.bounds.center() + shift);
  record.size = narrow(measures.bounds.size());
  record.centroid = narrow(measures.centroid + shift);
  record.inertia_per_kg = inertia_of(measures.inertia_per_kg);
  record.area = static_cast<float>(measures.area);
  record.volume = static_cast<float>(measures.volume);
  record.law = law;
  return record;
}

BakedAsset bake_asset(const std::string& name, AssetPlan plan, const Settings& settings) {
  return AssetBaker(name, std::move(plan), settings).run();
}

std::string bake_mesh(Mesh mesh, const BakeOptions& options) {
  AssetPlan plan;
  plan.bodies.emplace_back().options = options;
  plan.bodies[0].mesh = std::move(mesh);
  return bake_asset("body", std::move(plan), {}).bank;
}

}  // namespace aerobake::detail
