#include "detect/cudi3d/decision.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "detect/cudi3d/histogram.h"

namespace kinarc::cudi3d {
namespace {

/// Sensitivity 1 multiplies a class's score by this, and divides its thresholds; 0 does the
/// reverse.
constexpr float kBoldest = 4;
/// In the best form, a classifier is launched when this share of its window is new.
constexpr float kLaunchShare = 0.5F;
/// The first gesture waits less: no return stroke of an earlier one adds to its path.
constexpr float kFirstLaunchShare = 0.25F;
/// A still body repeats one window, which counts for this many ticks at most.
constexpr int kMostStillTicks = 10;

}  // namespace

Decision::Decision(DecisionRules rules, std::span<const float> sensitivity)
    : rules_(std::move(rules)),
      gains_(rules_.outputs(), 1),
      histograms_(rules_.sizes.size() * rules_.outputs()),
      weighted_(rules_.outputs()),
      evidence_(rules_.classes) {
  for (std::size_t gesture = 0; gesture < sensitivity.size(); ++gesture) {
    gains_[gesture] = std::pow(kBoldest, 2 * sensitivity[gesture] - 1);
  }
  for (std::size_t at = 0; at < rules_.thresholds.size(); ++at) {
    rules_.thresholds[at] /= gains_[at % rules_.classes];
  }
  restart();
}

void Decision::restart() {
  reset(kFirstLaunchShare);
  std::ranges::fill(evidence_, 0);
  still_ticks_ = 0;
  latest_.reset();
}

void Decision::reset(float launch_share) {
  launch_share_ = rules_.literal ? 1 : launch_share;
  std::ranges::fill(histograms_, 0);
  length_ = 0;
}

std::optional<int> Decision::step(std::span<const float> scores, float moved) {
  length_ += moved;
  follow_latest(moved);
  std::ranges::fill(evidence_, 0);
  still_ticks_ = moved > 0 ? 0 : std::min(still_ticks_ + 1, kMostStillTicks);
  if (still_ticks_ == kMostStillTicks) return std::nullopt;

  const std::size_t outputs = rules_.outputs();
  for (std::size_t classifier = 0; classifier < rules_.sizes.size(); ++classifier) {
    if (length_ < rules_.sizes[classifier] * launch_share_) continue;
    weigh(classifier, scores.subspan(classifier * outputs, outputs));
  }
  const std::optional<int> winner = sole_winner();
  if (winner) reset(kLaunchShare);
  const bool is_new = winner && winner != latest_;
  if (latest_) evidence_[*latest_] = 0;
  if (!is_new) return std::nullopt;
  if (!rules_.literal) latest_ = winner;
  since_latest_ = {};
  return winner;
}

void Decision::follow_latest(float moved) {
  if (!latest_) return;
  since_latest_.length += moved;
  since_latest_.ticks += 1;
  const Stretch& repeat = rules_.repeats[*latest_];
  if (since_latest_.length >= repeat.length || since_latest_.ticks >= repeat.ticks) latest_.reset();
}

void Decision::weigh(std::size_t classifier, std::span<const float> scores) {
  float sum = 0;
  for (std::size_t output = 0; output < scores.size(); ++output) {
    sum += weighted_[output] = scores[output] * gains_[output];
  }
  for (float& score : weighted_) score /= sum;
  const auto histogram = std::span(histograms_).subspan(classifier * scores.size(), scores.size());
  const std::size_t predicted = update_histogram(weighted_, histogram);
  if (predicted == rules_.classes) return;
  const float threshold = rules_.thresholds[classifier * rules_.classes + predicted];
  evidence_[predicted] = std::max(evidence_[predicted], histogram[predicted] / threshold);
}

// Equation 9. With two classes or more over their thresholds, the decision is postponed.
std::optional<int> Decision::sole_winner() const {
  const auto reached = [](float share) { return share >= 1; };
  if (std::ranges::count_if(evidence_, reached) != 1) return std::nullopt;
  return static_cast<int>(std::ranges::find_if(evidence_, reached) - evidence_.begin());
}

}  // namespace kinarc::cudi3d
