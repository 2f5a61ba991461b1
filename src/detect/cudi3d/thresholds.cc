#include "detect/cudi3d/thresholds.h"

#include <algorithm>

#include "detect/cudi3d/decision.h"

namespace kinarc::cudi3d {
namespace {

constexpr float kLowestThreshold = 0.01F;

}  // namespace

ThresholdMatrix::ThresholdMatrix(std::size_t classifiers, std::size_t classes)
    : classes_(classes), precocity_(classifiers * classes), confusion_(precocity_) {}

void ThresholdMatrix::add(std::size_t classifier, std::size_t gesture,
                          std::span<const float> peaks) {
  for (std::size_t predicted = 0; predicted < classes_; ++predicted) {
    if (peaks[predicted] <= 0) continue;
    Mean& mean =
        (predicted == gesture ? precocity_ : confusion_)[classifier * classes_ + predicted];
    mean.value += (peaks[predicted] - mean.value) / ++mean.count;
  }
}

std::vector<float> ThresholdMatrix::thresholds() const {
  std::vector<float> values(precocity_.size(), kUnreachable);
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (precocity_[at].count == 0) continue;
    values[at] = std::max((precocity_[at].value + confusion_[at].value) / 2, kLowestThreshold);
  }
  return values;
}

}  // namespace kinarc::cudi3d
