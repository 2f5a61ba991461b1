#pragma once

#include <span>
#include <vector>

#include "detect/cudi3d/decision.h"
#include "detect/cudi3d/held_out.h"
#include "detect/training_set.h"

// What training learns by simulating detection on held-out folds.
namespace kinarc::cudi3d {

/// Equation 8's thresholds, from each performance's start to its point.
std::vector<float> simulate_thresholds(const HeldOutScores& scores, const DecisionRules& rules);

/// The rules with their thresholds scaled to give the best F1.
DecisionRules calibrate(const HeldOutScores& scores, const DecisionRules& rules);

/// The training set's marks, each with its point moved to the event that recognised it, if any.
Marks marks_as_recognised(const Paths& paths, std::span<const stream::HeldOutEvent> events);

}  // namespace kinarc::cudi3d
