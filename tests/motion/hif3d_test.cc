#include "motion/hif3d.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/random.h"
#include "hif3d_reference.h"

namespace kinarc::motion {
namespace {

using reference::Strokes;
using Features = std::array<float, kHif3dFeatures>;

/// Curved strokes of very different lengths, as limbs make them.
std::vector<Strokes> random_patterns(std::size_t count) {
  Random random(7);
  const auto vector = [&](float size) {
    return Eigen::Vector3f{random.normal(size), random.normal(size), random.normal(size)};
  };
  std::vector<Strokes> patterns(count);
  for (Strokes& strokes : patterns) {
    for (reference::Stroke& stroke : strokes) {
      const float pace = random.chance(0.5F) ? 0.1F : 0.01F;
      Eigen::Vector3f point = vector(0.4F);
      Eigen::Vector3f step = vector(pace);
      for (Eigen::Vector3d& place : stroke) {
        step = 0.8F * step + vector(pace / 2);
        place = (point += step).cast<double>();
      }
    }
  }
  return patterns;
}

std::vector<Features> describe(const std::vector<Strokes>& all_strokes) {
  std::vector<Eigen::Matrix<float, 3 * kStrokes, kStrokePoints>> points(all_strokes.size());
  std::vector<Features> features(all_strokes.size());
  std::vector<Pattern> patterns;
  for (std::size_t index = 0; index < all_strokes.size(); ++index) {
    for (Eigen::Index stroke = 0; stroke < 4; ++stroke) {
      for (Eigen::Index point = 0; point < 9; ++point) {
        points[index].block<3, 1>(3 * stroke, point) =
            all_strokes[index][stroke][point].cast<float>();
      }
    }
    patterns.push_back({points[index].data(), 3 * kStrokes, features[index].data()});
  }
  hif3d(patterns);
  return features;
}

class Hif3dOn : public testing::TestWithParam<std::int64_t> {
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};
INSTANTIATE_TEST_SUITE_P(Target, Hif3dOn, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

TEST_P(Hif3dOn, MatchesThePlainReference) {
  const std::vector<Strokes> patterns = random_patterns(37);
  const std::vector<Features> features = describe(patterns);
  for (std::size_t index = 0; index < patterns.size(); ++index) {
    const std::vector<double> expected = reference::features(patterns[index]);
    ASSERT_EQ(expected.size(), 87U);
    for (std::size_t feature = 0; feature < expected.size(); ++feature) {
      EXPECT_NEAR(features[index][feature], expected[feature],
                  1e-5 + 1e-3 * std::abs(expected[feature]))
          << "feature " << feature + 1 << " of pattern " << index;
    }
  }
}

TEST_P(Hif3dOn, EstimatesTheHullFromJustInside) {
  const std::vector<Strokes> patterns = random_patterns(20);
  const std::vector<Features> features = describe(patterns);
  double mean_share = 0;
  for (std::size_t index = 0; index < patterns.size(); ++index) {
    const Features& found = features[index];
    const double length = found[23];
    const double volume = std::pow(length, 3) / std::exp(found[88]);
    const double share = volume / reference::hull_volume(patterns[index]);
    EXPECT_GT(share, 0.7);
    EXPECT_LT(share, 1.001);
    mean_share += share / 20;

    Eigen::Array3d sides(1, std::tan(found[20]), 1 / std::tan(found[22]));
    sides *= found[24] * length / sides.sum();
    EXPECT_NEAR(found[87], volume / sides.prod(), 1e-3);
  }
  EXPECT_GT(mean_share, 0.85);
}

TEST_P(Hif3dOn, DoesNotDependOnTheOtherLanes) {
  const std::vector<Strokes> patterns = random_patterns(19);
  const std::vector<Features> together = describe(patterns);
  for (std::size_t index = 0; index < patterns.size(); ++index) {
    EXPECT_EQ(describe({patterns[index]})[0], together[index]);
  }
}

TEST_P(Hif3dOn, StaysFiniteForAPointALineAndAPlane) {
  std::vector<Strokes> patterns = random_patterns(3);
  for (Eigen::Index kept = 0; kept < 3; ++kept) {
    for (reference::Stroke& stroke : patterns[kept]) {
      for (Eigen::Vector3d& point : stroke) point.tail(3 - kept).setZero();
    }
  }
  for (const Features& features : describe(patterns)) {
    EXPECT_TRUE(std::ranges::all_of(features, [](float value) { return std::abs(value) < 200; }));
  }
}

TEST(Hif3d, GivesTheValuesWorkedOutForFourEdgesOfACube) {
  // Each stroke falls from y = 1 to y = 0 along an upright edge of the unit cube.
  Strokes strokes;
  for (int stroke = 0; stroke < 4; ++stroke) {
    const int z = stroke / 2;
    for (int point = 0; point < 9; ++point)
      strokes[stroke][point] = Eigen::Vector3d(stroke % 2, 1 - point / 8.0, z);
  }
  const Features features = describe({strokes})[0];
  const std::vector<std::pair<int, double>> expected = {{1, -0.5},
                                                        {2, 0.5},
                                                        {5, -0.5},
                                                        {7, std::sqrt(3)},
                                                        {11, std::sqrt(3) / 4},
                                                        {13, -1},
                                                        {18, 0},
                                                        {19, 1},
                                                        {21, std::atan(1)},
                                                        {24, 4},
                                                        {25, 0.75},
                                                        {28, 0},
                                                        {30, 1},
                                                        {33, 1},
                                                        {42, 0},
                                                        {50, 20},
                                                        {71, 0},
                                                        {88, 1},
                                                        {89, std::log(64)}};
  for (const auto& [number, value] : expected)
    EXPECT_NEAR(features[number - 1], value, 1e-3) << "feature " << number;
}

}  // namespace
}  // namespace kinarc::motion
