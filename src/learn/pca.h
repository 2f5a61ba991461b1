#pragma once

#include <cstddef>
#include <vector>

#include "learn/rows.h"

namespace kinarc::learn {

struct Pca {
  std::vector<float> mean;
  Rows axes;  ///< Orthonormal rows, but zero where the data has run out of directions.
  std::vector<float> variances;  ///< Along each axis, the largest first.

  /// Scales each axis so that the data has unit variance along it. `floor` is a share of the
  /// largest variance that is added to all, so that noise is not blown up.
  void whiten(float floor);
  /// Each sample's coordinates along the axes.
  [[nodiscard]] Rows project(MatrixIn samples) const;
};

/// The `count` directions in which the samples (rows) vary most, by subspace iteration.
Pca fit_pca(MatrixIn samples, std::size_t count);

}  // namespace kinarc::learn
