#include "motion/pose_stream.h"

#include <gmock/gmock.h>

#include "kinarc/error.h"
#include "synthetic/figure.h"

namespace kinarc::motion {
namespace {

const Rig kFullRig{.joints = {body::kJointNames.begin(), body::kJointNames.end()}};

/// The right arm rises at 30° a second.
Track rising_arm(const std::vector<double>& times) {
  Track track{.times = times};
  for (const double time : times) {
    synthetic::Posture posture{};
    posture[synthetic::kRaise] = static_cast<float>(30 * (time - times.front()));
    for (const body::Skeleton skeleton = synthetic::place_joints({}, posture);
         const auto& joint : skeleton.colwise()) {
      track.points.push_back({joint.x(), joint.y(), joint.z()});
    }
  }
  return track;
}

std::vector<double> steady(double first, double seconds, double rate) {
  std::vector<double> times;
  for (int frame = 0; frame <= seconds * rate; ++frame) times.push_back(first + frame / rate);
  return times;
}

void expect_rising_arm(const Track& track, float tolerance) {
  const std::vector<Movement> movements = movements_of(kFullRig, track);
  ASSERT_EQ(movements.size(), 1);
  ASSERT_EQ(movements[0].poses.size(), 91);
  const Track exact = rising_arm(steady(0, 3, 30));
  for (std::size_t tick = 0; tick <= 90; ++tick) {
    const Point wrist = exact.frame(tick)[body::kRightWrist];
    const Point shoulder = exact.frame(tick)[body::kRightShoulder];
    EXPECT_NEAR(movements[0].poses[tick].vectors(1, body::kRightArm), (wrist.y - shoulder.y) / 0.54,
                tolerance);
  }
}

TEST(PoseStream, TicksAlikeAtAnyRateAndOnAnyClock) {
  for (const double rate : {7, 15, 30, 50, 120}) {
    for (const double first : {-5.0, 1.8e9})
      expect_rising_arm(rising_arm(steady(first, 3, rate)), 0.01F);
  }
}

TEST(PoseStream, BridgesLostFramesAndLostJointsAndIgnoresRepeats) {
  std::vector<double> times = steady(0, 3, 30);
  times.erase(times.begin() + 20, times.begin() + 30);
  times.insert(times.begin() + 5, times[5]);
  Track track = rising_arm(times);
  track.points[6 * body::kJointCount + body::kRightWrist].y += 1;
  track.points[40 * body::kJointCount + body::kRightWrist] = kUntracked;
  track.points[45 * body::kJointCount + body::kLeftShoulder] = kUntracked;
  std::fill_n(track.points.begin() + 50 * body::kJointCount, body::kJointCount, Point());
  expect_rising_arm(track, 0.03F);
}

TEST(PoseStream, StartsAfreshAfterALongGap) {
  const std::vector<Movement> movements = movements_of(kFullRig, rising_arm({0, 1, 3.5, 4, 1e12}));
  ASSERT_EQ(movements.size(), 3);
  EXPECT_EQ(movements[1].first_seconds, 3.5);
  EXPECT_EQ(movements[1].poses.size(), 16);
}

TEST(PoseStream, RefusesBadFrames) {
  const Track track = rising_arm({0});
  PoseStream stream(kFullRig);
  stream.push(2, track.frame(0));
  using testing::HasSubstr, testing::ThrowsMessage;
  EXPECT_THAT([&] { stream.push(1, track.frame(0)); },
              ThrowsMessage<Error>(HasSubstr("from 2 to 1")));
  EXPECT_THAT([&] { stream.push(NAN, track.frame(0)); }, ThrowsMessage<Error>(HasSubstr("finite")));
  EXPECT_THAT([&] { stream.push(3, track.frame(0).first(19)); },
              ThrowsMessage<Error>(HasSubstr("19 joints")));
}

}  // namespace
}  // namespace kinarc::motion
