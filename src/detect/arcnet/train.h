#pragma once

#include "detect/arcnet/fit.h"
#include "detect/training_set.h"
#include "kinarc/train.h"

namespace kinarc::arcnet {

inline constexpr int kFolds = kMembers;

stream::Trained train(const stream::TrainingSet& set, const TrainOptions& options,
                      const WorkOptions& work);

}  // namespace kinarc::arcnet
