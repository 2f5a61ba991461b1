#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "detect/cudi3d/decision.h"
#include "detect/cudi3d/fitting.h"
#include "detect/training_set.h"
#include "kinarc/cudi3d.h"
#include "motion/path.h"

// What the labels say about window sizes, and about which windows to learn from.
namespace kinarc::cudi3d {

/// For each take, its marks.
using Marks = std::vector<std::vector<stream::Mark>>;

/// A training set's takes as paths.
struct Paths {
  Paths(const stream::TrainingSet& training_set, motion::Measure path_measure);

  /// Equation 2 and the time between two ticks of a take.
  [[nodiscard]] Stretch between(std::size_t take, int from, int to) const;

  const stream::TrainingSet& set;
  motion::Measure measure;
  Marks marks;
  std::vector<Points> points;
  std::vector<std::vector<double>> lengths;
};

/// For each class, the mean stretch between two ticks of its marks. From the start to the point,
/// the length is equation 6.
std::vector<Stretch> mean_stretches(const Paths& paths, const Marks& marks,
                                    int stream::Mark::* from, int stream::Mark::* to);

/// The classifiers' window sizes, the smallest first, from each class's mean length.
std::vector<float> window_sizes(std::vector<float> class_lengths, const Cudi3dOptions& options);

/// The paper's examples: windows of this size that lie between a start and its point.
std::vector<Example> literal_examples(const Paths& paths, float size, std::uint64_t seed);

/// The best form's: windows that end near a point, and background from elsewhere.
std::vector<Example> timed_examples(const Paths& paths, std::uint64_t seed);

}  // namespace kinarc::cudi3d
