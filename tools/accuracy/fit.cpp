// Fits the calibrated law's constants to the published values.
#include <tbb/parallel_for.h>

#include <Eigen/Cholesky>
#include <deque>

#include "accuracy/published.hpp"
#include "accuracy/studies.hpp"
#include "base/failure.hpp"
#include "law/calibrated.hpp"

namespace aerobake::detail {
namespace {

struct FittedConstant {
  const char* name;
  double LawConstants::*field;
  /// From theory or rules of thumb. A weak pull toward it settles a constant that no row of a fit bears on.
  double prior;
};

constexpr FittedConstant fitted_fields[] = {
    {"face_pressure", &LawConstants::face_pressure, 0.75},
    {"peak_suction", &LawConstants::peak_suction, 2},
    {"end_leak", &LawConstants::end_leak, 0.4},
    {"round_base_share", &LawConstants::round_base_share, 0.9},
    {"beam_nose_gain", &LawConstants::beam_nose_gain, 0.3},
    {"base_suction", &LawConstants::base_suction, 0.4},
    {"strip_suction", &LawConstants::strip_suction, 2.9},
    {"strip_aspect", &LawConstants::strip_aspect, 25},
    {"reattached_share", &LawConstants::reattached_share, 0.3},
    {"reattachment_length", &LawConstants::reattachment_length, 0.7},
    {"beam_reattachment_length", &LawConstants::beam_reattachment_length, 1.8},
    {"round_reattachment", &LawConstants::round_reattachment, 0.5},
    {"beam_peak", &LawConstants::beam_peak, 0.8},
    {"beam_aspect", &LawConstants::beam_aspect, 2},
    {"joined_suction", &LawConstants::joined_suction, 0.5},
    {"tail_sine", &LawConstants::tail_sine, 0.35},

    {"lift_slope", &LawConstants::lift_slope, 1},
    {"camber_lift", &LawConstants::camber_lift, 1},
    {"vortex_lift", &LawConstants::vortex_lift, 3.14},
    {"stalled_share", &LawConstants::stalled_share, 0.5},
    {"stall_sine", &LawConstants::stall_sine, 0.7},
    {"round_stall_sine", &LawConstants::round_stall_sine, 0.42},
};
constexpr auto constant_count = static_cast<Eigen::Index>(std::size(fitted_fields));

/// Two values of objects weigh as much as a whole family of plain shapes, whose rows mostly repeat one another.
constexpr double object_weight = 0.707;

/// Its square grows as a small miss's square and as a large miss itself (the pseudo-Huber loss), so that a flow that
/// the law cannot know does not drag every constant after it.
double tempered(double miss) {
  constexpr double large = 0.06;
  return miss * std::sqrt(2 / (1 + std::hypot(1.0, miss / large)));
}

class LawFit {
 public:
  explicit LawFit(const PublishedValues& published)
      : published_(published),
        baked_(baked_coefficients(published, {})),
        inviscid_(baked_coefficients(published, {}, 0)) {
    for (const Mesh& mesh : published.meshes) {
      const Surface& surface = surfaces_.emplace_back(find_surface(mesh, BakeOptions().crack));
      laws_.emplace_back(Subject{surface, measures_.emplace_back(measure(surface)), no_weights_, 1});
    }
    for (const PublishedRow& row : published.rows) ++family_sizes_[row.family];
  }

  std::vector<double> predict(const LawConstants& constants) const {
    std::vector<double> predicted(published_.rows.size());
    tbb::parallel_for(std::size_t{0}, predicted.size(), [&](std::size_t i) {
      const PublishedRow& row = published_.rows[i];
      predicted[i] = row.spin != 0 ? baked_[i]
                                   : glm::dot(laws_[row.mesh].wrench(row.direction, constants).linear, row.axis) *
                                             measures_[row.mesh].area / row.area +
                                         baked_[i] - inviscid_[i];
    });
    return predicted;
  }

  /// Gauss-Newton on the logarithms of the constants over their priors. Each family of plain shapes weighs the same.
  LawConstants fit(const std::string& left_out) const {
    Eigen::VectorXd logs = Eigen::VectorXd::Zero(constant_count);
    for (int pass = 0; pass < 20; ++pass) {
      const Eigen::VectorXd misses = residuals(logs, left_out);
      Eigen::MatrixXd slopes(misses.size(), constant_count);
      for (Eigen::Index j = 0; j < constant_count; ++j) {
        slopes.col(j) = (residuals(logs + Eigen::VectorXd::Unit(constant_count, j) * 1e-4, left_out) - misses) / 1e-4;
      }
      constexpr double pull = 0.04;
      Eigen::MatrixXd normal = slopes.transpose().lazyProduct(slopes);
      normal.diagonal().array() += pull;
      logs -= 0.5 * normal.llt().solve(slopes.transpose() * misses + pull * logs);
    }
    return constants_at(logs);
  }

