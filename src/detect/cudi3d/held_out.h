#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/parallel.h"
#include "detect/cudi3d/classifiers.h"
#include "detect/cudi3d/decision.h"
#include "detect/cudi3d/examples.h"
#include "detect/training_set.h"

namespace kinarc::cudi3d {

/// Every tick's scores, from the classifiers that did not learn from its fold. Scores do not depend
/// on decisions, so any rules can be tried on them.
class HeldOutScores {
 public:
  /// `folds` holds each fold's classifiers. The meter advances once for each take.
  HeldOutScores(const Paths& paths, FeatureSet features, std::size_t outputs,
                std::span<const std::vector<Classifier>> folds, ProgressMeter& meter);

  /// Classifiers × outputs.
  [[nodiscard]] std::span<const float> at(std::size_t take, int tick) const;

  /// The events that the live detector would raise, in order of take and tick.
  [[nodiscard]] std::vector<stream::HeldOutEvent> replay(const DecisionRules& rules) const;

  [[nodiscard]] const Paths& paths() const { return paths_; }

 private:
  struct TakeScores {
    std::vector<float> values;
    std::vector<std::size_t> offsets;  // For each tick; ticks with the same scores share them.
  };

  const Paths& paths_;
  std::size_t width_;
  std::vector<TakeScores> takes_;
};

}  // namespace kinarc::cudi3d
