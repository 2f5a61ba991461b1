#pragma once

#include <span>

#include "detect/training_set.h"
#include "kinarc/train.h"

namespace kinarc {

/// Sets the held-out events against the labels, under the deadline rule.
TrainingReport training_report(std::span<const Recording> recordings,
                               const stream::TrainingSet& set,
                               std::span<const stream::HeldOutEvent> events);

}  // namespace kinarc
