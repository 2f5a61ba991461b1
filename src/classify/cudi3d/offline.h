#pragma once

#include "classify/method.h"

// CuDi3D for pre-cut clips: section 5 of the paper, on the stream method's windows and classifiers.
namespace kinarc::classify::offline {

Archive train(const TrainingClips& clips, const WorkOptions& work);
std::unique_ptr<ClipMethod> load(const Archive& archive, std::size_t classes);

}  // namespace kinarc::classify::offline
