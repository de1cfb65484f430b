// What each kind checks a description with.
#pragma once

#include "aerobake/wind_volumes.hpp"

namespace aerobake::detail {

/// Cells are numbered with 21 bits for each axis, which reaches a little farther than this.
constexpr double world_reach = 3e7;

/// Keeps the first complaint. Every test is written so that NaN fails it.
class Checker {
 public:
  void require(bool sound, const char* key, const char* text);
  void number(const char* key, double value);
  void positive(const char* key, double value);
  void not_negative(const char* key, double value);
  void share(const char* key, float value);
  void vector(const char* key, const Position& v);
  void vector(const char* key, const Vec3& v);
  void curve(const char* key, const Curve& curve);
  void gust(const Gust& gust);

  WindComplaint complaint;
  std::size_t point = SIZE_MAX;
};

}  // namespace aerobake::detail
