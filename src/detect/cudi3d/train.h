#pragma once

#include "detect/training_set.h"
#include "kinarc/train.h"
#include "kinarc/work.h"

namespace kinarc::cudi3d {

/// Throws Error if an option is out of its range.
stream::Trained train(const stream::TrainingSet& set, const TrainOptions& options,
                      const WorkOptions& work);

}  // namespace kinarc::cudi3d
