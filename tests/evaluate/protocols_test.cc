#include <gtest/gtest.h>

#include <algorithm>

#include "evaluate/excerpt.h"
#include "kinarc/error.h"
#include "kinarc/evaluate.h"
#include "synthetic/performer.h"

namespace kinarc {
namespace {

TEST(Protocols, TrainOnNoFrameOrLabelThatIsHeldOutAndOnAllOthers) {
  const std::vector recordings = {synthetic::session({"wave"}, 5), synthetic::session({"kick"}, 5)};
  const validation::Folds folds = validation::make_folds(recordings, 3);
  ASSERT_EQ(folds.unit, validation::Folds::Unit::kPerformance);
  std::size_t frames = 0;
  std::size_t labels = 0;
  for (int fold = 0; fold < folds.count; ++fold) {
    for (const Recording& part : training_side(recordings, folds, fold)) {
      const std::size_t source = part.labels->front().name == "wave" ? 0 : 1;
      const Track& track = part.tracks.front();
      const Track& whole = recordings[source].tracks.front();
      for (const double seconds : track.times) ASSERT_NE(folds.fold_at(source, seconds), fold);
      const auto first = std::ranges::find(whole.times, track.times.front()) - whole.times.begin();
      EXPECT_EQ(track.frame(0)[3].x, whole.frame(first)[3].x);
      frames += track.times.size();
      labels += part.labels->size();
    }
  }
  EXPECT_EQ(labels, 2 * 10U);
  EXPECT_EQ(frames,
            2 * (recordings[0].tracks[0].times.size() + recordings[1].tracks[0].times.size()));
}

TEST(Protocols, TestEachGivenFoldWithAModelOfTheOthers) {
  const std::vector recordings = {synthetic::session({"kick"}, 4, {.person = 1}),
                                  synthetic::session({"kick"}, 4, {.person = 2})};
  const EvaluateOptions options{.training = {.method = "cudi3d"}, .given_folds = {1, 0}};
  const Evaluation result = cross_validate(recordings, options);
  const Model of_second = train(std::span(recordings).last(1), options.training).model;
  EXPECT_FALSE(result.detections[0].empty());
  EXPECT_EQ(result.detections[0], detect(of_second, recordings[0]));
  EXPECT_EQ(result.protocol, "2 given folds");

  for (const std::vector<int>& wrong : {std::vector{0}, {0, 0}, {0, 2}, {-1, 0}}) {
    EXPECT_THROW(cross_validate(recordings, {.given_folds = wrong}), Error);
  }
}

}  // namespace
}  // namespace kinarc
