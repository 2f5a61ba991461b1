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
  Cosines& oldest = recent_[ticks_ % kRecentTicks];
  if (ticks_++ >= first_tick_ + kRecentTicks) forgotten_.include(oldest);
  oldest = smooth;
}

std::size_t JointRanges::remembered(float ticks) const {
  return std::min(static_cast<std::size_t>(std::clamp<float>(ticks, 0, kRecentTicks)), ticks_);
}

void JointRanges::begin(float ticks_ago) {
  forgotten_ = {};
  first_tick_ = ticks_ - remembered(ticks_ago + 1);
}

JointRanges::Range JointRanges::widest(float ticks_ago) const {
  Extremes extremes = forgotten_;
  for (std::size_t tick = std::max(first_tick_, ticks_ - remembered(kRecentTicks));
       tick < ticks_ - remembered(ticks_ago); ++tick) {
    extremes.include(recent_[tick % kRecentTicks]);
  }
  const Cosines degrees = (extremes.lowest.max(-1).acos() - extremes.highest.min(1).acos()) *
                          (180 / std::numbers::pi_v<float>);
  Eigen::Index joint = 0;
  if (degrees.maxCoeff(&joint) <= 0) return {};
  return {.joint = kJointNames[kAngles[joint].at], .degrees = degrees[joint]};
}

void JointRanges::Extremes::include(const Cosines& cosines) {
  // Comparisons, so that an untracked joint's NaN changes nothing.
  lowest = (cosines < lowest).select(cosines, lowest);
  highest = (cosines > highest).select(cosines, highest);
}

}  // namespace kinarc::body
