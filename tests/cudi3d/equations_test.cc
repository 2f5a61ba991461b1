#include <gmock/gmock.h>

#include <cmath>
#include <vector>

#include "detect/cudi3d/classifiers.h"
#include "detect/cudi3d/decision.h"
#include "detect/cudi3d/examples.h"
#include "detect/cudi3d/histogram.h"
#include "detect/cudi3d/thresholds.h"

namespace kinarc::cudi3d {
namespace {

using stream::Mark;
using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;
using Floats = std::vector<float>;

auto near(const Floats& values) { return Pointwise(FloatNear(1e-5F), values); }

/// One take of 100 ticks, in which the left arm moves by 0.125 a tick.
stream::TrainingSet steady_set(std::vector<Mark> marks) {
  stream::Take take{.folds = std::vector<std::uint8_t>(100), .marks = std::move(marks)};
  for (int tick = 0; tick < 100; ++tick) {
    take.poses.push_back({.vectors = body::rest_vectors()});
    take.poses.back().vectors(0, body::kLeftArm) = 0.125F * static_cast<float>(tick);
  }
  return {.classes = {"a", "b"}, .takes = {take}, .parts = body::kAllParts};
}

std::vector<int> ticks_of(const std::vector<Example>& examples, int output) {
  std::vector<int> ticks;
  for (const Example& example : examples) {
    if (example.output == output) ticks.push_back(example.tick);
  }
  return ticks;
}

TEST(Equation6, AveragesEachClassFromItsStartsToItsPoints) {
  const stream::TrainingSet set = steady_set({{0, 0, 8, 20}, {1, 30, 34, 40}, {0, 50, 74, 90}});
  const Paths paths(set, {});
  const std::vector<Stretch> means = mean_stretches(paths, paths.marks, &Mark::start, &Mark::point);
  EXPECT_FLOAT_EQ(means[0].length, 2);
  EXPECT_FLOAT_EQ(means[0].ticks, 16);
  EXPECT_FLOAT_EQ(means[1].length, 0.5F);
}

TEST(WindowSizes, FollowThePapersVariants) {
  using enum Cudi3dOptions::Windows;
  const Floats lengths = {6, 1, 2, 3};
  EXPECT_THAT(window_sizes(lengths, {}), ElementsAre(1, 2, 3, 6));
  EXPECT_THAT(window_sizes(lengths, {.windows = kAverage}), ElementsAre(3));
  EXPECT_THAT(window_sizes(lengths, {.windows = kMinimum}), ElementsAre(1));
  EXPECT_THAT(window_sizes(lengths, {.windows = kThree}), ElementsAre(1, 3, 6));
  EXPECT_THAT(window_sizes(lengths, {.window_scale = 0.5}), ElementsAre(0.5, 1, 1.5, 3));
}

TEST(WindowSizes, AreLimitedInNumberAndNeverZero) {
  Floats lengths(31);
  for (std::size_t at = 0; at < lengths.size(); ++at) lengths[at] = static_cast<float>(at);
  const Floats sizes = window_sizes(lengths, {});
  ASSERT_EQ(sizes.size(), 16U);
  EXPECT_GT(sizes[0], 0);
  EXPECT_EQ(sizes[1], 2);
  EXPECT_EQ(sizes.back(), 30);
}

TEST(Examples, LiteralOnesLieWhollyBetweenAStartAndItsPoint) {
  const stream::TrainingSet set = steady_set({{0, 10, 20, 30}, {1, 40, 44, 60}});
  const std::vector<Example> examples = literal_examples(Paths(set, {}), 1, 0);
  EXPECT_THAT(ticks_of(examples, 0), ElementsAre(18, 19, 20));
  EXPECT_EQ(examples.size(), 3U);
}

TEST(Examples, TimedOnesEndNearAPointOrLateInASegment) {
  const stream::TrainingSet set =
      steady_set({{0, 10, 30, 40, true, true}, {1, 60, 70, 70, false, true}});
  const std::vector<Example> examples = timed_examples(Paths(set, {}), 0);
  EXPECT_THAT(ticks_of(examples, 0), ElementsAre(22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32));
  EXPECT_THAT(ticks_of(examples, 1), ElementsAre(64, 65, 66, 67, 68, 69, 70));
  EXPECT_EQ(ticks_of(examples, 2).size(), 100U - (11 + 12) - (7 + 12));
}

TEST(Scores, AreASoftmaxOfTheMargins) {
  const Classifier classifier{.weights = {1, 0, 0, 1, -1, 0.5F}};
  Floats scores(3);
  classifier.score(Floats{0.5F, 1}, scores);
  const float sum = std::exp(1.5F) + std::exp(3.0F) + 1;
  EXPECT_THAT(scores, near({std::exp(1.5F) / sum, std::exp(3.0F) / sum, 1 / sum}));
}

TEST(Equation7, AddsTheLeadAndTakesTheLagDownToZero) {
  Floats histogram = {1, 1, 0.2F};
  EXPECT_EQ(update_histogram(Floats{0.6F, 0.3F, 0.1F}, histogram), 0U);
  EXPECT_THAT(histogram, near({1.3F, 0.7F, 0}));
  EXPECT_EQ(update_histogram(Floats{0.1F, 0.4F, 0.5F}, histogram), 2U);
  EXPECT_THAT(histogram, near({0.9F, 0.6F, 0.1F}));
}

TEST(Equation8, LiesHalfwayBetweenPrecocityAndConfusion) {
  ThresholdMatrix matrix(2, 2);
  matrix.add(0, 0, Floats{6, 0});
  matrix.add(0, 0, Floats{10, 3});
  matrix.add(0, 1, Floats{1, 5});
  matrix.add(0, 1, Floats{3, 0});
  matrix.add(1, 0, Floats{4, 9});
  EXPECT_THAT(matrix.thresholds(), ElementsAre((8 + 2) / 2, (5 + 3) / 2, 4 / 2, kUnreachable));
}

/// The classes recognised over some ticks with the same scores; -1 for none.
std::vector<int> decide(Decision& decision, int ticks, const Floats& scores, float moved = 1) {
  std::vector<int> outputs(ticks);
  for (int& output : outputs) output = decision.step(scores, moved).value_or(-1);
  return outputs;
}

DecisionRules two_literal_classifiers(Floats sizes, Floats thresholds) {
  return {.literal = true,
          .classes = 2,
          .sizes = std::move(sizes),
          .thresholds = std::move(thresholds)};
}

TEST(Equation9, AnyLaunchedClassifierDecidesAndAllStartAgain) {
  Decision decision(two_literal_classifiers({1, 3}, {9, 9, 9, 1}));
  // The second is launched on the third tick, and gains 0.5 a tick.
  EXPECT_THAT(decide(decision, 8, {0.75F, 0.25F, 0.25F, 0.75F}),
              ElementsAre(-1, -1, -1, 1, -1, -1, -1, 1));
}

TEST(Equation9, PostponesUntilOneClassIsLeft) {
  Decision decision(two_literal_classifiers({1, 1}, {1, 9, 9, 1}));
  EXPECT_THAT(decide(decision, 3, {1, 0, 0, 1}), ElementsAre(-1, -1, -1));
  EXPECT_THAT(decide(decision, 1, {1, 0, 1, 0}), ElementsAre(0));
}

DecisionRules one_class(float threshold, Stretch repeat) {
  return {.classes = 1, .sizes = {2}, .thresholds = {threshold}, .repeats = {repeat}};
}

TEST(BestForm, BackgroundRaisesNothingAndLeavesNoDebt) {
  Decision decision(one_class(2, {}));
  EXPECT_THAT(decide(decision, 50, {0, 1}), testing::Each(-1));
  EXPECT_THAT(decide(decision, 1, {1, 0}), ElementsAre(-1));
  EXPECT_THAT(decision.evidence(), ElementsAre(0.5F));
  EXPECT_THAT(decide(decision, 1, {1, 0}), ElementsAre(0));
}

TEST(BestForm, RepeatsAClassOnlyAfterItsLengthOrItsTime) {
  for (const Stretch repeat : {Stretch{3, 100}, Stretch{100, 3}}) {
    Decision decision(one_class(1, repeat));
    EXPECT_THAT(decide(decision, 5, {1, 0}), ElementsAre(0, -1, -1, 0, -1));
  }
}

TEST(BestForm, StandingStillDoesNotPileUpEvidence) {
  Decision decision(one_class(4, {}));
  decide(decision, 1, {0.6F, 0.4F});
  EXPECT_THAT(decide(decision, 1000, {0.6F, 0.4F}, 0), testing::Each(-1));
}

TEST(BestForm, SensitivityMovesTheDecision) {
  Decision bold(one_class(1, {}), Floats{1});
  Decision shy(one_class(1, {}), Floats{0});
  EXPECT_THAT(decide(bold, 1, {0.4F, 0.6F}), ElementsAre(0));
  EXPECT_THAT(decide(shy, 50, {0.7F, 0.3F}), testing::Each(-1));
}

}  // namespace
}  // namespace kinarc::cudi3d
