#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "kinarc/detector.h"
#include "kinarc/recording.h"

namespace kinarc::validation {

/// Ten frames at 30 Hz, and half a frame for jitter.
inline constexpr double kToleranceSeconds = 0.35;

/// When a detection counts as a label's.
enum class Rule : std::uint8_t {
  kDeadline,  ///< From the label's start until the tolerance after it is due.
  kStrict,    ///< Within the tolerance of when it is due, on either side.
  kOverlap,   ///< The two segments share half of their union.
  kMad,       ///< The detection's segment covers more than half of the label's.
};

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
