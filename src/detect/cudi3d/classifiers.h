#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "detect/cudi3d/features.h"
#include "motion/path.h"

namespace kinarc::cudi3d {

/// The linear SVMs of one window size.
struct Classifier {
  float size = 0;
  std::vector<float> weights;  ///< Outputs × features.

  /// Gives each output a score between 0 and 1, by a softmax of the margins.
  void score(std::span<const float> features, std::span<float> scores) const;
};

/// One output's mean over the classifiers, in scores that are classifiers × outputs.
float mean_score(std::span<const float> scores, std::size_t outputs, std::size_t output);

/// Runs several classifiers on the end of a path. It allocates only when it is made.
class Scorer {
 public:
  Scorer(FeatureSet features, std::size_t classifiers, std::size_t outputs);

  /// Classifiers × outputs, valid until the next call.
  std::span<const float> score(const motion::Path& path, std::span<const Classifier> classifiers);

 private:
  FeatureSet features_;
  std::size_t outputs_;
  std::vector<Window> windows_;
  std::vector<float> rows_;
  std::vector<float> scores_;
};

}  // namespace kinarc::cudi3d
