#include <gmock/gmock.h>

#include "base/random.h"
#include "body/strokes.h"
#include "detect/arcnet/habits.h"
#include "detect/arcnet/history.h"
#include "detect/training_set.h"
#include "kinarc/error.h"
#include "support/recordings.h"
#include "synthetic/performer.h"

namespace kinarc::arcnet {
namespace {

using Blocks = Eigen::Array<float, History::kBlockSize, History::kBlocks>;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr int kHand = 3 * body::kRightArm;

/// The features after the right hand has gone to the right by each of the steps.
Blocks features_after(const std::vector<float>& steps, float noise = 0) {
  History history(body::kAllParts);
  body::Pose pose{body::rest_vectors(), body::kAllParts};
  Random random(1);
  for (const float step : steps) {
    pose.vectors(0, body::kRightArm) += step;
    body::Pose noisy = pose;
    for (auto vector : noisy.vectors.colwise()) vector += body::random_vector(random, noise);
    history.push(noisy);
  }
  Blocks blocks;
  history.features(std::span<float, History::kFeatures>(blocks.data(), History::kFeatures));
  return blocks;
}

TEST(History, LooksBackByArcAndByTime) {
  // Longer than the ring, so that it has wrapped.
  const Blocks blocks = features_after(std::vector(700, 0.05F));
  EXPECT_NEAR(blocks(kHand, 1), -0.2, 1e-3);
  EXPECT_NEAR(blocks(kHand, History::kArcLags), -6.3, 1e-3);
  EXPECT_NEAR(blocks(History::kBlockSize - 1, 1), std::log(1 + 0.2 / 0.05), 1e-2);
  EXPECT_NEAR(blocks(kHand, History::kArcLags + 1), -3 * 0.05, 1e-3);
  EXPECT_NEAR(blocks(kHand, History::kArcLags + History::kTimeLags), -67 * 0.05, 1e-3);
}

TEST(History, ArcLookUpsIgnorePaceAndNoisyPauses) {
  std::vector<float> halting(40, 0.2F);
  halting.insert(halting.end(), 100, 0);
  halting.insert(halting.end(), 30, 0.03F);
  const Blocks steady = features_after(std::vector(200, 0.05F));
  const Blocks difference = (features_after(halting, 0.01F) - steady).abs();
  EXPECT_LT(difference.row(kHand).segment<History::kArcLags>(1).maxCoeff(), 0.12);
}

stream::TrainingSet set_of(const std::vector<std::string>& gestures) {
  return stream::make_training_set(std::vector{synthetic::session(gestures, 6)}, 4);
}

TEST(Habits, PairsLeftAndRightVersionsAndKeepsSymmetricOnes) {
  const Habits habits = find_habits(set_of({"punch_left", "punch_right", "t_pose", "wave"}));
  EXPECT_THAT(habits.mirror, ElementsAre(1, 0, 2, std::nullopt));
  EXPECT_EQ(habits.required, body::kArms);
}

TEST(Habits, NeedsTheLegsOnlyIfAGestureDoes) {
  EXPECT_EQ(find_habits(set_of({"kick", "wave"})).required, body::kArms | body::kLegs);
}

TEST(TrainingSet, EstimatesTheStartOfALabelWithAPointAlone) {
  synthetic::Performer performer;
  for (int i = 0; i < 8; ++i) {
    performer.stand(2);
    performer.perform(i % 2 == 0 ? "bow" : "kick");
  }
  const Recording& whole = performer.recording();
  Recording points = whole;
  for (Label& label : *points.labels) label.start = label.end = std::nullopt;
  const stream::Take take = stream::make_training_set(std::vector{points}, 4).takes.at(0);
  ASSERT_EQ(take.marks.size(), 8);
  for (std::size_t i = 0; i < 8; ++i) {
    EXPECT_NEAR(take.seconds_at(take.marks[i].start), *(*whole.labels)[i].start, 0.5);
  }
}

TEST(TrainingSet, KeepsTheLegsThatOneClassShows) {
  const Recording seated =
      test::with_only(synthetic::session({"wave"}, 9), {"shoulder", "elbow", "wrist"});
  const std::vector recordings = {synthetic::session({"kick"}, 3), seated};
  EXPECT_EQ(stream::make_training_set(recordings, 4).parts, body::kAllParts);
}

TEST(TrainingSet, SaysWhatIsWrongWithTheData) {
  const auto error_is = [](const Recording& recording, const std::string& words) {
    EXPECT_THAT([&] { stream::make_training_set(std::vector{recording}, 4); },
                ThrowsMessage<Error>(HasSubstr(words)));
  };
  error_is(synthetic::session({"wave"}, 1), "\"wave\"");
  Recording recording = synthetic::session({"wave"}, 3);
  recording.name = "take.csv";
  recording.tracks.push_back(recording.tracks[0]);
  error_is(recording, "take.csv: it holds 2 people");
  recording.tracks.pop_back();
  Recording armless = recording;
  for (std::size_t i = 0; Point & point : armless.tracks[0].points) {
    if (armless.rig.joints[i++ % armless.rig.joints.size()].ends_with("elbow")) point = kUntracked;
  }
  error_is(armless, "no arm is tracked");
  for (Label& label : *recording.labels) label = {.name = "wave", .point = label.due() + 1000};
  error_is(recording, "where a person is tracked");
  recording.labels->clear();
  error_is(recording, "no recording has a label");
  recording.labels.reset();
  error_is(recording, "take.csv: it has no labels");
}

}  // namespace
}  // namespace kinarc::arcnet
