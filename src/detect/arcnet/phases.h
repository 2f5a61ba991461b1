#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace kinarc::arcnet {

/// The network names a state: background, or a class and how far along its performance is.
enum Phase : std::uint8_t {
  kOpening,
  kBuilding,
  kClosing,
  kJustBefore,
  kAtPoint,
  kJustAfter,
  kRecovering,
  kSettling,
  kPhaseCount
};

inline constexpr int kBackground = 0;

constexpr int state_of(int gesture, int phase) { return 1 + gesture * kPhaseCount + phase; }
constexpr int gesture_of(int state) { return (state - 1) / kPhaseCount; }
constexpr int phase_of(int state) { return (state - 1) % kPhaseCount; }
constexpr std::size_t state_count(std::size_t classes) { return 1 + classes * kPhaseCount; }

/// The network also tells how long ago the performance began, on a scale that it can learn.
inline float encode_ticks(int ticks) { return 2 * std::log((static_cast<float>(ticks) + 5) / 30); }
inline float decode_ticks(float code) { return 30 * std::exp(std::fmin(code / 2, 4.0F)) - 5; }

}  // namespace kinarc::arcnet
