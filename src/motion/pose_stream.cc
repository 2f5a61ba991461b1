#include "motion/pose_stream.h"

#include <cmath>

#include "base/fail.h"

namespace kinarc::motion {
namespace {

/// A frame this little before a tick stands for it, so jitter at 30 Hz costs no frame of latency.
constexpr double kEarlySeconds = 0.2 / kTickRate;

}  // namespace

void PoseStream::push(double seconds, std::span<const Point> joints) {
  if (!std::isfinite(seconds)) fail("a frame's time is {}; it must be a finite number", seconds);
  if (seconds < pushed_seconds_) {
    fail("time goes backwards, from {} to {} seconds", pushed_seconds_, seconds);
  }
  body::Skeleton skeleton = map_.pick(joints);
  if (seconds == pushed_seconds_) return;
  if (lost_by(seconds)) restart();
  pushed_seconds_ = seconds;
  if (!lost_joints_.fill(seconds, skeleton)) return;
  if (!running_) {
    running_ = true;
    first_seconds_ = newest_seconds_ = seconds;
    ticks_ = 0;
    newest_ = skeleton;
  }
  earlier_seconds_ = newest_seconds_;
  earlier_ = newest_;
  newest_seconds_ = seconds;
  newest_ = skeleton;
}

const body::Pose* PoseStream::next() {
  if (!running_) return nullptr;
  const double before_newest = newest_seconds_ - first_seconds_ - ticks_ / kTickRate;
  if (before_newest < -kEarlySeconds) return nullptr;
  ++ticks_;
  if (before_newest <= 0) {
    tick_skeleton_ = newest_;
  } else {
    const auto share = static_cast<float>(before_newest / (newest_seconds_ - earlier_seconds_));
    tick_skeleton_ =
        earlier_.array().isNaN().select(newest_, newest_ + share * (earlier_ - newest_));
  }
  return &poser_.step(tick_skeleton_);
}

void PoseStream::restart() {
  running_ = false;
  pushed_seconds_ = -std::numeric_limits<double>::infinity();
  lost_joints_.restart();
  poser_.restart();
}

std::vector<Movement> movements_of(const Rig& rig, const Track& track) {
  if (track.points.size() != track.times.size() * rig.joints.size()) {
    fail("a track has {} points, but {} frames of {} joints make {}", track.points.size(),
         track.times.size(), rig.joints.size(), track.times.size() * rig.joints.size());
  }
  std::vector<Movement> movements;
  PoseStream stream(rig);
  for (std::size_t frame = 0; frame < track.times.size(); ++frame) {
    stream.push(track.times[frame], track.frame(frame));
    while (const body::Pose* pose = stream.next()) {
      if (movements.empty() || movements.back().first_seconds != stream.first_seconds()) {
        movements.push_back({.first_seconds = stream.first_seconds()});
      }
      movements.back().poses.push_back(*pose);
    }
  }
  return movements;
}

}  // namespace kinarc::motion
