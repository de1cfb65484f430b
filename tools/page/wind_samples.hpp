#pragma once

#include "aerobake/wind.hpp"
#include "page/document.hpp"

namespace aerobake::detail {

/// Reads a Y-up field within a box. Points are given from `zero`.
class WindSampler {
 public:
  /// `resolution` is the number of samples along the box's longest side.
  WindSampler(const WindField& field, const Bounds& region, const dvec3& zero, double start, int resolution)
      : field_(field), region_(region), zero_(zero), start_(start), resolution_(resolution) {}

  /// For each axis, a stack of slices across it at the starting time. Call this first.
  ReportJson slices_json(Chunk& chunk);

  /// The paths of specks of air that set out where the wind blows.
  ReportJson paths_json(double seconds, Chunk& chunk);

  /// Of all that was sampled.
  double fastest() const { return fastest_; }
  /// How long the air takes to cross the box, roughly.
  double crossing_seconds() const { return fastest_ > 0 ? largest(region_.size()) / fastest_ : 10; }

 private:
  dvec3 velocity_at(const dvec3& point, double time) const;
  dvec3 advance(dvec3 point, double time, double seconds) const;

  const WindField& field_;
  Bounds region_;
  dvec3 zero_;
  double start_;
  int resolution_;
  double fastest_ = 0;
};

}  // namespace aerobake::detail
