#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "kinarc/recording.h"

// The same performance as another tracker would have recorded it.
namespace kinarc::test {

inline Recording transformed(Recording recording, const Eigen::Matrix3f& matrix,
                             const Eigen::Vector3f& shift = Eigen::Vector3f::Zero()) {
  for (Point& point : recording.tracks[0].points) {
    const Eigen::Vector3f moved = matrix * Eigen::Vector3f(point.x, point.y, point.z) + shift;
    point = {moved.x(), moved.y(), moved.z()};
  }
  return recording;
}

/// In pixels, with y down, from far away.
inline Recording flattened(const Recording& recording) {
  Recording flat =
      transformed(recording, Eigen::Vector3f(-300, -300, 0).asDiagonal(), {640, 700, 0});
  flat.rig.dimensions = 2;
  return flat;
}

/// Keeps the joints whose names end in one of the words.
inline Recording with_only(const Recording& recording, const std::vector<std::string_view>& words) {
  const auto kept = [&](const std::string& joint) {
    return std::ranges::any_of(words, [&](std::string_view word) { return joint.ends_with(word); });
  };
  Recording result = recording;
  std::erase_if(result.rig.joints, std::not_fn(kept));
  result.tracks[0].points.clear();
  for (std::size_t i = 0; const Point& point : recording.tracks[0].points) {
    if (kept(recording.rig.joints[i++ % recording.rig.joints.size()])) {
      result.tracks[0].points.push_back(point);
    }
  }
  return result;
}

/// On a clock that runs `speed` times as fast.
inline Recording paced(Recording recording, double speed) {
  for (double& time : recording.tracks[0].times) time /= speed;
  for (Label& label : *recording.labels) {
    for (std::optional<double>* time : {&label.start, &label.end, &label.point}) {
      if (*time) **time /= speed;
    }
  }
  return recording;
}

}  // namespace kinarc::test
