#include "body/poser.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace kinarc::body {
namespace {

// An adult's proportions, in arm lengths. Only 2D data needs them: a bone that points at the
// camera looks short, and must stay short for the pose to be the projection of the 3D one.
constexpr float kUpperArmLength = 0.52F;
constexpr float kForearmLength = 0.48F;
constexpr float kThighLength = 0.8F;
constexpr float kShinLength = 0.75F;
constexpr float kTorsoLength = 0.9F;
constexpr float kShouldersLength = 0.68F;

constexpr float kUnknown = std::numeric_limits<float>::quiet_NaN();
/// In arm lengths a tick. Anything longer is the tracker jumping, not the person.
constexpr float kLongestStep = 0.5F;

Eigen::Vector3f middle(const Skeleton& skeleton, Joint left, Joint right) {
  return (skeleton.col(left) + skeleton.col(right)) / 2;
}

/// From a joint to the next one along its limb.
Eigen::Vector3f bone(const Skeleton& skeleton, int joint) {
  return skeleton.col(joint + 1) - skeleton.col(joint);
}

float limb_length(const Skeleton& skeleton, Joint root) {
  return bone(skeleton, root).norm() + bone(skeleton, root + 1).norm();
}

/// Foreshortening only shortens, so the longest bones tell the size; the second is the steadier.
float flat_arm_length(const Skeleton& skeleton) {
  float longest = 0;
  float second = 0;
  const auto consider = [&](float length) {
    if (length > second) second = std::min(length, longest);
    if (length > longest) longest = length;
  };
  for (const Joint shoulder : {kLeftShoulder, kRightShoulder}) {
    consider(bone(skeleton, shoulder).norm() / kUpperArmLength);
    consider(bone(skeleton, shoulder + 1).norm() / kForearmLength);
  }
  for (const Joint hip : {kLeftHip, kRightHip}) consider(bone(skeleton, hip).norm() / kThighLength);
  consider((skeleton.col(kLeftShoulder) - skeleton.col(kRightShoulder)).norm() / kShouldersLength);
  consider((middle(skeleton, kLeftShoulder, kRightShoulder) - middle(skeleton, kLeftHip, kRightHip))
               .norm() /
           kTorsoLength);
  return second;
}

}  // namespace

Poser::Poser(const Rig& rig) : flat_(rig.dimensions == 2), frame_(rig) { restart(); }

void Poser::restart() {
  frame_.restart();
  pose_.vectors = rest_vectors();
  if (flat_) pose_.vectors.row(2).setZero();
  arm_length_ = kUnknown;
  size_ticks_ = 0;
  last_place_.setConstant(kUnknown);
}

const Pose& Poser::step(const Skeleton& skeleton) {
  follow_size(skeleton);
  const Eigen::Vector3f neck = middle(skeleton, kLeftShoulder, kRightShoulder);
  Pose::Vectors raw;
  raw.col(kLeftArm) = limb(skeleton, kLeftShoulder, 1);
  raw.col(kRightArm) = limb(skeleton, kRightShoulder, 1);
  raw.col(kLeftLeg) = limb(skeleton, kLeftHip, kThighLength + kShinLength);
  raw.col(kRightLeg) = limb(skeleton, kRightHip, kThighLength + kShinLength);
  raw.col(kLeftUpperArm) = direction(bone(skeleton, kLeftShoulder), kUpperArmLength);
  raw.col(kRightUpperArm) = direction(bone(skeleton, kRightShoulder), kUpperArmLength);
  raw.col(kLeftThigh) = direction(bone(skeleton, kLeftHip), kThighLength);
  raw.col(kRightThigh) = direction(bone(skeleton, kRightHip), kThighLength);
  raw.col(kTorso) = direction(neck - middle(skeleton, kLeftHip, kRightHip), kTorsoLength);
  raw.col(kHeadUp) = direction(skeleton.col(kHead) - neck, 0);
  raw.col(kShoulders) =
      direction(skeleton.col(kRightShoulder) - skeleton.col(kLeftShoulder), kShouldersLength);
  raw.col(kHandsApart) = (skeleton.col(kLeftWrist) - skeleton.col(kRightWrist)) / (2 * arm_length_);
  raw.col(kTravel) = travel(skeleton);

  const Pose::Vectors turned = frame_.step(skeleton).lazyProduct(raw);
  pose_.seen = flat_ ? kAllParts & ~kDepth : kAllParts;
  pose_.vectors.col(kTravel).setZero();
  for (int v = 0; v < kVectorCount; ++v) {
    // False for NaN too. No real vector is twice its unit.
    if (turned.col(v).squaredNorm() < 4) {
      pose_.vectors.col(v) = turned.col(v);
    } else {
      pose_.seen &= ~kVectors[v].part;
    }
  }
  return pose_;
}

void Poser::follow_size(const Skeleton& skeleton) {
  float length = 0;
  if (flat_) {
    length = flat_arm_length(skeleton);
  } else {
    const float left = limb_length(skeleton, kLeftShoulder);
    const float right = limb_length(skeleton, kRightShoulder);
    length = (std::fmin(left, right) + std::fmax(left, right)) / 2;
  }
  if (!std::isnormal(length)) return;
  // In a picture, size changes as quickly as the person walks.
  size_ticks_ = std::min(size_ticks_ + 1, flat_ ? 15.0F : 60.0F);
  arm_length_ = size_ticks_ == 1 ? length : arm_length_ + (length - arm_length_) / size_ticks_;
}

Eigen::Vector3f Poser::limb(const Skeleton& skeleton, Joint root, float usual) const {
  const float length = limb_length(skeleton, root);
  return (skeleton.col(root + 2) - skeleton.col(root)) /
         (flat_ ? std::max(length, usual * arm_length_) : length);
}

Eigen::Vector3f Poser::direction(const Eigen::Vector3f& bone, float usual) const {
  return bone / (flat_ ? std::max(bone.norm(), usual * arm_length_) : bone.norm());
}

Eigen::Vector3f Poser::travel(const Skeleton& skeleton) {
  const Eigen::Vector3f place = middle(skeleton, kLeftHip, kRightHip);
  const Eigen::Vector3f step = (place - last_place_) / arm_length_;
  last_place_ = place;
  // A tracker that keeps the hips at its origin does not know where the person is.
  const float near_origin = 0.05F * arm_length_;
  if (!(place.norm() > near_origin) || skeleton.col(kPelvis).norm() < near_origin) {
    return Eigen::Vector3f::Constant(kUnknown);
  }
  return step.norm() < kLongestStep ? step : Eigen::Vector3f::Zero();
}

}  // namespace kinarc::body
