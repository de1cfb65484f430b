#include "model/damping.hpp"

#include <algorithm>
#include <cmath>

namespace aerobake::detail {

void factorize(const double* damping, double* factor) {
  double trace = 0;
  for (int i = 0; i < 6; ++i) trace += damping[triangle_index(i, i)];
  for (int j = 0; j < 6; ++j) {
    for (int i = j; i < 6; ++i) {
      double rest = damping[triangle_index(i, j)];
      for (int k = 0; k < j; ++k) rest -= factor[triangle_index(i, k)] * factor[triangle_index(j, k)];
      if (i == j) {
        factor[triangle_index(j, j)] = rest > 1e-12 * trace ? std::sqrt(rest) : 0;
      } else {
        const double pivot = factor[triangle_index(j, j)];
        factor[triangle_index(i, j)] = pivot > 0 ? rest / pivot : 0;
      }
    }
  }
}

}  // namespace aerobake::detail
