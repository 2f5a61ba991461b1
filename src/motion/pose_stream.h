#pragma once

#include <functional>
#include <span>
#include <vector>

#include "body/pose.h"
#include "kinarc/recording.h"

namespace kinarc::motion {

/// Methods see movement on a steady clock of this many ticks a second, whatever the tracker's rate.
inline constexpr double kTickRate = 30;

/// A stretch of one person's movement with no long gap in it: a pose for each tick.
struct Movement {
  double first_seconds = 0;
  std::vector<body::Pose> poses;
};

/// A track as a live detector sees it, cut where the person was lost for long.
std::vector<Movement> movements_of(const Rig& rig, const Track& track);

}  // namespace kinarc::motion
