#pragma once

#include <array>
#include <cstdint>

#include "body/skeleton.h"

namespace kinarc::synthetic {

/// What a figure can move; a plain enum, because its values index a Posture. Angles are in degrees,
/// and all zeros is standing with the arms down.
enum Channel : std::uint8_t {
  // clang-format off
  // Of the right side; the left's follow in the same order.
  kRaise,  // The upper arm, from hanging.
  kSwing,  // Where it is raised to: 0 is ahead and 90 is out to the side.
  kElbow,
  kTwist,  // Turns the bent forearm about the upper arm, outwards.
  kHip,    // The thigh, forwards.
  kKnee,
  kLeftRaise, kLeftSwing, kLeftElbow, kLeftTwist, kLeftHip, kLeftKnee,
  kBow,      // The trunk, forwards.
  kLean,     // The trunk, to the right.
  kTopple,   // The whole body, forwards.
  kLift,     // Centimetres off the floor.
  kForward,  // Centimetres travelled.
  kChannelCount
  // clang-format on
};
inline constexpr int kSideChannels = kLeftRaise;

using Posture = std::array<float, kChannelCount>;

/// A body's lengths in metres, and how it stands to the camera.
struct Build {
  float trunk = 0.50F;
  float half_shoulders = 0.18F;
  float upper_arm = 0.29F;
  float forearm = 0.25F;
  float thigh = 0.43F;
  float shin = 0.41F;
  float turn_degrees = 0;
};

/// The standard joints in metres: y is up from the floor, and the figure faces a camera at z = 0.
body::Skeleton place_joints(const Build& build, const Posture& posture);

}  // namespace kinarc::synthetic
