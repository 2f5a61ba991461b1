#pragma once

#include <cstddef>
#include <vector>

#include "detect/training_set.h"

namespace kinarc::arcnet {

/// What the network should say on one tick of a take.
struct Cue {
  int state = 0;
  int mark = -1;  ///< The performance that it belongs to, if any.
};

/// A few seconds of one take, in one fold: a performance with the pauses around it, or background.
struct Episode {
  std::size_t take = 0;
  int begin = 0;
  int end = 0;
  int fold = 0;
  int mark = -1;
};

/// A training set, cut up for rearranging.
struct Corpus {
  explicit Corpus(const stream::TrainingSet& training_set);

  /// Null for background.
  [[nodiscard]] const stream::Mark* mark_of(const Episode& episode) const;

  const stream::TrainingSet& set;
  std::vector<std::vector<Cue>> cues;           ///< For each take and tick.
  std::vector<body::Pose::Vectors> mean_poses;  ///< For each take.
  std::vector<Episode> episodes;                ///< In order of take and time.
  /// For each fold and class, its episodes; background comes after the classes.
  std::vector<std::vector<std::vector<std::size_t>>> by_fold_and_class;
  std::vector<int> filled_folds;  ///< Those in which somebody was tracked.
};

/// The tick at which a performance should be reported. With no point labelled, that is when most
/// of it has been seen.
int firing_tick(const stream::Mark& mark);

/// The tick by which the limbs have travelled a share of their arc from one tick to another.
int tick_along(const stream::Take& take, int from, int to, float share);

}  // namespace kinarc::arcnet
