#include "body/pose.h"

#include <gmock/gmock.h>

#include <Eigen/Geometry>
#include <numbers>

#include "base/random.h"
#include "body/improvise.h"
#include "body/joint_ranges.h"
#include "body/poser.h"
#include "body/strokes.h"
#include "kinarc/error.h"
#include "motion/pose_stream.h"
#include "support/recordings.h"
#include "synthetic/figure.h"
#include "synthetic/performer.h"

namespace kinarc::body {
namespace {

using Eigen::Vector3f;

constexpr float kDegree = std::numbers::pi_v<float> / 180;

Recording routine(float noise = 0) {
  synthetic::Performer performer({.noise_metres = noise});
  performer.stand(1);
  for (const char* gesture : {"wave", "kick", "bow", "jump"}) performer.perform(gesture);
  return performer.recording();
}

std::vector<Pose> poses_of(const Recording& recording) {
  return motion::movements_of(recording.rig, recording.tracks[0]).at(0).poses;
}

float largest_difference(const std::vector<Pose>& a, const std::vector<Pose>& b,
                         int columns = kVectorCount) {
  EXPECT_EQ(a.size(), b.size());
  float largest = 0;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    largest =
        std::max(largest, (a[i].vectors - b[i].vectors).leftCols(columns).cwiseAbs().maxCoeff());
  }
  return largest;
}

Rig standard_rig() { return {.joints = {kJointNames.begin(), kJointNames.end()}}; }

Skeleton figure(std::initializer_list<std::pair<synthetic::Channel, float>> angles) {
  synthetic::Posture posture{};
  for (const auto& [channel, degrees] : angles) posture[channel] = degrees;
  return synthetic::place_joints({}, posture);
}

TEST(Pose, ALimbIsItsSpanOverItsLength) {
  Skeleton skeleton = figure({});
  skeleton.col(kRightElbow) = skeleton.col(kRightShoulder) + Vector3f(0, -0.3F, 0);
  skeleton.col(kRightWrist) = skeleton.col(kRightElbow) + Vector3f(0, 0, -0.2F);
  const Pose pose = Poser(standard_rig()).step(skeleton);
  EXPECT_LT((pose.vectors.col(kRightArm) - Vector3f(0, -0.6F, -0.4F)).norm(), 0.02);
  EXPECT_LT((pose.vectors.col(kShoulders) - Vector3f::UnitX()).norm(), 1e-4);
}

TEST(Pose, DoesNotChangeWithUnitPlaceHeadingOrUpAxis) {
  const Recording recording = routine();
  const std::vector<Pose> plain = poses_of(recording);
  Random random(1);
  for (const Vector3f& up :
       {Vector3f(0, 1, 0), Vector3f(0, -1, 0), Vector3f(0, 0, 1), Vector3f(1, 0, 0)}) {
    const float scale = std::exp(random.uniform(-3, 7));
    const Eigen::Quaternionf turn = Eigen::Quaternionf::FromTwoVectors(Vector3f::UnitY(), up) *
                                    Eigen::AngleAxisf(random.uniform(-3, 3), Vector3f::UnitY());
    const Recording moved = test::transformed(recording, scale * turn.toRotationMatrix(),
                                              scale * random_vector(random, 3));
    EXPECT_LT(largest_difference(plain, poses_of(moved)), 1e-3) << up.transpose();
  }
}

TEST(Pose, BarelyChangesWithTheCamerasTilt) {
  const Recording recording = routine();
  for (const float degrees : {-20.0F, 20.0F}) {
    const Eigen::Matrix3f tilt =
        Eigen::AngleAxisf(degrees * kDegree, Vector3f::UnitX()).toRotationMatrix();
    EXPECT_LT(largest_difference(poses_of(recording), poses_of(test::transformed(recording, tilt))),
              0.15);
  }
}

TEST(Pose, RemembersGravityWhileThePersonLiesDown) {
  Poser poser(standard_rig());
  for (int tick = 0; tick < 30; ++tick) poser.step(figure({}));
  const Skeleton lying = figure({{synthetic::kTopple, 90}});
  for (int tick = 0; tick < 9000; ++tick) poser.step(lying);
  EXPECT_NEAR(poser.step(lying).vectors(1, kTorso), 0, 0.05);
}

TEST(Pose, FindsUpWhenSomeoneFirstSeenLyingStands) {
  Poser poser(standard_rig());
  for (int tick = 0; tick < 300; ++tick) poser.step(figure({{synthetic::kTopple, 90}}));
  for (int tick = 0; tick < 30; ++tick) poser.step(figure({}));
  EXPECT_GT(poser.step(figure({})).vectors(1, kTorso), 0.99);
}

TEST(Pose, TellsLyingAlongZFromFallingWithZUp) {
  const auto wave = [](Poser& poser, float topple, int ticks) {
    float torso = 0;
    for (int tick = 0; tick < ticks; ++tick) {
      const float raise = 60 + 60 * std::sin(static_cast<float>(tick) / 4);
      torso = poser.step(figure({{synthetic::kTopple, topple}, {synthetic::kRaise, raise}}))
                  .vectors(1, kTorso);
    }
    return torso;
  };
  Poser rises(standard_rig());
  for (int tick = 0; tick < 300; ++tick) rises.step(figure({{synthetic::kTopple, -90}}));
  EXPECT_GT(wave(rises, 0, 40), 0.99);

  Poser falls(standard_rig());
  wave(falls, -90, 60);
  for (int tick = 0; tick < 3000; ++tick) falls.step(figure({}));
  EXPECT_NEAR(wave(falls, 0, 10), 0, 0.05);
}

TEST(Pose, RecoversFromArmsRaisedInTheFirstFrameWhenThereAreNoHips) {
  const auto arms_only = [](float raise) {
    Skeleton skeleton = figure({{synthetic::kRaise, raise}, {synthetic::kLeftRaise, raise}});
    skeleton.leftCols<kLeftShoulder>().setConstant(NAN);
    skeleton.rightCols<kJointCount - kLeftHip>().setConstant(NAN);
    return skeleton;
  };
  Poser poser(standard_rig());
  for (int tick = 0; tick < 100; ++tick) poser.step(arms_only(tick < 10 ? 170 : 0));
  EXPECT_LT(poser.step(arms_only(0)).vectors(1, kRightArm), -0.9);
  for (int tick = 0; tick < 45; ++tick)
    EXPECT_GT(poser.step(arms_only(170)).vectors(1, kRightArm), 0.9);
}

TEST(Pose, In2dFollowsSomeoneWhoTurnsRound) {
  Rig rig = standard_rig();
  rig.dimensions = 2;
  Poser poser(rig);
  for (const float heading : {180.0F, 0.0F}) {
    Skeleton skeleton = synthetic::place_joints({.turn_degrees = heading}, {});
    skeleton.row(2).setZero();
    for (int tick = 0; tick < 20; ++tick) poser.step(skeleton);
    EXPECT_GT(poser.step(skeleton).vectors(0, kShoulders), 0.8) << heading;
  }
}

TEST(Pose, MirrorsAsTheBodyDoes) {
  const Pose right =
      Poser(standard_rig())
          .step(figure({{synthetic::kRaise, 70}, {synthetic::kSwing, 40}, {synthetic::kHip, 30}}));
  const Pose left = Poser(standard_rig())
                        .step(figure({{synthetic::kLeftRaise, 70},
                                      {synthetic::kLeftSwing, 40},
                                      {synthetic::kLeftHip, 30}}));
  EXPECT_LT((mirrored(right.vectors) - left.vectors).norm(), 1e-4);
  EXPECT_GT((right.vectors - left.vectors).norm(), 1);
}

TEST(Pose, In2dIsTheProjectionOfThe3dOne) {
  synthetic::Performer performer({.noise_metres = 0});
  performer.stand(1);
  performer.perform("punch_right");
  std::vector<Pose> projected = poses_of(performer.recording());
  for (Pose& pose : projected) pose.vectors.row(2).setZero();
  const std::vector<Pose> flat = poses_of(test::flattened(performer.recording()));
  EXPECT_LT(largest_difference(projected, flat, kLimbCount), 0.3);
  EXPECT_EQ(flat.back().seen & kDepth, 0);
}

TEST(Pose, SaysWhichPartsATrackerDoesNotSee) {
  const Recording recording = routine();
  EXPECT_EQ(poses_of(recording).back().seen, kAllParts);
  EXPECT_EQ(poses_of(test::with_only(recording, {"shoulder", "elbow", "wrist"})).back().seen,
            kArms | kDepth);

  Recording centred = recording;
  std::vector<Point>& points = centred.tracks[0].points;
  for (std::size_t first = 0; first < points.size(); first += kJointCount) {
    const Point pelvis = points[first];
    for (Point& p : std::span(points).subspan(first, kJointCount))
      p = {p.x - pelvis.x, p.y - pelvis.y, p.z - pelvis.z};
  }
  EXPECT_EQ(poses_of(centred).back().seen, kAllParts & ~kTravelPart);
}

TEST(Pose, NamesTheJointsThatARigLacks) {
  const Rig rig = test::with_only(routine(), {"shoulder", "elbow", "hand", "hip", "left_knee"}).rig;
  EXPECT_NO_THROW(require_parts(rig, kArms));
  EXPECT_THAT(
      [&] { require_parts(rig, kArms | kLegs); },
      testing::ThrowsMessage<Error>(testing::EndsWith(": right_knee, left_ankle, right_ankle")));
}

TEST(Pose, IsFiniteWhateverTheTrackerSends) {
  const std::array values = {0.0F, 1.0F, -3e38F, 3e38F, 1e-42F, kUntracked.x, INFINITY};
  Random random(2);
  for (const int dimensions : {2, 3}) {
    Recording recording = routine(0.004F);
    recording.rig.dimensions = dimensions;
    for (Point& point : recording.tracks[0].points) {
      if (random.chance(0.1F)) point.x = point.y = values[random.below(values.size())];
    }
    for (const Pose& pose : poses_of(recording)) ASSERT_TRUE(pose.vectors.allFinite());
  }
}

TEST(JointRanges, GivesTheAngleThroughWhichAJointBent) {
  JointRanges ranges;
  for (const float elbow : {150, 150, 20, 20, 20, 110, 110, 40, 0, 0}) {
    ranges.step(figure({{synthetic::kLeftElbow, elbow}, {synthetic::kKnee, elbow / 4}}),
                Vector3f::UnitY());
  }
  ranges.begin(6);
  EXPECT_EQ(ranges.widest(2).joint, "left_elbow");
  EXPECT_NEAR(ranges.widest(2).degrees, 90, 0.5);
}

TEST(Improvise, MovesFarButStaysABody) {
  const Pose standing = Poser(standard_rig()).step(figure({}));
  int moved = 0;
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    std::vector<Pose> poses(120, standing);
    improvise(poses, random);
    EXPECT_LT((poses.front().vectors - standing.vectors).norm(), 1e-3);
    float farthest = 0;
    for (const Pose& pose : poses) {
      ASSERT_LT(pose.vectors.leftCols<kLimbCount>().colwise().norm().maxCoeff(), 1.01) << seed;
      farthest = std::max(farthest, (pose.vectors - standing.vectors).norm());
    }
    moved += farthest > 0.5F ? 1 : 0;
  }
  EXPECT_GT(moved, 85);
}

}  // namespace
}  // namespace kinarc::body
