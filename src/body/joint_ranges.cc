#include "body/joint_ranges.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace kinarc::body {
namespace {

struct Angle {
  Joint from;
  Joint at;
  Joint to;
};

constexpr std::array<Angle, 8> kAngles = {{
    {kLeftShoulder, kLeftElbow, kLeftWrist},
    {kRightShoulder, kRightElbow, kRightWrist},
    {kLeftHip, kLeftShoulder, kLeftElbow},
    {kRightHip, kRightShoulder, kRightElbow},
    {kLeftHip, kLeftKnee, kLeftAnkle},
    {kRightHip, kRightKnee, kRightAnkle},
    {kLeftShoulder, kLeftHip, kLeftKnee},
    {kRightShoulder, kRightHip, kRightKnee},
}};

}  // namespace

void JointRanges::step(const Skeleton& skeleton, const Eigen::Vector3f& up) {
  Cosines dots;
  Cosines squares;
  for (int i = 0; const Angle& angle : kAngles) {
    // An upper-body rig has no hips; straight down is where they would be.
    const bool hipless =
        (angle.at == kLeftShoulder || angle.at == kRightShoulder) && !tracked(skeleton, angle.from);
    const Eigen::Vector3f first =
        hipless ? Eigen::Vector3f(-up) : skeleton.col(angle.from) - skeleton.col(angle.at);
    const Eigen::Vector3f second = skeleton.col(angle.to) - skeleton.col(angle.at);
    dots[i] = first.dot(second);
    squares[i++] = first.squaredNorm() * second.squaredNorm();
  }
  const Cosines now = dots / squares.sqrt();
  // Extremes collect noise, so they are taken of the mean of two ticks.
  const Cosines smooth = ticks_ == 0 ? now : Cosines((now + last_) / 2);
  last_ = now;
  recent_[ticks_++ % kRecentTicks] = smooth;
  include(smooth);
}

void JointRanges::begin(float ticks_ago) {
  lowest_.setOnes();
  highest_.setConstant(-1);
  const std::size_t count =
      std::min({static_cast<std::size_t>(ticks_ago) + 1, ticks_, kRecentTicks});
  for (std::size_t back = 1; back <= count; ++back)
    include(recent_[(ticks_ - back) % kRecentTicks]);
}

JointRanges::Range JointRanges::widest() const {
  const Cosines degrees =
      (lowest_.max(-1).acos() - highest_.min(1).acos()) * (180 / std::numbers::pi_v<float>);
  Eigen::Index joint = 0;
  if (degrees.maxCoeff(&joint) <= 0) return {};
  return {.joint = kJointNames[kAngles[joint].at], .degrees = degrees[joint]};
}

void JointRanges::include(const Cosines& cosines) {
  // Comparisons, so that an untracked joint's NaN changes nothing.
  lowest_ = (cosines < lowest_).select(cosines, lowest_);
  highest_ = (cosines > highest_).select(cosines, highest_);
}

}  // namespace kinarc::body
