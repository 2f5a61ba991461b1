#pragma once

#include <vector>

#include "detect/arcnet/parameters.h"
#include "detect/training_set.h"
#include "kinarc/work.h"

namespace kinarc::arcnet {

struct Calibration {
  std::vector<ClassRule> rules;
  std::vector<stream::HeldOutEvent> events;  ///< What those rules give on the held-out folds.
};

/// Runs each member on the fold that it has not seen, and chooses each class's rule by the result.
Calibration calibrate(const stream::TrainingSet& set, const Members& members,
                      const WorkOptions& work);

}  // namespace kinarc::arcnet
