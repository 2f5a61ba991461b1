#include "classify/cudi3d/clip_path.h"

#include <Eigen/Geometry>
#include <algorithm>
#include <numeric>

#include "classify/clip_motion.h"
#include "classify/trace.h"
#include "detect/cudi3d/features.h"
#include "detect/cudi3d/parameters.h"
#include "motion/pose_stream.h"

namespace kinarc::classify::offline {
namespace {

constexpr motion::Measure kMeasure{.slack = 0.04F};
constexpr cudi3d::FeatureSet kFeatures{.levels = 2, .poses = true};

struct MomentGroup {
  std::vector<int> vectors;
  TraceScale scale;
};

std::span<const MomentGroup> moment_groups() {
  constexpr TraceScale kArmScale{.place = 0.3F, .velocity = 0.6F};
  static const std::vector<MomentGroup> kGroups = {
      {{body::kLeftArm, body::kLeftUpperArm}, kArmScale},
      {{body::kRightArm, body::kRightUpperArm}, kArmScale},
      {{body::kLeftArm, body::kRightArm}, kArmScale},
      {{body::kLeftLeg, body::kRightLeg, body::kTorso}, {.place = 0.1F, .velocity = 0.3F}},
  };
  return kGroups;
}

/// Equation 1 for each limb, and the directions of the upper arms, the thighs and the torso.
body::Pose pose_at(const ClipMotion& motion, std::size_t tick, bool flat) {
  constexpr std::array kRoots = {body::kLeftShoulder, body::kRightShoulder, body::kLeftHip,
                                 body::kRightHip};
  const auto joints = motion[tick];
  body::Pose pose{.vectors = body::rest_vectors(), .seen = body::kAllParts};
  for (int limb = 0; limb < body::kLimbCount; ++limb) {
    const int root = kRoots[limb];
    const Eigen::Vector3f upper = joints.col(root + 1) - joints.col(root);
    const Eigen::Vector3f lower = joints.col(root + 2) - joints.col(root + 1);
    // In a picture, a limb that points at the camera looks short, and must stay so.
    const float usual = limb < body::kLeftLeg ? 1 : motion.leg_length;
    const float least = flat ? usual : 1e-6F;
    pose.vectors.col(limb) = (upper + lower) / std::max(upper.norm() + lower.norm(), least);
    pose.vectors.col(body::kLeftUpperArm + limb) = upper / std::max(upper.norm(), least / 2);
  }
  pose.vectors.col(body::kTorso) = (between(joints, body::kLeftShoulder, body::kRightShoulder) -
                                    between(joints, body::kLeftHip, body::kRightHip))
                                       .normalized();
  return pose;
}

void vary(cudi3d::Window& window, Random& random) {
  const Eigen::AngleAxisf turn(random.normal(0.15F), Eigen::Vector3f::UnitY());
  const Eigen::AngleAxisf tilt(random.normal(0.1F), Eigen::Vector3f::UnitX());
  Eigen::Matrix3f transform = (turn * tilt).toRotationMatrix();
  for (int axis = 0; axis < 3; ++axis) transform.col(axis) *= 1 + random.normal(0.1F);
  motion::PathPoint shift;
  for (float& value : shift.reshaped()) value = random.normal(0.05F);
  for (motion::PathPoint& point : window) point = (transform.lazyProduct(point) + shift).eval();
}

}  // namespace

ClipPath::ClipPath(const Clip& clip, body::Parts parts) {
  body::require_parts(clip.rig, parts);
  const bool flat = (parts & body::kDepth) == 0;
  const ClipMotion motion = motion_of(fill_track(clip.rig, clip.track), clip.rig.up, flat);
  for (std::size_t tick = 0; tick < motion.ticks.count; ++tick) {
    points_.push_back(motion::path_point(pose_at(motion, tick, flat), parts));
  }
  lengths_ = motion::lengths_along(points_, kMeasure);
}

std::size_t ClipPath::feature_count() {
  std::size_t count = kFeatures.count();
  for (const MomentGroup& group : moment_groups()) count += moments_size(group.vectors.size(), 1);
  return count;
}

std::size_t ClipPath::tick_at(double length) const {
  return std::ranges::lower_bound(lengths_, length) - lengths_.begin();
}

Windows ClipPath::windows(float size, float until) const {
  Windows windows{size, std::vector<std::size_t>(tick_at(until) - tick_at(size))};
  std::iota(windows.ticks.begin(), windows.ticks.end(), tick_at(size));
  return windows;
}

Windows ClipPath::whole() const {
  return {std::max(static_cast<float>(lengths_.back()), cudi3d::kSmallestWindow),
          {points_.size() - 1}};
}

void ClipPath::describe(const Windows& windows, learn::MatrixOut rows, Random* variation) const {
  if (windows.ticks.empty()) return;
  motion::Path path(kMeasure, windows.size);
  std::vector<cudi3d::Window> points(windows.ticks.size());
  const std::size_t moments = feature_count() - kFeatures.count();
  for (std::size_t i = 0, pushed = 0; i < points.size(); ++i) {
    const std::size_t tick = windows.ticks[i];
    while (pushed <= tick) path.push(points_[pushed++]);
    path.window(windows.size, points[i]);
    if (variation != nullptr) vary(points[i], *variation);
    add_moments(tick_at(lengths_[tick] - windows.size), tick, rows.row(i));
  }
  kFeatures.describe(points, {rows.data + moments, rows.rows, kFeatures.count(), rows.stride});
}

void ClipPath::add_moments(std::size_t first, std::size_t last, float* out) const {
  const learn::Rows frames(
      {points_[first].data(), last + 1 - first, motion::PathPoint::SizeAtCompileTime});
  std::vector<float> arcs;
  for (std::size_t tick = first; tick < last; ++tick) {
    arcs.push_back(static_cast<float>(lengths_[tick + 1] - lengths_[tick]));
  }
  const learn::Rows trace = trace_of(frames, steps_along(arcs), motion::kTickRate);
  for (const MomentGroup& group : moment_groups()) {
    out = std::ranges::copy(moments_of(channels_of(trace, group.vectors, group.scale), 1), out).out;
  }
}

}  // namespace kinarc::classify::offline
