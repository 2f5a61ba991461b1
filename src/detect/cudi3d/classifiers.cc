#include "detect/cudi3d/classifiers.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

namespace kinarc::cudi3d {
namespace {

/// A class whose margin leads by 1 scores e³ times as much.
constexpr float kScoreSlope = 3;

}  // namespace

void Classifier::score(std::span<const float> features, std::span<float> scores) const {
  using Weights = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const Eigen::Map<const Weights> matrix(weights.data(), std::ssize(scores), std::ssize(features));
  Eigen::Map<Eigen::VectorXf>(scores.data(), matrix.rows()).noalias() =
      matrix * Eigen::Map<const Eigen::VectorXf>(features.data(), matrix.cols());
  const float highest = std::ranges::max(scores);
  float sum = 0;
  // The floor keeps clear of slow subnormal numbers, and of NaN from absurd weights.
  for (float& score : scores)
    sum += score = std::exp(std::max(-30.0F, kScoreSlope * (score - highest)));
  for (float& score : scores) score /= sum;
}

float mean_score(std::span<const float> scores, std::size_t outputs, std::size_t output) {
  float sum = 0;
  for (std::size_t at = output; at < scores.size(); at += outputs) sum += scores[at];
  return sum * static_cast<float>(outputs) / static_cast<float>(scores.size());
}

Scorer::Scorer(FeatureSet features, std::size_t classifiers, std::size_t outputs)
    : features_(features),
      outputs_(outputs),
      windows_(classifiers),
      rows_(classifiers * features.count()),
      scores_(classifiers * outputs) {}

std::span<const float> Scorer::score(const motion::Path& path,
                                     std::span<const Classifier> classifiers) {
  const learn::MatrixOut rows{rows_.data(), windows_.size(), features_.count()};
  for (std::size_t index = 0; index < windows_.size(); ++index) {
    path.window(classifiers[index].size, windows_[index]);
  }
  features_.describe(windows_, rows);
  for (std::size_t index = 0; index < windows_.size(); ++index) {
    classifiers[index].score({rows.row(index), rows.columns},
                             std::span(scores_).subspan(index * outputs_, outputs_));
  }
  return scores_;
}

}  // namespace kinarc::cudi3d
