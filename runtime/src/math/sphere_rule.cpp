#include "math/sphere_rule.hpp"

namespace aerobake::detail {

AEROBAKE_COLD SphereRule::SphereRule() {
  // Each has its components among 0, ±1 and ±3, and its squared length tells its weight.
  constexpr int components[] = {0, 1, -1, 3, -3};
  constexpr double weight_of_square[] = {0, 4.0 / 315, 64.0 / 2835, 27.0 / 1280};
  for (int code = 1, count = 0; code < 125; ++code) {
    const int x = components[code % 5], y = components[code / 5 % 5], z = components[code / 25];
    const int square = x * x + y * y + z * z;
    if (square > 3 && square != 11) continue;
    directions[count] = vector_of<double>(V3<int>{x, y, z}) * (1 / std::sqrt(static_cast<double>(square)));
    weights[count++] = square == 11 ? 14641.0 / 725760 : weight_of_square[square];
  }
}

}  // namespace aerobake::detail
