#pragma once

#include <span>
#include <vector>

#include "kinarc/recording.h"
#include "validation/folds.h"

namespace kinarc {

/// The frames in [from, to), with the labels that are due among them, trimmed to fit.
Recording excerpt(const Recording& recording, double from_seconds, double to_seconds);

/// Everything but one fold: a recording for each unbroken stretch of the others.
std::vector<Recording> training_side(std::span<const Recording> recordings,
                                     const validation::Folds& folds, int held_out);

}  // namespace kinarc
