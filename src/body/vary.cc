#include "body/vary.h"

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>

#include "body/limbs.h"

namespace kinarc::body {
namespace {

using Eigen::Vector3f;

// Deviations, in radians.
constexpr float kPitch = 0.08F;
constexpr float kYaw = 0.2F;
constexpr float kRoll = 0.04F;

constexpr float kOverallGain = 0.2F;
constexpr float kVectorGain = 0.25F;
constexpr float kOffset = 0.05F;
constexpr float kRigidity = 0.3F;

constexpr std::size_t kTicksADetour = 12;
// In arm lengths.
constexpr float kLeastDetour = 0.9F;
constexpr float kLongestDetour = 1.4F;

}  // namespace

void restyle(std::span<Pose> poses, const Pose::Vectors& centre, Random& random) {
  const Vector3f axis = random_vector(random, 1).cwiseProduct(Vector3f(kPitch, kYaw, kRoll));
  const Eigen::Matrix3f turn = Eigen::AngleAxisf(axis.norm(), axis.normalized()).toRotationMatrix();
  const float overall = 1 + random.uniform(-kOverallGain, kOverallGain);
  Pose::Vectors gains;
  Pose::Vectors new_centre = centre;
  for (int v = 0; v < kVectorCount; ++v) {
    gains.col(v).setConstant(overall * (1 + random.uniform(-kVectorGain, kVectorGain)));
    // Trackers agree least on where the head is: some give the nose.
    if (v != kTravel)
      new_centre.col(v) += random_vector(random, v == kHeadUp ? 4 * kOffset : kOffset);
  }
  for (Pose& pose : poses) {
    Pose::Vectors scaled = new_centre + (pose.vectors - centre).cwiseProduct(gains);
    // A wider movement swings further, but does not make a straight arm longer.
    Excursions stretch = ((pose.vectors.colwise().squaredNorm().array() + 0.01F) /
                          (scaled.colwise().squaredNorm().array() + 0.01F))
                             .sqrt();
    stretch[kHandsApart] = stretch[kTravel] = 1;
    scaled.array().rowwise() *= 1 + kRigidity * (stretch - 1);
    pose.vectors = turn.lazyProduct(scaled);
  }
}

void disguise(std::span<Pose> poses, Random& random) {
  const Pose::Vectors home = poses.front().vectors;
  const Excursions reach = excursions(poses);
  Pose::Vectors gains = Pose::Vectors::Ones();
  for (int v = 0; v < kVectorCount; ++v) {
    if (v != kTravel && reach[v] < 0.3F * reach.maxCoeff())
      gains.col(v).setConstant(random.uniform(0, 0.5F));
  }
  const Vector3f bend = any_bend(kRightArm, random);
  const float share = random.uniform();
  for (Pose& pose : poses) {
    pose.vectors = home + (pose.vectors - home).cwiseProduct(gains);
    for (const Vector arm : {kLeftArm, kRightArm}) {
      auto upper = pose.vectors.col(upper_bone(arm));
      upper += share * (upper_bone_for(pose.vectors.col(arm), sided(arm, bend)) - upper);
    }
  }
}

bool lead_astray(std::span<Pose> poses, Random& random) {
  const Pose::Vectors home = poses.front().vectors;
  const Excursions reach = excursions(poses);
  const float longest = std::max(reach[kLeftArm], reach[kRightArm]);
  if (longest < 0.6F) return false;
  Path detours(2 + poses.size() / kTicksADetour);
  for (Vector3f& detour : detours) {
    detour = random_vector(random, 1).normalized();
    detour *= random.uniform(kLeastDetour, kLongestDetour);
  }
  for (const Vector arm : {kLeftArm, kRightArm}) {
    if (reach[arm] < longest / 2) continue;
    const Vector3f bend = any_bend(arm, random);
    for (std::size_t tick = 0; tick < poses.size(); ++tick) {
      const std::size_t at = tick / kTicksADetour;
      const float share = ease(static_cast<float>(tick % kTicksADetour) / kTicksADetour);
      const Vector3f detour = detours[at] + share * (detours[at + 1] - detours[at]);
      Pose::Vectors& pose = poses[tick].vectors;
      const Vector3f was = pose.col(arm);
      // The detour fades as the arm comes home.
      const float away = std::min(2 * (was - home.col(arm)).norm() / reach[arm], 1.0F);
      const Vector3f end = within_reach(was + away * sided(arm, detour));
      auto upper = pose.col(upper_bone(arm));
      upper += away * (upper_bone_for(end, upper - was + 0.2F * bend) - upper);
      shift_limb_end(pose, arm, end - was);
    }
  }
  return true;
}

}  // namespace kinarc::body
