#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "body/pose.h"
#include "kinarc/recording.h"
#include "model/archive.h"

// What a stream method learns from, and what it hands back.
namespace kinarc::stream {

/// A label, in ticks of its take: start ≤ point ≤ end, all within the take. What the label does
/// not give is estimated from the movement.
struct Mark {
  int gesture = 0;
  int start = 0;
  int point = 0;
  int end = 0;
  bool has_point = false;   ///< Otherwise `point` is `end`, the latest time to recognise it.
  bool has_extent = false;  ///< Otherwise `start` and `end` are estimates.
};

/// A stretch of one person's movement with no long gap in it. Unmarked ticks are background.
struct Take {
  std::size_t recording = 0;
  std::string person;
  double first_seconds = 0;
  std::vector<body::Pose> poses;
  std::vector<std::uint8_t> folds;  ///< For each tick, the fold that holds it out.
  std::vector<Mark> marks;          ///< In order of their points.

  [[nodiscard]] double seconds_at(int tick) const;
};

struct TrainingSet {
  std::vector<std::string> classes;
  std::vector<Take> takes;
  int fold_count = 0;       ///< At least 2; every class has marks in two folds or more.
  std::string fold_words;   ///< Such as "4 folds by subject".
  bool by_subject = false;  ///< Whether each fold holds out people of its own.
  body::Parts parts = 0;    ///< Those that were seen in most performances of some class.
  /// Labels at times when nobody was tracked, each with its recording.
  std::vector<std::pair<std::size_t, Label>> unused_labels;
};

/// Checks the recordings and turns them into takes, in `folds` folds if the data allows as many.
TrainingSet make_training_set(std::span<const Recording> recordings, int folds);

/// An event from a part of the model that was not fitted on the event's fold.
struct HeldOutEvent {
  std::size_t take = 0;
  int tick = 0;
  int gesture = 0;
  float score = 0;
};

struct Trained {
  Archive archive;  ///< The method's own entries; the caller adds those that all models have.
  std::vector<HeldOutEvent> held_out;  ///< For the training report.
};

}  // namespace kinarc::stream
