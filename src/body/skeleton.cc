#include "body/skeleton.h"

#include <algorithm>
#include <limits>

#include "base/fail.h"

namespace kinarc::body {

JointMap::JointMap(const Rig& rig) : rig_joints_(rig.joints.size()), flat_(rig.dimensions == 2) {
  if (rig.dimensions != 2 && rig.dimensions != 3) {
    fail("the rig has {} dimensions; it must have 2 or 3", rig.dimensions);
  }
  for (int joint = 0; joint < kJointCount; ++joint) {
    const auto found = std::ranges::find(rig.joints, kJointNames[joint]);
    places_[joint] = found == rig.joints.end() ? -1 : static_cast<int>(found - rig.joints.begin());
  }
  for (const Joint joint : {kLeftWrist, kRightWrist, kLeftAnkle, kRightAnkle}) {
    if (!has(joint)) places_[joint] = places_[joint + 1];
  }
}

Skeleton JointMap::pick(std::span<const Point> frame) const {
  if (frame.size() != rig_joints_) {
    fail("the frame has {} joints, but the rig has {}", frame.size(), rig_joints_);
  }
  Skeleton skeleton = Skeleton::Constant(std::numeric_limits<float>::quiet_NaN());
  for (int joint = 0; joint < kJointCount; ++joint) {
    if (places_[joint] < 0) continue;
    Point point = frame[places_[joint]];
    if (flat_) point.z = 0;
    if (point.tracked()) skeleton.col(joint) << point.x, point.y, point.z;
  }
  return skeleton;
}

}  // namespace kinarc::body
