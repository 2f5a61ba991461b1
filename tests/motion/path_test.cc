#include "motion/path.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <functional>
#include <vector>

#include "base/random.h"
#include "motion/pose_stream.h"

namespace kinarc::motion {
namespace {

using Samples = std::array<PathPoint, 17>;

PathPoint left_arm_at(float x, float y = 0) {
  PathPoint point = PathPoint::Zero();
  point.col(body::kLeftArm) << x, y, 0;
  return point;
}

Samples window_of(const Path& path, float size) {
  Samples samples;
  path.window(size, samples);
  return samples;
}

float widest_gap(const Samples& a, const Samples& b) {
  float gap = 0;
  for (std::size_t at = 0; at < a.size(); ++at) gap = std::max(gap, (a[at] - b[at]).norm());
  return gap;
}

/// A standing body whose arms swing as `phase` grows. Each seed has another movement.
struct Swinger {
  std::uint64_t seed = 0;
  float unit = 1;
  float arm = 0.28F;  // Of each of its two bones.

  static Rig rig() {
    Rig rig{.up = Axis::kY};
    for (const std::string side : {"left_", "right_"}) {
      for (const char* joint : {"shoulder", "elbow", "wrist", "hip", "knee", "ankle"})
        rig.joints.push_back(side + joint);
    }
    return rig;
  }

  void add_frame(float phase, Track& track) const {
    Random random(seed);
    const auto bone = [&] {
      const float turn = random.uniform(-2, 2) * phase;
      const float lift = random.uniform(1, 2) * phase;
      return Eigen::Vector3f(std::sin(lift) * std::cos(turn), -std::cos(lift),
                             std::sin(lift) * std::sin(turn));
    };
    track.times.push_back(static_cast<double>(track.times.size()) / kTickRate);
    for (const float x : {-0.2F, 0.2F}) {
      const Eigen::Vector3f shoulder(x, 1.4F, 0);
      const Eigen::Vector3f elbow = shoulder + arm * bone();
      for (const Eigen::Vector3f& joint : std::array<Eigen::Vector3f, 6>{
               shoulder, elbow, elbow + arm * bone(), {x, 0.9F, 0}, {x, 0.5F, 0}, {x, 0.1F, 0}}) {
        track.points.push_back({joint.x() * unit, joint.y() * unit, joint.z() * unit});
      }
    }
  }

