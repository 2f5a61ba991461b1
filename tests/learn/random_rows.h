#pragma once

#include <cmath>
#include <cstddef>

#include "base/random.h"
#include "learn/distances.h"
#include "learn/rows.h"

namespace kinarc::learn {

inline Rows random_rows(std::size_t count, std::size_t width, Random& random) {
  Rows rows(count, width);
  for (float& value : rows.values) value = random.normal();
  return rows;
}

inline Rows gaussian_kernel(const Rows& points) {
  Rows kernel(points.count, points.count);
  for (std::size_t i = 0; i < points.count; ++i) {
    for (std::size_t j = 0; j < points.count; ++j) {
      kernel[i][j] =
          std::exp(-squared_distance(points[i], points[j]) / static_cast<float>(2 * points.width));
    }
  }
  return kernel;
}

}  // namespace kinarc::learn
