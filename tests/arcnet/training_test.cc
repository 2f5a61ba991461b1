#include <gmock/gmock.h>

#include "arcnet/scoring.h"
#include "kinarc/error.h"
#include "support/recordings.h"
#include "synthetic/performer.h"

namespace kinarc {
namespace {

TEST(ArcnetTraining, LearnsOneClassFromPointsAloneAlikeOnAnyThreads) {
  std::vector recordings = {synthetic::session({"punch_right"}, 5),
                            synthetic::session({"wave"}, 2, {.take = 1})};
  for (Label& label : *recordings[0].labels) label.start = label.end = std::nullopt;
  // A wave begins much as a punch ends, so it has to be shown as background.
  recordings[1].labels->clear();
  const Model model = train(recordings, {}, {.threads = 1}).model;
  EXPECT_TRUE(model.to_bytes() == train(recordings, {}, {.threads = 2}).model.to_bytes());

  const Recording test = synthetic::session({"punch_right"}, 8, {.take = 2});
  EXPECT_GE(test::f1(model, test, Rule::kStrict), 0.85);
  EXPECT_GE(test::f1(model, test::with_only(test, {"shoulder", "elbow", "wrist"})), 0.9);
  const Recording others =
      synthetic::session({"punch_left", "wave", "t_pose", "bow", "fall", "jump"}, 3, {.take = 3});
  for (const Detection& event : detect(model, others)) {
    ADD_FAILURE() << "a false event at " << event.time << " s, with a score of " << event.score;
  }
}

TEST(ArcnetTraining, LearnsFromExtentsAloneIn2dWithTheUpperBodyAlone) {
  const auto webcam = [](std::uint64_t take) {
    const Recording whole = synthetic::session({"t_pose", "wave"}, 5, {.take = take});
    Recording recording =
        test::flattened(test::with_only(whole, {"head", "shoulder", "elbow", "wrist"}));
    for (Label& label : *recording.labels) label.point.reset();
    return recording;
  };
  const Model model = train(std::vector{webcam(0)}).model;
  EXPECT_GE(test::f1(model, webcam(1)), 0.9);
  EXPECT_GE(test::f1(model, webcam(1), Rule::kOverlap), 0.9);
}

TEST(ArcnetTraining, ReportsAWrongLabelAndAMissingOneAndRunsIn2d) {
  Recording recording = synthetic::session({"t_pose", "wave"}, 12);
  std::vector<Label>& labels = *recording.labels;
  const auto wave = std::ranges::find(labels, "wave", &Label::name);
  wave->name = "t_pose";
  synthetic::Performer performer({.take = 5});
  performer.stand(2);
  performer.perform("t_pose");
  performer.stand(20);
  Recording unlabelled = performer.recording();
  unlabelled.name = "forgotten";
  unlabelled.labels->clear();

  const auto [model, report] = train(std::vector{recording, unlabelled});
  using testing::AllOf, testing::Contains, testing::Field, testing::HasSubstr;
  using Doubt = TrainingReport::Doubt;
  EXPECT_THAT(report.doubts,
              Contains(AllOf(Field(&Doubt::time, testing::DoubleNear(wave->due(), 1)),
                             Field(&Doubt::reason, HasSubstr("but looks like \"wave\"")))));
  EXPECT_THAT(report.doubts, Contains(AllOf(Field(&Doubt::recording, "forgotten"),
                                            Field(&Doubt::reason, HasSubstr("has no label")))));
  ASSERT_EQ(report.confusions.size(), 1);
  EXPECT_EQ(report.confusions[0].labelled, "t_pose");
  EXPECT_EQ(report.classes[0].examples, 13);
  EXPECT_NEAR(report.classes[0].recall, 12.0 / 13, 0.1);
  const std::vector flat = {
      test::flattened(synthetic::session({"t_pose", "wave"}, 5, {.take = 6}))};
  EXPECT_GE(
      evaluate(model, flat, {.detecting = {.sensitivity = 0.75}}).scores.mean(Rule::kDeadline)->f1,
      0.85);
}

TEST(ArcnetTraining, RefusesAnotherMethodsOptions) {
  EXPECT_THROW(train(std::vector{synthetic::session({"wave"}, 3)}, {.cudi3d = {.literal = true}}),
               Error);
}

TEST(ArcnetTraining, StopsWhenProgressThrows) {
  const auto cancel = [](std::string_view, double done) {
    if (done > 0) throw std::out_of_range("cancelled");
  };
  EXPECT_THROW(train(std::vector{synthetic::session({"wave"}, 3)}, {}, {.progress = cancel}),
               std::out_of_range);
}

}  // namespace
}  // namespace kinarc
