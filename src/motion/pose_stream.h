#pragma once

#include <limits>
#include <span>
#include <vector>

#include "body/lost_joints.h"
#include "body/pose.h"
#include "body/poser.h"
#include "body/skeleton.h"
#include "kinarc/recording.h"

namespace kinarc::motion {

/// Methods see movement on a steady clock of this many ticks a second, whatever the tracker's rate.
inline constexpr double kTickRate = 30;

/// A person who is not tracked for longer than this has left, and starts afresh when they return.
inline constexpr double kLongestGapSeconds = 2;

/// Turns one person's frames, at any rate, into a pose for each tick. It never looks ahead: a
/// tick is interpolated between the newest frame and the one before.
class PoseStream {
 public:
  explicit PoseStream(const Rig& rig) : map_(rig), poser_(rig) {}

  /// Whether a frame at this time would come after too long a gap.
  [[nodiscard]] bool lost_by(double seconds) const {
    return running_ && seconds - newest_seconds_ > kLongestGapSeconds;
  }

  /// Takes a frame. Throws Error if time goes backwards; ignores a frame with the last one's time.
  void push(double seconds, std::span<const Point> joints);
  /// The next tick that the frames so far cover, or null. Take them all before the next push.
  const body::Pose* next();
  /// Forgets the person and the clock.
  void restart();

  /// These three describe the tick that next() gave last.
  [[nodiscard]] double tick_seconds() const { return first_seconds_ + (ticks_ - 1) / kTickRate; }
  [[nodiscard]] const body::Skeleton& skeleton() const { return tick_skeleton_; }
  [[nodiscard]] const Eigen::Vector3f& up() const { return poser_.frame().up(); }
  /// The time of the first tick since the person appeared.
  [[nodiscard]] double first_seconds() const { return first_seconds_; }

 private:
  body::JointMap map_;
  body::LostJoints lost_joints_;
  body::Poser poser_;
  bool running_ = false;
  double pushed_seconds_ = -std::numeric_limits<double>::infinity();
  double first_seconds_ = 0;
  double ticks_ = 0;
  double earlier_seconds_ = 0;
  double newest_seconds_ = 0;
  body::Skeleton earlier_;
  body::Skeleton newest_;
  body::Skeleton tick_skeleton_;
};

/// A stretch of one person's movement with no long gap in it: a pose for each tick.
struct Movement {
  double first_seconds = 0;
  std::vector<body::Pose> poses;
};

/// A track as a live detector sees it, cut where the person was lost for long.
std::vector<Movement> movements_of(const Rig& rig, const Track& track);

}  // namespace kinarc::motion
