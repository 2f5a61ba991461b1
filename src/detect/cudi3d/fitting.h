#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "detect/cudi3d/classifiers.h"
#include "detect/cudi3d/features.h"
#include "learn/linear_svm.h"
#include "motion/path.h"

// From labelled moments of paths to classifiers.
namespace kinarc::cudi3d {

/// A stretch of movement: a point for each tick.
using Points = std::vector<motion::PathPoint>;

/// The window that ends at one tick, as an example of an output.
struct Example {
  std::size_t take = 0;
  int tick = 0;
  int output = 0;
  int fold = 0;
};

/// What is the same for every window size.
struct Corpus {
  std::span<const Points> takes;
  motion::Measure measure;
  FeatureSet features;
  int outputs = 0;
  int folds = 0;
};

/// The examples of one window size, described once for any number of fits.
class Fitter {
 public:
  /// The examples come in order of take and tick.
  Fitter(const Corpus& corpus, std::span<const Example> examples, float size);

  /// The SVMs' cost, raised for as long as that clearly cuts the mistakes on held-out folds.
  float choose_cost();

  /// A classifier for each fold, fitted without it, and last one fitted on all the examples.
  std::vector<Classifier> fit_with_folds(float cost);
  Classifier fit(float cost);

 private:
  [[nodiscard]] Classifier classifier_of(const learn::LinearSvm::Matrix& weights) const;

  float size_;
  int outputs_;
  std::vector<learn::LinearSvm::Range> folds_;
  learn::LinearSvm svm_;
};

}  // namespace kinarc::cudi3d
