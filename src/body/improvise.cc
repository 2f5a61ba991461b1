#include "body/improvise.h"

#include <Eigen/Geometry>
#include <algorithm>

#include "body/limbs.h"
#include "body/strokes.h"

namespace kinarc::body {
namespace {

using Eigen::Vector3f;

constexpr float kArmsChance = 0.9F;
constexpr float kLegsChance = 0.25F;
constexpr float kTrunkChance = 0.4F;
constexpr float kTumbleChance = 0.1F;

/// Seldom behind the back or far across the body.
Vector3f wrist_place(Random& random) {
  Vector3f direction = (random_vector(random, 1) + Vector3f(0.25F, 0.1F, -0.5F)).normalized();
  if (direction.z() > 0.3F) direction.z() *= -1;
  return direction * std::min(random.uniform(0.4F, 1.15F), 0.99F);
}

Vector3f ankle_place(Random& random) {
  const Vector3f swing = random_vector(random, 1).cwiseProduct(Vector3f(0.35F, 0, 0.45F));
  return (swing + Vector3f(0.1F, -1, 0)).normalized() *
         std::min(random.uniform(0.55F, 1.3F), 0.99F);
}

/// A rotation, as its axis times its angle.
Vector3f any_lean(Random& random) {
  return random_vector(random, 1).cwiseProduct(Vector3f(0.3F, 0.4F, 0.2F));
}

Vector3f room_place(Random& random) {
  return random_vector(random, 1).cwiseProduct(Vector3f(0.7F, 0.12F, 0.7F));
}

/// Leaves the first pose, with the jitter of the sequence and a trace of its movement.
void calm(std::span<Pose> poses, float trace) {
  Pose::Vectors first = poses.front().vectors;
  first.col(kTravel).setZero();
  Pose::Vectors slow = first;
  for (Pose& pose : poses) {
    const Pose::Vectors jitter = (pose.vectors - slow).cwiseMax(-0.02F).cwiseMin(0.02F);
    slow += 0.5F * (pose.vectors - slow);
    pose.vectors = first + trace * (slow - first) + jitter / 2;
  }
}

/// Near the path's home, the limb is as the first pose has it.
void follow(std::span<Pose> poses, Vector limb, const Path& path, Random& random) {
  const Vector3f bend = any_bend(limb, random);
  const Vector3f first_end = poses.front().vectors.col(limb);
  const Vector3f first_upper = poses.front().vectors.col(upper_bone(limb));
  const Vector3f end_error = first_end - sided(limb, path.front());
  const Vector3f upper_error = first_upper - upper_bone_for(first_end, bend);
  for (std::size_t tick = 0; tick < poses.size(); ++tick) {
    const float at_home = std::max(1 - 2 * (path[tick] - path.front()).norm(), 0.0F);
    const Vector3f end = within_reach(sided(limb, path[tick]) + at_home * end_error);
    Pose::Vectors& pose = poses[tick].vectors;
    pose.col(upper_bone(limb)) += upper_bone_for(end, bend) + at_home * upper_error - first_upper;
    shift_limb_end(pose, limb, end - first_end);
  }
}

Path limb_path(std::span<const Pose> poses, Vector limb, Random& random) {
  const Vector3f home = sided(limb, poses.front().vectors.col(limb));
  if (kVectors[limb].part == kLegs) return wander(poses.size(), home, {ankle_place, 0.15F}, random);
  return random.chance(0.6F) ? gesticulate(poses.size(), home, random)
                             : wander(poses.size(), home, {wrist_place, 0.28F}, random);
}

/// One limb alone, or both: together, one after the other as in walking, or each its own way.
void move_pair(std::span<Pose> poses, Vector left, Random& random) {
  const Vector right = kVectors[left].mirror;
  const float choice = random.uniform();
  if (choice < 0.55F) {
    const Vector limb = choice < 0.3F ? right : left;
    follow(poses, limb, limb_path(poses, limb, random), random);
    return;
  }
  Path path = limb_path(poses, right, random);
  follow(poses, right, path, random);
  if (choice > 0.9F) {
    path = limb_path(poses, left, random);
  } else if (choice > 0.8F) {
    path.insert(path.begin(), 4 + random.below(10), Vector3f(path.front()));
  }
  follow(poses, left, path, random);
}

/// Turns the parts about the hips, by up to `size` times an everyday lean.
void lean(std::span<Pose> poses, Parts parts, float size, Random& random) {
  const Path leans = wander(poses.size(), Vector3f::Zero(), {any_lean, 0.15F}, random);
  const float gain = size * random.uniform();
  for (std::size_t tick = 1; tick < poses.size(); ++tick) {
    const Eigen::Matrix3f turn =
        Eigen::AngleAxisf(gain * leans[tick].norm(), leans[tick].normalized()).toRotationMatrix();
    Pose::Vectors& pose = poses[tick].vectors;
    for (int v = 0; v < kVectorCount; ++v) {
      if ((kVectors[v].part & parts) != 0) pose.col(v) = turn * pose.col(v);
    }
  }
}

void roam(std::span<Pose> poses, Random& random) {
  const Path places = wander(poses.size(), Vector3f::Zero(), {room_place, 0.1F}, random);
  const float stride = random.uniform();
  for (std::size_t tick = 1; tick < poses.size(); ++tick) {
    poses[tick].vectors.col(kTravel) += stride * stride * (places[tick] - places[tick - 1]);
  }
}

}  // namespace

void improvise(std::span<Pose> poses, Random& random) {
  constexpr Parts kUpperBody = kArms | kTrunk | kHeadPart;
  calm(poses, random.uniform(0, 0.5F));
  if (random.chance(kArmsChance)) move_pair(poses, kLeftArm, random);
  if (random.chance(kLegsChance)) move_pair(poses, kLeftLeg, random);
  if (random.chance(kTrunkChance)) {
    lean(poses, kUpperBody, 1, random);
    roam(poses, random);
  }
  if (random.chance(kTumbleChance)) {
    lean(poses, random.chance(0.5F) ? kUpperBody : kUpperBody | kLegs, 4, random);
  }
}

}  // namespace kinarc::body
