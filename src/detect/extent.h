#pragma once

#include "detect/training_set.h"

namespace kinarc::stream {

/// Gives a start and an end to the marks that have a point alone: the stroke that leads to the
/// point and the one that follows it, as far as the neighbouring marks allow.
void estimate_extents(Take& take);

}  // namespace kinarc::stream
