#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "learn/rows.h"

namespace kinarc::learn {

/// Finds the nearest of a set of centres.
class Codebook {
 public:
  explicit Codebook(MatrixIn centres);

  /// For each sample (a row), the place of its nearest centre; the first of those that tie.
  [[nodiscard]] std::vector<std::size_t> nearest(MatrixIn samples) const;

 private:
  Rows turned_;
  std::vector<float> biases_;
};

/// Lloyd's algorithm from a k-means++ start. With fewer distinct samples than centres, some
/// centres are the same.
Rows fit_kmeans(MatrixIn samples, std::size_t count, int rounds, std::uint64_t seed);

}  // namespace kinarc::learn
