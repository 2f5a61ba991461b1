#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <span>

#include "base/random.h"
#include "body/pose.h"
#include "body/strokes.h"

// Moving a pose's limbs so that it stays a body.
namespace kinarc::body {

/// Turns a vector for the right side into one for the limb's side, and back.
inline Eigen::Vector3f sided(Vector limb, const Eigen::Vector3f& vector) {
  return {kVectors[limb].mirror > limb ? -vector.x() : vector.x(), vector.y(), vector.z()};
}

/// The column of a limb's upper bone.
constexpr int upper_bone(Vector limb) { return limb + kLimbCount; }

/// A way in which the limb's elbow or knee might point.
inline Eigen::Vector3f any_bend(Vector limb, Random& random) {
  return sided(
      limb, kVectors[limb].part == kArms
                ? Eigen::Vector3f(Eigen::Vector3f(0.5F, -1, 0.4F) + random_vector(random, 0.35F))
                : Eigen::Vector3f(Eigen::Vector3f(0.1F, 0.2F, -1) + random_vector(random, 0.15F)));
}

/// The upper bone of a limb of two equal bones that reaches `end` and bends towards `bend`.
inline Eigen::Vector3f upper_bone_for(const Eigen::Vector3f& end, const Eigen::Vector3f& bend) {
  const Eigen::Vector3f out = bend - end * (bend.dot(end) / (end.squaredNorm() + 1e-3F));
  return end + out.normalized() * std::sqrt(std::max(1 - end.squaredNorm(), 0.0F));
}

inline Eigen::Vector3f within_reach(const Eigen::Vector3f& end) {
  return end / std::max(end.norm(), 1.0F);
}

inline void shift_limb_end(Pose::Vectors& pose, Vector limb, const Eigen::Vector3f& shift) {
  pose.col(limb) += shift;
  if (kVectors[limb].part == kArms)
    pose.col(kHandsApart) += shift * (limb == kLeftArm ? 0.5F : -0.5F);
}

using Excursions = Eigen::Array<float, 1, kVectorCount>;

/// The farthest that each vector gets from its first value.
inline Excursions excursions(std::span<const Pose> poses) {
  Excursions farthest = Excursions::Zero();
  for (const Pose& pose : poses) {
    farthest = farthest.max((pose.vectors - poses.front().vectors).colwise().squaredNorm().array());
  }
  return farthest.sqrt();
}

}  // namespace kinarc::body
