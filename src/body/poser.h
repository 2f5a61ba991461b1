#pragma once

#include <Eigen/Core>

#include "body/body_frame.h"
#include "body/pose.h"
#include "body/skeleton.h"

namespace kinarc::body {

/// Turns one person's skeletons, tick by tick, into poses.
class Poser {
 public:
  explicit Poser(const Rig& rig);

  /// Both shoulders must be tracked. The pose is always finite.
  const Pose& step(const Skeleton& skeleton);
  void restart();
  [[nodiscard]] const BodyFrame& frame() const { return frame_; }

 private:
  void follow_size(const Skeleton& skeleton);
  [[nodiscard]] Eigen::Vector3f limb(const Skeleton& skeleton, Joint root, float usual) const;
  [[nodiscard]] Eigen::Vector3f direction(const Eigen::Vector3f& bone, float usual) const;
  Eigen::Vector3f travel(const Skeleton& skeleton);

  bool flat_;
  BodyFrame frame_;
  Pose pose_;
  float arm_length_ = 0;  ///< In the tracker's unit; NaN until an arm has been seen.
  float size_ticks_ = 0;
  Eigen::Vector3f last_place_;
};

}  // namespace kinarc::body
