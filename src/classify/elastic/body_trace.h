#pragma once

#include <cstdint>

#include "body/pose.h"
#include "kinarc/clips.h"
#include "learn/rows.h"

namespace kinarc::classify::elastic {

/// The vectors of BodyTrace::skeleton. A limb's joints are measured from its root.
enum TraceVector : std::uint8_t {
  // clang-format off
  kLeftElbow, kLeftWrist, kLeftHand, kLeftKnee, kLeftAnkle,
  kRightElbow, kRightWrist, kRightHand, kRightKnee, kRightAnkle,
  kTorso, kShoulders, kHead, kTravel,
  // From where the shoulders began. These stay sound when a tracker muddles the trunk, as in a bow.
  kHeadPlace, kLeftHandPlace, kRightHandPlace, kUpperCentre, kWholeCentre,
  // Some of the first again, mirrored if the left side moves more: a left-hander looks like a right-hander
  // in these, while the others still tell a left punch from a right one.
  kLeadElbow, kLeadWrist, kLeadHand, kOtherWrist, kLeadTorso, kLeadTravel,
  kTraceVectorCount
  // clang-format on
};

/// What a clip shows: body::kArms, kTrunk and kLegs, and this.
inline constexpr body::Parts kVideo = 64U;

struct BodyTrace {
  learn::Rows skeleton;
  learn::Rows extremities;  ///< Zeros without depth video.
  body::Parts shown = 0;
};

BodyTrace trace_body(const Clip& clip, bool flatten, bool use_video);

/// How far a vector strays from its mean place, as a root mean square.
float spread_of(const learn::Rows& trace, int vector);

}  // namespace kinarc::classify::elastic
