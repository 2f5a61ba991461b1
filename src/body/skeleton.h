#pragma once

#include <Eigen/Core>
#include <array>
#include <cmath>
#include <span>
#include <string_view>

#include "kinarc/recording.h"

namespace kinarc::body {

/// The standard joints; a plain enum, because its values index a Skeleton.
enum Joint : std::uint8_t {
  // clang-format off
  kPelvis, kSpine, kNeck, kHead,
  kLeftShoulder, kLeftElbow, kLeftWrist, kLeftHand,
  kRightShoulder, kRightElbow, kRightWrist, kRightHand,
  kLeftHip, kLeftKnee, kLeftAnkle, kLeftFoot,
  kRightHip, kRightKnee, kRightAnkle, kRightFoot,
  kJointCount
  // clang-format on
};

inline constexpr std::array<std::string_view, kJointCount> kJointNames = {
    // clang-format off
    "pelvis", "spine", "neck", "head",
    "left_shoulder", "left_elbow", "left_wrist", "left_hand",
    "right_shoulder", "right_elbow", "right_wrist", "right_hand",
    "left_hip", "left_knee", "left_ankle", "left_foot",
    "right_hip", "right_knee", "right_ankle", "right_foot",
    // clang-format on
};

/// The standard joints in the tracker's coordinates, a column each; NaN where there is none.
using Skeleton = Eigen::Matrix<float, 3, kJointCount>;

inline bool tracked(const Skeleton& skeleton, int joint) { return !std::isnan(skeleton(0, joint)); }

/// Finds the standard joints in a rig. Hands and feet stand in where it has no wrists or ankles.
class JointMap {
 public:
  explicit JointMap(const Rig& rig);

  [[nodiscard]] bool has(Joint joint) const { return places_[joint] >= 0; }
  /// Throws Error if the frame does not have the rig's number of joints.
  [[nodiscard]] Skeleton pick(std::span<const Point> frame) const;

 private:
  std::array<int, kJointCount> places_{};
  std::size_t rig_joints_;
  bool flat_;
};

}  // namespace kinarc::body
