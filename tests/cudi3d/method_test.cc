#include <gmock/gmock.h>

#include <algorithm>
#include <limits>

#include "detect/methods.h"
#include "kinarc/detector.h"
#include "kinarc/error.h"
#include "kinarc/train.h"
#include "mime.h"
#include "support/allocations.h"
#include "validation/matching.h"

namespace kinarc::cudi3d {
namespace {

using test::Mime;
using validation::Rule;

TrainingResult learn(const std::vector<Recording>& recordings, Cudi3dOptions options,
                     int threads = 0) {
  return kinarc::train(recordings, {.method = "cudi3d", .cudi3d = options}, {.threads = threads});
}

/// One level keeps the tests quick.
const TrainingResult& usual() {
  static const TrainingResult result = learn(Mime().troupe(), {.levels = 1});
  return result;
}

struct Tally {
  std::size_t hits = 0;
  std::size_t events = 0;
};

Tally tally(const Model& model, const Recording& recording, Rule rule = Rule::kDeadline) {
  const std::vector<Detection> found = detect(model, recording);
  const auto matches =
      validation::match(found, recording.labels.value_or(std::vector<Label>()), rule);
  return {found.size() - std::ranges::count(matches, std::optional<std::size_t>()), found.size()};
}

MATCHER(IsFaultless, "") {
  *result_listener << arg.hits << " hits among " << arg.events << " events";
  return arg.hits == 12 && arg.events == 12;
}

TEST(Cudi3d, FindsEachPerformanceOfANewPersonOnceWithItsExtent) {
  const Model model = learn(Mime().troupe(), {}).model;
  for (const Rule rule : {Rule::kDeadline, Rule::kStrict, Rule::kOverlap}) {
    EXPECT_THAT(tally(model, Mime().record(9), rule), IsFaultless());
  }
}

TEST(Cudi3d, FollowsAPaceThatItHasNotSeen) {
  for (const float pace : {0.5F, 1.5F}) {
    EXPECT_THAT(tally(usual().model, Mime{.pace = pace}.record(9)), IsFaultless()) << pace;
  }
}

TEST(Cudi3d, ReportsItsHeldOutEvents) {
  ASSERT_EQ(usual().report.classes.size(), 3U);
  for (const TrainingReport::Class& gesture : usual().report.classes) {
    EXPECT_GT(gesture.precision, 0.9);
    EXPECT_GT(gesture.recall, 0.9);
  }
}

TEST(Cudi3d, EveryVariantLearns) {
  using enum Cudi3dOptions::Windows;
  const std::vector<Cudi3dOptions> variants = {{.temporal = true},
                                               {.windows = kAverage},
                                               {.windows = kMinimum},
                                               {.windows = kThree},
                                               {.window_scale = 0.5}};
  for (Cudi3dOptions options : variants) {
    options.levels = 1;
    EXPECT_THAT(tally(learn(Mime().troupe(), options).model, Mime().record(9)), IsFaultless());
  }
}

TEST(Cudi3d, TheLiteralFormAlsoFiresBetweenGestures) {
  const Tally found =
      tally(learn(Mime().troupe(), {.literal = true, .levels = 1}).model, Mime().record(9));
  EXPECT_GE(found.hits, 6U);
  EXPECT_GT(found.events, found.hits);
}

TEST(Cudi3d, LearnsFromPointsAloneOrSegmentsAlone) {
  for (const bool points : {true, false}) {
    std::vector<Recording> recordings = Mime().troupe();
    recordings.push_back(Mime().record(9));
    for (Recording& recording : recordings) {
      std::vector<Label> labels = recording.labels.value_or(std::vector<Label>());
      for (Label& label : labels) {
        label = points ? Label{.name = label.name, .point = label.point}
                       : Label{label.name, label.start, label.end};
      }
      recording.labels = labels;
    }
    const Model model = learn({recordings.begin(), recordings.end() - 1}, {.levels = 1}).model;
    EXPECT_THAT(tally(model, recordings.back()), IsFaultless()) << points;
  }
}

TEST(Cudi3d, LearnsOneClassFromOneShortRecording) {
  const Model model = learn({Mime{.classes = 1, .rounds = 3}.record(1)}, {.levels = 1}).model;
  EXPECT_THAT(tally(model, Mime{.classes = 1, .rounds = 12}.record(9)), IsFaultless());
}

TEST(Cudi3d, AnUpperBodyModelRunsWithOrWithoutLegs) {
  const Mime seated{.legs = false};
  const Model model = learn(seated.troupe(), {.levels = 1}).model;
  EXPECT_THAT(tally(model, seated.record(9)), IsFaultless());
  EXPECT_THAT(tally(model, Mime().record(9)), IsFaultless());
  EXPECT_THROW(detect(usual().model, seated.record(9)), Error);
}

TEST(Cudi3d, TheModelDoesNotDependOnTheThreads) {
  EXPECT_EQ(learn(Mime().troupe(), {.levels = 1}, 1).model.to_bytes(), usual().model.to_bytes());
}

TEST(Cudi3d, SensitivityMakesAClassEarlierOrLater) {
  const auto first_time = [](double sensitivity) {
    return detect(usual().model, Mime().record(9), {.class_sensitivity = {{"g0", sensitivity}}})
        .at(0)
        .time;
  };
  EXPECT_LT(first_time(0.9), first_time(0.5));
  EXPECT_GT(first_time(0.3), first_time(0.5));
}

TEST(Cudi3d, AFrameAllocatesNothingAndProgressComesBeforeEachGesture) {
  const Recording recording = Mime().record(9);
  const Track& track = recording.tracks[0];
  Detector detector(usual().model, recording.rig, {.progress = true});
  int under_way = -1;
  int announced = 0;
  const auto replay = [&] {
    for (std::size_t frame = 0; frame < track.times.size(); ++frame) {
      for (const Event& event : detector.push(track.times[frame], track.frame(frame))) {
        if (event.type == Event::Type::kProgress)
          under_way = event.progress > 0 ? event.gesture : -1;
        if (event.type == Event::Type::kGesture && event.gesture == under_way) ++announced;
      }
    }
    detector.finish();
  };
  EXPECT_EQ(test::count_allocations(replay), 0U);
  EXPECT_EQ(announced, 12);
}

TEST(Cudi3d, RefusesOptionsOutOfRange) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const std::vector<Cudi3dOptions> bad = {
      {.window_scale = 0}, {.window_scale = 2}, {.window_scale = nan}, {.levels = 3}};
  for (const Cudi3dOptions& options : bad) EXPECT_THROW(learn(Mime().troupe(), options), Error);
}

TEST(Cudi3d, ADamagedEntryIsRefusedOrHarmless) {
  const Archive& sound = usual().model.data().archive;
  const Recording recording = Mime{.rounds = 1}.record(9);
  for (const auto& [name, entry] : sound.entries()) {
    const auto* floats = std::get_if<std::vector<float>>(&entry);
    Archive archive = sound;
    if (floats == nullptr) {
      archive.put_integer(name, -1);
      EXPECT_THROW(model_from(archive), Error) << name;
      continue;
    }
    archive.put(name, std::vector(floats->size() + 1, 1.0F));
    EXPECT_THROW(model_from(archive), Error) << name;
    for (const float value : {-1.0F, 0.0F, 1e9F, 3e38F}) {
      archive.put(name, std::vector(floats->size(), value));
      std::optional<Model> model;
      try {
        model = model_from(archive);
      } catch (const Error&) {
        continue;
      }
      for (const Detection& found : detect(*model, recording)) {
        EXPECT_TRUE(found.score >= 0 && found.score <= 1 && found.start <= found.end) << name;
      }
    }
  }
}

}  // namespace
}  // namespace kinarc::cudi3d
