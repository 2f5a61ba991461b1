#include "detect/arcnet/perception.h"

#include <algorithm>

#include "detect/arcnet/phases.h"

namespace kinarc::arcnet {
namespace {

// Beliefs and scores are running means, which forget at these rates over the performance so far.
constexpr float kQuickRate = 4;
constexpr float kSlowRate = 4.5F;
constexpr float kQuickFloor = 0.5F;
/// A quick gesture is past the firing tick in no time, so the start of its recovery counts too.
constexpr float kRecoveryShare = 0.5F;

}  // namespace

Perception::Perception(const learn::Ensemble& network, body::Parts parts, std::size_t classes)
    : network_(network), scratch_(network.scratch()), history_(parts), beliefs_(classes) {}

void Perception::step(const body::Pose& pose) {
  history_.push(pose);
  history_.features(features_);
  const learn::Ensemble::Answer answer = network_.answer(features_, scratch_);
  ticks_since_start_ = decode_ticks(answer.number);
  const float per_tick = 1 / std::max(ticks_since_start_, 5.0F);
  const float quick = std::min(kQuickFloor + kQuickRate * per_tick, 1.0F);
  const float slow = std::min(kSlowRate * per_tick, 1.0F);
  for (int gesture = 0; Belief & belief : beliefs_) {
    const float* p = &answer.probabilities[state_of(gesture++, 0)];
    const float approaching = p[kOpening] + p[kBuilding] + p[kClosing] + p[kJustBefore];
    const float arrived = p[kAtPoint] + p[kJustAfter] + kRecoveryShare * p[kRecovering];
    const float progress = 0.1F * p[kOpening] + 0.35F * p[kBuilding] + 0.6F * p[kClosing] +
                           0.85F * p[kJustBefore] + arrived;
    belief.opening += quick * (p[kOpening] - belief.opening);
    belief.approaching += quick * (approaching - belief.approaching);
    belief.arrived += quick * (arrived - belief.arrived);
    belief.leaving +=
        quick * ((1 - kRecoveryShare) * p[kRecovering] + p[kSettling] - belief.leaving);
    belief.progress = progress / (approaching + arrived);
    belief.score += slow * (belief.timely() - belief.score);
  }
}

void Perception::restart() {
  history_.restart();
  scratch_.forget();
  std::ranges::fill(beliefs_, Belief());
}

}  // namespace kinarc::arcnet
