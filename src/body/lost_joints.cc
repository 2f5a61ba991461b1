#include "body/lost_joints.h"

#include <limits>

namespace kinarc::body {

bool LostJoints::fill(double seconds, Skeleton& skeleton) {
  Eigen::Vector3f shift = Eigen::Vector3f::Zero();
  float witnesses = 0;
  for (const Joint joint : {kLeftShoulder, kRightShoulder, kLeftHip, kRightHip}) {
    if (!tracked(skeleton, joint) || !tracked(last_, joint)) continue;
    shift += skeleton.col(joint) - last_.col(joint);
    ++witnesses;
  }
  std::array<double, kJointCount> seen = last_seen_;
  for (int joint = 0; joint < kJointCount; ++joint) {
    if (tracked(skeleton, joint)) {
      seen[joint] = seconds;
    } else if (witnesses > 0 && seconds - seen[joint] <= kHoldSeconds) {
      skeleton.col(joint) = last_.col(joint) + shift / witnesses;
    }
  }
  if (!tracked(skeleton, kLeftShoulder) || !tracked(skeleton, kRightShoulder)) return false;
  // Some trackers send an absent player as zeros.
  if (skeleton.col(kLeftShoulder) == skeleton.col(kRightShoulder) &&
      skeleton.col(kLeftShoulder).isZero(0)) {
    return false;
  }
  last_ = skeleton;
  last_seen_ = seen;
  return true;
}

void LostJoints::restart() { last_.setConstant(std::numeric_limits<float>::quiet_NaN()); }

}  // namespace kinarc::body
