#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <optional>
#include <vector>

#include "classify/filled_track.h"
#include "learn/rows.h"

namespace kinarc::classify {

/// A clip's movement, smoothed, on the steady clock of motion::kTickRate. It is in arm lengths; x
/// points to the person's right as the clip begins, y up and z behind them. Joints that were never
/// seen stand where they would at ease. Unlike a stream's poses, it draws on the whole clip.
struct ClipMotion {
  learn::Rows ticks;  ///< A Skeleton a row.
  float leg_length = 0;
  /// kTraceSteps moments, in ticks, spread along the clip's arc.
  std::vector<float> steps;

  [[nodiscard]] Eigen::Map<const body::Skeleton> operator[](std::size_t tick) const {
    return Eigen::Map<const body::Skeleton>(ticks[tick].data());
  }
};

/// With `flatten`, z is dropped, as if the person had been filmed from the front.
ClipMotion motion_of(const FilledTrack& track, std::optional<Axis> up, bool flatten);

/// The point between two joints.
template <typename Joints>
Eigen::Vector3f between(const Joints& joints, int left, int right) {
  return (joints.col(left) + joints.col(right)) / 2;
}

}  // namespace kinarc::classify
