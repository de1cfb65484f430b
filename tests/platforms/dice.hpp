#pragma once

#include <cstdint>
#include <random>

#include "aerobake/types.hpp"

namespace scene {

/// Random numbers that are the same everywhere, which the standard's engines are and its distributions are not.
/// Draw several only within braces, since compilers order a call's arguments as they like.
class Dice {
 public:
  std::uint32_t below(std::uint32_t limit) { return static_cast<std::uint32_t>(engine_() >> 8) % limit; }
  float between(float low, float high) { return low + (high - low) * (static_cast<float>(below(65536)) / 65536); }
  aerobake::Vec3 vector(float reach) {
    return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
  }
  aerobake::Quat rotation() { return {between(-1, 1), between(-1, 1), between(-1, 1), between(0.1F, 1)}; }

 private:
  std::mt19937 engine_;
};

}  // namespace scene
