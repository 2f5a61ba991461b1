#pragma once

#include "classify/method.h"

// Chen, Clarke and Knoll, "Learning Weighted Joint-based Features for Action Recognition using
// Depth Camera". docs/clips.md lists where this departs from the paper.
namespace kinarc::classify::jisa {

Archive train_on_joints(const TrainingClips& clips, const WorkOptions& work);
Archive train_on_pairs(const TrainingClips& clips, const WorkOptions& work);
std::unique_ptr<ClipMethod> load(const Archive& archive, std::size_t classes);

}  // namespace kinarc::classify::jisa