  /// The last window of a performance in which `phase_at` maps [0, 1] onto itself.
  [[nodiscard]] Samples window(Measure measure, float size, int ticks,
                               const std::function<float(float)>& phase_at) const {
    Track track;
    for (int tick = 0; tick <= ticks; ++tick) {
      add_frame(2 * phase_at(static_cast<float>(tick) / static_cast<float>(ticks)), track);
    }
    const std::vector<Movement> movements = movements_of(rig(), track);
    Path path(measure, size);
    for (const body::Pose& pose : movements.at(0).poses)
      path.push(path_point(pose, body::kAllParts));
    EXPECT_GT(path.length(), size);
    return window_of(path, size);
  }
};

float steadily(float share) { return share; }

TEST(Equation1, DividesTheReachOfALimbByItsLength) {
  Track track;
  Swinger().add_frame(0, track);
  // A right angle at the elbow, between bones of 0.3 and 0.4.
  track.points[1] = {-0.2F, 1.1F, 0};
  track.points[2] = {-0.6F, 1.1F, 0};
  const PathPoint point =
      path_point(movements_of(Swinger::rig(), track).at(0).poses.at(0), body::kAllParts);
  EXPECT_TRUE(point.col(body::kLeftArm).isApprox(Eigen::Vector3f(-4, -3, 0) / 7, 1e-4F));
  EXPECT_TRUE(point.col(body::kRightLeg).isApprox(Eigen::Vector3f(0, -1, 0), 1e-4F));
}

TEST(Equations3And4, JoinTheFourLimbsAndNothingElse) {
  PathPoint point = PathPoint::Zero();
  point.col(body::kLeftArm) << 1, 2, 2;    // 3
  point.col(body::kRightArm) << 0, 4, 0;   // 4
  point.col(body::kLeftLeg) << 4, -8, 8;   // 12
  point.col(body::kRightLeg) << 0, 0, 84;  // 84
  point.col(body::kTorso) << 9, 9, 9;
  EXPECT_FLOAT_EQ(displacement(PathPoint::Zero(), point), 85);
}

TEST(Equation2, SumsTheSteps) {
  const std::vector points = {left_arm_at(1), left_arm_at(4, 4), left_arm_at(4, 4),
                              left_arm_at(4, 2)};
  EXPECT_EQ(lengths_along(points, {}), (std::vector<double>{0, 5, 5, 7}));
  EXPECT_EQ(lengths_along(points, {.by_clock = true}), (std::vector<double>{0, 1, 2, 3}));
}

TEST(Equation5, TheWindowReachesBackByItsSize) {
  Path path({}, 8);
  for (const PathPoint& point :
       {left_arm_at(0), left_arm_at(4), left_arm_at(4), left_arm_at(4, 1), left_arm_at(4, 3)})
    path.push(point);
  std::array<PathPoint, 4> samples;
  path.window(6, samples);
  EXPECT_EQ(samples,
            (std::array{left_arm_at(1), left_arm_at(3), left_arm_at(4, 1), left_arm_at(4, 3)}));
  EXPECT_FLOAT_EQ(path.ticks_back(1), 0.5F);
  EXPECT_FLOAT_EQ(path.ticks_back(3), 2);
  EXPECT_FLOAT_EQ(path.ticks_back(6), 3.75F);
}

TEST(Path, AShortOneGoesBackToItsFirstPointSinceARestart) {
  Path path({}, 8);
  path.push(left_arm_at(50));
  path.push(left_arm_at(60));
  path.restart();
  path.push(left_arm_at(1));
  EXPECT_EQ(window_of(path, 8).front(), left_arm_at(1));
  path.push(left_arm_at(2));
  EXPECT_EQ(path.length(), 1);
  EXPECT_EQ(window_of(path, 8).front(), left_arm_at(1));
}

TEST(Path, KeepsItsReachAtAnyPace) {
  for (const float step : {0.5F, 0.002F, 0.0019F, 0.0001F}) {
    Path path({}, 1);
    float x = 0;
    for (int tick = 0; x < 3; ++tick) path.push(left_arm_at(x = step * static_cast<float>(tick)));
    EXPECT_NEAR(window_of(path, 1).front()(0, 0), x - 1, 1e-4) << step;
  }
}

TEST(Path, JitterWithinTheSlackAddsAlmostNothing) {
  Random random(1);
  std::vector<PathPoint> points;
  points.reserve(2000);
  for (int tick = 0; tick < 2000; ++tick)
    points.push_back(left_arm_at(random.normal(0.01F), random.normal(0.01F)));
  EXPECT_GT(lengths_along(points, {}).back(), 30);
  EXPECT_LT(lengths_along(points, {.slack = 0.08F}).back(), 0.01);
}

TEST(Path, PartsThatAreNotReadStayAtRest) {
  const PathPoint point = path_point({.vectors = body::Pose::Vectors::Ones()}, body::kArms);
  EXPECT_EQ(point.col(body::kRightArm), Eigen::Vector3f(1, 1, 0));
  EXPECT_EQ(point.col(body::kLeftLeg), Eigen::Vector3f(0, -1, 0));
}

/// The parameter is the slack.
class WindowProperty : public testing::TestWithParam<float> {
 protected:
  static void expect_same(float tolerance,
                          const std::function<Samples(Swinger, Measure)>& changed) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      const Measure measure{.slack = GetParam()};
      const Swinger swinger{.seed = seed};
      EXPECT_LT(widest_gap(swinger.window(measure, 1.5F, 60, steadily), changed(swinger, measure)),
                tolerance)
          << seed;
    }
  }
};
INSTANTIATE_TEST_SUITE_P(Slack, WindowProperty, testing::Values(0.0F, 0.08F));

TEST_P(WindowProperty, DoesNotChangeWithPace) {
  expect_same(0.03F, [](Swinger swinger, Measure measure) {
    return swinger.window(measure, 1.5F, 35, steadily);
  });
  expect_same(0.03F, [](Swinger swinger, Measure measure) {
    return swinger.window(measure, 1.5F, 400, [](float share) { return share * share; });
  });
}

TEST_P(WindowProperty, DoesNotChangeWithPauses) {
  expect_same(1e-3F, [](Swinger swinger, Measure measure) {
    return swinger.window(measure, 1.5F, 180, [](float share) {
      return std::min(3 * share, 0.9F) + std::clamp(3 * share - 2, 0.0F, 0.1F);
    });
  });
}

TEST_P(WindowProperty, DoesNotChangeWithBodySizeOrUnit) {
  for (const float unit : {0.01F, 1000.0F}) {
    expect_same(1e-3F, [&](Swinger swinger, Measure measure) {
      swinger.unit = unit;
      swinger.arm = 0.19F;
      return swinger.window(measure, 1.5F, 60, steadily);
    });
  }
}

TEST(TemporalWindow, ChangesWithPace) {
  const Measure clock{.by_clock = true};
  EXPECT_GT(widest_gap(Swinger().window(clock, 20, 60, steadily),
                       Swinger().window(clock, 20, 35, steadily)),
            0.3F);
}

}  // namespace
}  // namespace kinarc::motion
