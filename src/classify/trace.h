#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "learn/log_moments.h"
#include "learn/rows.h"

// A trace follows some moving 3D vectors through a clip in a fixed number of steps. For each vector
// it has six columns: its place and its velocity.
namespace kinarc::classify {

inline constexpr std::size_t kTraceSteps = 24;
inline constexpr std::size_t kTraceColumns = 6;

/// A Gaussian filter down the rows.
learn::Rows smoothed(const learn::Rows& frames, float deviation);

/// Moments, in frames, that are evenly spaced in the mean of time and arc length. `arcs` holds the
/// length from each frame to the next.
std::vector<float> steps_along(std::span<const float> arcs);

/// The rows at some moments, interpolated.
learn::Rows rows_at(const learn::Rows& frames, std::span<const float> moments);

/// `frames` holds three columns a vector. Half of a vector's mean place is removed, since people
/// differ in where they do a thing; speeds are brought near their square roots, since they differ
/// in how quickly.
learn::Rows trace_of(const learn::Rows& frames, std::span<const float> steps, float frame_rate);

/// What places and velocities are divided by.
struct TraceScale {
  float place = 1;
  float velocity = 1;
};

/// The columns of some of a trace's vectors, scaled, and cut off at a size that only a fault in
/// tracking reaches.
learn::Rows channels_of(const learn::Rows& trace, std::span<const int> vectors, TraceScale scale);

/// The log-moments of the channels, with the time and a constant, over each of one or two
/// overlapping spans of the clip. They say what moved together with what, and little about when.
std::vector<float> moments_of(const learn::Rows& channels, std::size_t spans = 2);

constexpr std::size_t moments_size(std::size_t vectors, std::size_t spans = 2) {
  return spans * learn::triangle_size(kTraceColumns * vectors + 2);
}

}  // namespace kinarc::classify
