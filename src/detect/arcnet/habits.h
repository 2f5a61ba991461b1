#pragma once

#include <optional>
#include <vector>

#include "detect/training_set.h"

namespace kinarc::arcnet {

/// What the examples show about the gestures as a whole.
struct Habits {
  /// For each class, the class that its mirror image belongs to: itself if it is symmetric or
  /// made with either hand, its twin if it has a left and a right version, otherwise none.
  std::vector<std::optional<int>> mirror;
  /// For each class, whether it is like no gesture at all when played backwards.
  std::vector<bool> one_way;
  /// The arms, and the legs if some gesture cannot be told without them.
  body::Parts required = body::kArms;
};

Habits find_habits(const stream::TrainingSet& set);

}  // namespace kinarc::arcnet
