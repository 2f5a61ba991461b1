#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace kinarc::cudi3d {

/// Equation 7: the predicted class gains its lead over the second, and every other class loses what
/// it trails by. No entry falls below zero. Returns the predicted class.
inline std::size_t update_histogram(std::span<const float> scores, std::span<float> histogram) {
  std::size_t predicted = 0;
  float second = 0;
  for (std::size_t index = 1; index < scores.size(); ++index) {
    second = std::max(second, std::min(scores[index], scores[predicted]));
    if (scores[index] > scores[predicted]) predicted = index;
  }
  const float best = scores[predicted];
  for (std::size_t index = 0; index < scores.size(); ++index) {
    histogram[index] = std::max(histogram[index] - (best - scores[index]), 0.0F);
  }
  histogram[predicted] += best - second;
  return predicted;
}

}  // namespace kinarc::cudi3d
