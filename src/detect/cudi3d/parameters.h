#pragma once

#include <cstddef>
#include <vector>

#include "body/pose.h"
#include "detect/cudi3d/classifiers.h"
#include "detect/cudi3d/decision.h"
#include "detect/cudi3d/features.h"
#include "model/archive.h"
#include "motion/path.h"

namespace kinarc::cudi3d {

/// With more classes than this, classes of similar size share a classifier.
inline constexpr std::size_t kMostClassifiers = 16;
inline constexpr float kSmallestWindow = 0.05F;
inline constexpr float kLargestWindow = 1e4F;

/// Everything that training finds.
struct Parameters {
  body::Parts parts = 0;
  motion::Measure measure;
  FeatureSet features;
  float cost = 0;                       ///< The SVMs'; kept only to describe the model.
  std::vector<Classifier> classifiers;  ///< The smallest window first.
  DecisionRules rules;
  /// For each class, the mean stretch from its start to its recognition, and from there to its end.
  std::vector<Stretch> leads;
  std::vector<Stretch> tails;
};

Archive to_archive(const Parameters& parameters);
/// Throws Error if an entry is missing or impossible.
Parameters parameters_from(const Archive& archive);

}  // namespace kinarc::cudi3d
