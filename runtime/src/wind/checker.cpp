#include "wind/checker.hpp"

#include <cmath>
#include <initializer_list>

namespace aerobake::detail {

void Checker::require(bool sound, const char* key, const char* text) {
  if (!sound && !complaint) complaint = {key, text, point};
}

void Checker::number(const char* key, double value) {
  require(std::abs(value) <= world_reach, key, "must be finite, and within 3e7 of zero");
}

void Checker::positive(const char* key, double value) {
  require(value >= 1e-6, key, "must be above zero");
  number(key, value);
}

void Checker::not_negative(const char* key, double value) {
  require(value >= 0, key, "must not be negative");
  number(key, value);
}

void Checker::share(const char* key, float value) { require(value >= 0 && value <= 1, key, "must be from 0 to 1"); }

void Checker::vector(const char* key, const Position& v) {
  for (const double value : {v.x, v.y, v.z}) number(key, value);
}

void Checker::curve(const char* key, const Curve& curve) {
  require(curve.count <= 256 && (curve.count == 0 || curve.points != nullptr), key, "must have at most 256 points");
  for (std::size_t i = 0; curve.points != nullptr && i < curve.count && !complaint; ++i) {
    number(key, curve.points[i].x);
    number(key, curve.points[i].y);
    require(i == 0 || curve.points[i].x - curve.points[i - 1].x > 1e-9F, key,
            "is not sorted; each x must be above the one before");
  }
}

void Checker::vector(const char* key, const Vec3& v) { vector(key, Position{v.x, v.y, v.z}); }

void Checker::gust(const Gust& gust) {
  not_negative("gust.strength", gust.strength);
  positive("gust.period", gust.period);
  positive("gust.length", gust.length);
}

}  // namespace aerobake::detail
