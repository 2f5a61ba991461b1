#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <vector>

#include "base/random.h"

// Random paths with a human rhythm, 30 points to the second. Limbs' paths are for the right side.
namespace kinarc::body {

using Path = std::vector<Eigen::Vector3f>;

Eigen::Vector3f random_vector(Random& random, float deviation);

/// From 0 to 1, starting and stopping gently.
inline float ease(float share) { return share * share * (3 - 2 * share); }

/// Where a path may go.
struct Territory {
  Eigen::Vector3f (*any_place)(Random&);
  float swing_size;  ///< Of its small strokes and its swings.
};

/// Strokes from place to place, with holds and swings on the way, and visits home.
Path wander(std::size_t ticks, const Eigen::Vector3f& home, const Territory& territory,
            Random& random);

/// Lifts the arm, draws or waves a few strokes in the air, and lowers it; again and again.
Path gesticulate(std::size_t ticks, const Eigen::Vector3f& home, Random& random);

}  // namespace kinarc::body
