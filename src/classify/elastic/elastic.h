#pragma once

#include "classify/method.h"

// The default clip method: kernels on the traces of body parts, summed, under ridge regression.
namespace kinarc::classify::elastic {

Archive train(const TrainingClips& clips, const WorkOptions& work);
std::unique_ptr<ClipMethod> load(const Archive& archive, std::size_t classes);

}  // namespace kinarc::classify::elastic
