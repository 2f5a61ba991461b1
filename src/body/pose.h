#pragma once

#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "kinarc/recording.h"

namespace kinarc::body {

/// What a tracker may or may not see, as bits.
using Parts = std::uint8_t;
inline constexpr Parts kArms = 1U;         ///< Shoulders, elbows and wrists.
inline constexpr Parts kLegs = 2U;         ///< Hips, knees and ankles.
inline constexpr Parts kTrunk = 4U;        ///< Shoulders and hips.
inline constexpr Parts kHeadPart = 8U;     ///< The head.
inline constexpr Parts kTravelPart = 16U;  ///< The body's place in the room.
inline constexpr Parts kDepth = 32U;       ///< A third coordinate.
inline constexpr Parts kAllParts = 63U;

/// The columns of a Pose. The limbs come first.
enum Vector : std::uint8_t {
  // clang-format off
  // From a limb's root to its end, over the limb's length: CuDi3D's equation 1.
  kLeftArm, kRightArm, kLeftLeg, kRightLeg,
  // Directions.
  kLeftUpperArm, kRightUpperArm, kLeftThigh, kRightThigh, kTorso, kHeadUp, kShoulders,
  kHandsApart,  // From the right wrist to the left, over both arms' length.
  kTravel,      // The step since the last tick, in arm lengths.
  kVectorCount
  // clang-format on
};
inline constexpr int kLimbCount = 4;

struct VectorInfo {
  Parts part;     ///< What must be seen to measure it.
  Vector mirror;  ///< Its counterpart on the other side of the body.
  bool sideways;  ///< It joins the two sides, so mirroring also reverses it.
  std::array<float, 3>
      rest;  ///< Its value when standing at ease, which stands in until it is seen.
};

inline constexpr std::array<VectorInfo, kVectorCount> kVectors = {{
    {kArms, kRightArm, false, {-0.2F, -0.95F, -0.1F}},
    {kArms, kLeftArm, false, {0.2F, -0.95F, -0.1F}},
    {kLegs, kRightLeg, false, {0, -1, 0}},
    {kLegs, kLeftLeg, false, {0, -1, 0}},
    {kArms, kRightUpperArm, false, {-0.24F, -0.97F, 0}},
    {kArms, kLeftUpperArm, false, {0.24F, -0.97F, 0}},
    {kLegs, kRightThigh, false, {0, -1, 0}},
    {kLegs, kLeftThigh, false, {0, -1, 0}},
    {kTrunk, kTorso, false, {0, 1, 0}},
    {kHeadPart, kHeadUp, false, {0, 1, 0}},
    {kArms, kShoulders, true, {1, 0, 0}},
    {kArms, kHandsApart, true, {-0.55F, 0, 0}},
    {kTravelPart, kTravel, false, {0, 0, 0}},
}};

/// A body at one moment, free of its size, its unit and the camera's place. x points to the
/// person's right, y up against gravity and z behind them; z is 0 in 2D.
struct Pose {
  using Vectors = Eigen::Matrix<float, 3, kVectorCount>;

  Vectors vectors;
  Parts seen = 0;  ///< The vectors of other parts hold their last values.
};

Pose::Vectors rest_vectors();

/// The same pose, made by the other side of the body.
Pose::Vectors mirrored(const Pose::Vectors& vectors);

/// The parts that a rig has the joints for.
Parts parts_of(const Rig& rig);

/// The standard joints that it takes to see the parts.
std::vector<std::string> joints_for(Parts parts);

/// Throws Error, naming the missing joints, unless the rig can see the parts.
void require_parts(const Rig& rig, Parts parts);

}  // namespace kinarc::body