 private:
  static LawConstants constants_at(const Eigen::VectorXd& logs) {
    LawConstants constants;
    for (Eigen::Index j = 0; j < constant_count; ++j)
      constants.*fitted_fields[j].field = fitted_fields[j].prior * std::exp(logs[j]);
    return constants;
  }

  Eigen::VectorXd residuals(const Eigen::VectorXd& logs, const std::string& left_out) const {
    const std::vector<double> predicted = predict(constants_at(logs));
    Eigen::VectorXd misses(predicted.size());
    for (std::size_t i = 0; i < predicted.size(); ++i) {
      const PublishedRow& row = published_.rows[i];
      const double miss = row.family == left_out ? 0 : row.miss(predicted[i]);
      // No plain shape is beyond the law, so one that is far off counts again.
      misses[static_cast<Eigen::Index>(i)] = row.floor > 0
                                                 ? tempered(miss) * object_weight
                                                 : tempered(miss) / std::sqrt(family_sizes_.at(row.family)) +
                                                       std::copysign(5 * std::max(std::abs(miss) - 0.37, 0.0), miss);
    }
    return misses;
  }

  const PublishedValues& published_;
  std::vector<double> baked_;     ///< For the rows with spin, whose lift none of the constants bears on.
  std::vector<double> inviscid_;  ///< What the others have beyond these comes from their Reynolds number.
  std::vector<float> no_weights_;
  std::deque<Surface> surfaces_;
  std::deque<Measures> measures_;
  std::vector<CalibratedLaw> laws_;
  std::map<std::string, int> family_sizes_;
};

void print_scores(const char* label, const PublishedScore& first, const PublishedScore& second) {
  fmt::print(
      "{}: mean of the rows {:.1f}% and {:.1f}%, of the families {:.1f}% and {:.1f}%; worst row {:.0f}% and {:.0f}%; "
      "{} and {} of the wrong sign\n",
      label, 100 * first.row_mean, 100 * second.row_mean, 100 * first.mean, 100 * second.mean, 100 * first.worst_row,
      100 * second.worst_row, first.wrong_signs, second.wrong_signs);
}

}  // namespace

void study_fit(const std::vector<std::string>& files) {
  const PublishedValues published = read_published(files);
  const LawFit fit(published);
  const LawConstants best = fit.fit("");
  fmt::print("{:<26}{:>10}{:>10}{:>10}\n", "constant", "prior", "fitted", "in use");
  for (const FittedConstant& constant : fitted_fields) {
    fmt::print("{:<26}{:>10.3g}{:>10.3g}{:>10.3g}\n", constant.name, constant.prior, best.*constant.field,
               LawConstants().*constant.field);
  }

  std::fflush(stdout);

  const std::vector<double> fitted = fit.predict(best);
  std::vector<double> unseen(fitted.size());
  const PublishedScore all = score_of(published, fitted);
  for (const auto& [family, error] : all.families) {
    const std::vector<double> without = fit.predict(fit.fit(family));
    for (std::size_t i = 0; i < unseen.size(); ++i) {
      if (published.rows[i].family == family) unseen[i] = without[i];
    }
  }
  const PublishedScore left_out = score_of(published, unseen);
  fmt::print("\n{:<26}{:>10}{:>10}\n", "mean error (%)", "fitted", "left out");
  for (const auto& [family, error] : all.families)
    fmt::print("{:<26}{:>10.1f}{:>10.1f}\n", family, 100 * error, 100 * left_out.families.at(family));
  for (const bool objects : {false, true}) {
    PublishedValues part;
    std::vector<double> values[2];
    for (std::size_t i = 0; i < fitted.size(); ++i) {
      if ((published.rows[i].floor > 0) != objects) continue;
      part.rows.push_back(published.rows[i]);
      values[0].push_back(fitted[i]);
      values[1].push_back(unseen[i]);
    }
    print_scores(objects ? "objects" : "plain shapes", score_of(part, values[0]), score_of(part, values[1]));
  }
}

void study_published(const std::vector<std::string>& files) {
  const PublishedValues published = read_published(files);
  const std::vector<double> calibrated = baked_coefficients(published, {});
  const std::vector<double> basic = baked_coefficients(published, {Law::Basic});
  fmt::print("{:<48}{:<12}{:>10}{:>12}{:>8}\n", "shape, ratio and angle", "source", "measured", "calibrated", "basic");
  for (std::size_t i = 0; i < published.rows.size(); ++i) {
    const PublishedRow& row = published.rows[i];
    fmt::print("{:<48}{:<12}{:>10.2f}{:>12.2f}{:>8.2f}\n", row.label, row.source, row.value, calibrated[i], basic[i]);
  }
  print_scores("calibrated and basic", score_of(published, calibrated), score_of(published, basic));
}

}  // namespace aerobake::detail
