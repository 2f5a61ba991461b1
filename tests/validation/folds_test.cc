#include "validation/folds.h"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "base/random.h"
#include "kinarc/error.h"

namespace kinarc::validation {
namespace {

/// A performance of two seconds every five.
Recording session(const std::string& subject, const std::vector<std::string>& names) {
  Recording recording{.subject = subject, .tracks = {{.times = {0, 60}}}};
  std::vector<Label> labels;
  for (const std::string& name : names) {
    const double start = 1 + (5 * static_cast<double>(labels.size()));
    labels.push_back({name, start, start + 2, start + 1});
  }
  recording.labels = labels;
  return recording;
}

std::vector<std::string> times(std::size_t count, const std::string& name) {
  std::vector<std::string> names(count, name);
  return names;
}

/// For each class, how many of its performances each fold holds.
std::map<std::string, std::map<int, int>> holdings(const std::vector<Recording>& recordings,
                                                   const Folds& folds) {
  std::map<std::string, std::map<int, int>> held;
  for (std::size_t index = 0; index < recordings.size(); ++index) {
    for (const Label& label : recordings[index].labels.value_or(std::vector<Label>())) {
      ++held[label.name][folds.fold_at(index, label.due())];
    }
  }
  return held;
}

TEST(Folds, KeepASubjectsRecordingsTogether) {
  std::vector<Recording> recordings;
  for (const char* subject : {"ann", "bo", "cy", "di", "ed", "flo"}) {
    recordings.push_back(session(subject, times(3, "wave")));
    recordings.push_back(session(subject, times(3, "kick")));
  }
  const Folds folds = make_folds(recordings, 3);
  EXPECT_EQ(folds.words(), "3 folds by subject");
  for (std::size_t index = 0; index < recordings.size(); index += 2) {
    EXPECT_EQ(folds.fold_at(index, 0), folds.fold_at(index + 1, 0));
  }
  EXPECT_EQ(holdings(recordings, folds)["wave"], (std::map<int, int>{{0, 6}, {1, 6}, {2, 6}}));
  EXPECT_EQ(make_folds(recordings, 10).count, 6);
}

TEST(Folds, DoNotTakeAFolderForEachClassForSubjects) {
  std::vector<Recording> recordings;
  for (const char* name : {"wave", "kick", "wave", "kick", "wave", "kick"}) {
    recordings.push_back(session(name, times(2, name)));
  }
  EXPECT_EQ(make_folds(recordings, 3).words(), "3 folds by recording");
}

TEST(Folds, CutARecordingOfOneClassInItsPauses) {
  const std::vector recordings = {session("a", times(5, "wave")), session("a", times(5, "kick"))};
  const Folds folds = make_folds(recordings, 5);
  EXPECT_EQ(folds.words(), "5 folds by performance");
  EXPECT_EQ(folds.pieces.front().to_seconds, 4.5);
  for (const auto& [name, held] : holdings(recordings, folds)) EXPECT_EQ(held.size(), 5U) << name;
}

TEST(Folds, PassOverASplitThatLeavesLittleToTrainOn) {
  const std::vector recordings = {session("a", times(9, "wave")), session("b", times(1, "wave"))};
  EXPECT_EQ(make_folds(recordings, 4).unit, Folds::Unit::kPerformance);
}

TEST(Folds, CutOneBackgroundRecordingInTimeAndSpreadManyWhole) {
  std::vector recordings = {session("a", times(4, "wave")), session("idle", {})};
  Folds folds = make_folds(recordings, 4);
  std::set<int> used;
  for (const double seconds : {1, 16, 31, 46}) used.insert(folds.fold_at(1, seconds));
  EXPECT_EQ(used.size(), 4U);

  recordings.resize(5, session("idle", {}));
  folds = make_folds(recordings, 4);
  used.clear();
  for (std::size_t index = 1; index < 5; ++index) {
    EXPECT_EQ(folds.fold_at(index, 1), folds.fold_at(index, 59));
    used.insert(folds.fold_at(index, 1));
  }
  EXPECT_EQ(used.size(), 4U);
}

TEST(Folds, RefuseTooLittle) {
  EXPECT_THROW(make_folds(std::vector{session("a", {"wave", "wave", "kick"})}, 4), Error);
  EXPECT_THROW(make_folds(std::vector{session("a", {})}, 4), Error);
  EXPECT_THROW(make_folds(std::vector{session("a", times(4, "wave"))}, 1), Error);
}

std::vector<Recording> random_sessions(Random& random) {
  std::vector<Recording> recordings;
  std::vector<std::vector<Label>> labels(1 + random.below(6));
  for (const char* name : {"a", "b", "c"}) {
    for (std::size_t left = 2 + random.below(6); left > 0; --left) {
      const double start = random.uniform(0, 50);
      labels[random.below(labels.size())].push_back({name, start, start + random.uniform(0, 8)});
    }
  }
  for (const std::vector<Label>& own : labels) {
    recordings.push_back(session(std::to_string(random.below(3)), {}));
    recordings.back().labels = own;
  }
  return recordings;
}

TEST(Folds, CoverEverythingAndAlwaysLeaveEveryClassToTrainOn) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const std::vector<Recording> recordings = random_sessions(random);
    const Folds folds = make_folds(recordings, 2 + static_cast<int>(random.below(5)));
    for (const auto& [name, held] : holdings(recordings, folds)) EXPECT_GE(held.size(), 2U) << seed;
    double reached = INFINITY;
    std::size_t begun = 0;
    for (const Folds::Piece& piece : folds.pieces) {
      const bool fresh = std::isinf(reached);
      begun += fresh ? 1 : 0;
      EXPECT_EQ(piece.recording + 1, begun);
      EXPECT_EQ(piece.from_seconds, fresh ? -reached : reached);
      EXPECT_LT(piece.from_seconds, piece.to_seconds);
      reached = piece.to_seconds;
    }
    EXPECT_EQ(begun, recordings.size());
  }
}

}  // namespace
}  // namespace kinarc::validation
