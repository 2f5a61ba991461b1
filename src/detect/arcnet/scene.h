#pragma once

#include <vector>

#include "base/random.h"
#include "detect/arcnet/corpus.h"
#include "detect/arcnet/habits.h"
#include "detect/arcnet/phases.h"

namespace kinarc::arcnet {

/// A made-up stream, and what the network should say on each of its ticks.
struct Scene {
  struct Truth {
    int state = kBackground;
    int ticks_since_start = 0;  ///< Of the performance, unless the state is background.
    /// How much the tick matters. A quick performance has few ticks, so each counts for more.
    float weight = 1;
  };

  std::vector<body::Pose> poses;
  std::vector<Truth> truths;
};

/// Makes a scene from one fold's episodes: in a new order, at new paces, by another body, in front
/// of another tracker, and with movement that is no gesture in between.
Scene compose_scene(const Corpus& corpus, const Habits& habits, int fold, Random& random);

}  // namespace kinarc::arcnet
