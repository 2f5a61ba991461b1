#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "kinarc/detector.h"
#include "kinarc/evaluate.h"
#include "kinarc/recording.h"

namespace kinarc::validation {

using kinarc::kToleranceSeconds;
using kinarc::Rule;

/// Whether the detection is by the label's person and at a time that the rule allows. Classes are
/// not compared.
bool allows(Rule rule, const Detection& detection, const Label& label,
            double tolerance_seconds = kToleranceSeconds);

/// For each detection of one recording, in order of time, the label that it takes: the first free
/// one of its class and person that the rule allows. A label with no person matches anyone.
std::vector<std::optional<std::size_t>> match(std::span<const Detection> detections,
                                              std::span<const Label> labels, Rule rule,
                                              double tolerance_seconds = kToleranceSeconds);

}  // namespace kinarc::validation
