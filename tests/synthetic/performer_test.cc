#include "synthetic/performer.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "body/skeleton.h"
#include "kinarc/error.h"

namespace kinarc::synthetic {
namespace {

/// Where a joint is at a gesture's point, from where it was at the start.
Point displacement(std::string_view gesture, body::Joint joint) {
  Performer performer;
  performer.stand(0.5);
  performer.perform(gesture);
  const Track& track = performer.recording().tracks.front();
  const double point = performer.recording().labels->front().due();
  const auto frame = std::ranges::lower_bound(track.times, point - 0.01) - track.times.begin();
  const Point from = track.frame(0)[joint];
  const Point to = track.frame(frame)[joint];
  return {to.x - from.x, to.y - from.y, to.z - from.z};
}

TEST(Performer, MovesTheJointsThatAGesturesNameSays) {
  EXPECT_LT(displacement("punch_right", body::kRightWrist).z, -0.3);
  EXPECT_NEAR(displacement("punch_right", body::kLeftWrist).z, 0, 0.1);
  EXPECT_LT(displacement("punch_left", body::kLeftWrist).z, -0.3);
  EXPECT_GT(displacement("wave", body::kRightWrist).y, 0.4);
  EXPECT_LT(displacement("kick", body::kRightAnkle).z, -0.4);
  EXPECT_LT(displacement("bow", body::kHead).z, -0.3);
  EXPECT_GT(displacement("t_pose", body::kRightWrist).x, 0.25);
  EXPECT_LT(displacement("t_pose", body::kLeftWrist).x, -0.25);
  EXPECT_GT(displacement("jump", body::kPelvis).y, 0.2);
  EXPECT_LT(displacement("sit", body::kPelvis).y, -0.2);
  EXPECT_LT(displacement("fall", body::kHead).y, -0.7);
  EXPECT_LT(displacement("walk", body::kPelvis).z, -0.4);
  EXPECT_THROW(Performer().perform("juggle"), Error);
}

TEST(Performer, LabelsEveryPerformanceInOrder) {
  const Recording recording = session(gesture_names(), 2, {.rate_hz = 15});
  const Track& track = recording.tracks.front();
  ASSERT_EQ(recording.labels->size(), 2 * gesture_names().size());
  EXPECT_EQ(track.points.size(), track.times.size() * recording.rig.joints.size());
  EXPECT_DOUBLE_EQ(track.times[150], 10);
  double free_from = 0;
  for (const Label& label : *recording.labels) {
    EXPECT_TRUE(free_from <= label.start && label.start < label.point && label.point < label.end);
    free_from = *label.end;
  }
  EXPECT_LT(free_from, track.times.back());
}

TEST(Performer, RepeatsItselfOnlyForTheSamePersonAndTake) {
  const auto labels = [](const Setting& setting) { return session({"wave"}, 3, setting).labels; };
  EXPECT_EQ(labels({.person = 1}), labels({.person = 1}));
  EXPECT_NE(labels({.person = 1}), labels({.person = 2}));
  EXPECT_NE(labels({.person = 1}), labels({.person = 1, .take = 1}));
}

}  // namespace
}  // namespace kinarc::synthetic
