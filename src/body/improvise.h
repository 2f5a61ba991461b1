#pragma once

#include <span>

#include "base/random.h"
#include "body/pose.h"

namespace kinarc::body {

/// Replaces the movement in a sequence of poses with random movement that a person could make:
/// reaching, waving, drawing, stepping, leaning, tumbling. It starts from the first pose and keeps
/// the sequence's own jitter, so that only the movement tells it from a real one.
void improvise(std::span<Pose> poses, Random& random);

}  // namespace kinarc::body
