#include "live/trim.h"

#include <algorithm>
#include <vector>

#include "motion/pose_stream.h"

namespace kinarc::cli {
namespace {

/// A speed compares the mean poses of this many ticks before and after, which evens out noise.
constexpr std::size_t kHalfSpan = 4;

// Movement is sure at a speed that passes all three of these, and lasts while it passes the next
// two. Short bones are noisier than long ones, so each vector is set against its own noise.
constexpr float kSureSpeed = 0.4F;
constexpr float kSureShareOfTop = 0.25F;
constexpr float kSureOverNoise = 8;
constexpr float kEdgeShareOfTop = 0.12F;
constexpr float kEdgeOverNoise = 3.5F;

using VectorSpeeds = Eigen::Array<float, 1, body::kVectorCount>;

struct Speed {
  double seconds;
  VectorSpeeds values;
};

VectorSpeeds speeds_at(std::span<const body::Pose> poses, std::size_t tick) {
  body::Pose::Vectors before = body::Pose::Vectors::Zero();
  body::Pose::Vectors after = body::Pose::Vectors::Zero();
  for (std::size_t step = 0; step < kHalfSpan; ++step) {
    before += poses[tick - step - 1].vectors / kHalfSpan;
    after += poses[tick + step].vectors / kHalfSpan;
  }
  body::Pose::Vectors change = (after - before) / kHalfSpan;
  change.col(body::kTravel) = (after + before).col(body::kTravel) / 2;  // It is a step already.
  return change.colwise().norm() * static_cast<float>(motion::kTickRate);
}

std::vector<Speed> speeds_of(const Rig& rig, const Track& track) {
  std::vector<Speed> speeds;
  for (const motion::Movement& movement : motion::movements_of(rig, track)) {
    for (std::size_t tick = kHalfSpan; tick + kHalfSpan <= movement.poses.size(); ++tick) {
      speeds.push_back({movement.first_seconds + (static_cast<double>(tick) / motion::kTickRate),
                        speeds_at(movement.poses, tick)});
    }
  }
  return speeds;
}

/// What each vector stays under in its calmest fifth of the time.
VectorSpeeds noise_of(std::vector<Speed> speeds) {
  VectorSpeeds noise;
  const auto calm = speeds.begin() + (std::ssize(speeds) / 5);
  for (int vector = 0; vector < body::kVectorCount; ++vector) {
    std::ranges::nth_element(speeds, calm, {}, [&](const Speed& at) { return at.values[vector]; });
    noise[vector] = calm->values[vector];
  }
  return noise;
}

}  // namespace

std::optional<Stir> find_stir(const Rig& rig, const Track& track, double from, double to) {
  const std::vector<Speed> speeds = speeds_of(rig, track);
  auto first = std::ranges::lower_bound(speeds, from, {}, &Speed::seconds);
  auto last = std::ranges::upper_bound(speeds, to, {}, &Speed::seconds);
  if (first >= last) return std::nullopt;
  const VectorSpeeds noise = noise_of(speeds);
  float top = 0;
  for (auto at = first; at != last; ++at) top = std::max(top, at->values.maxCoeff());
  const VectorSpeeds sure =
      (kSureOverNoise * noise).max(std::max(kSureSpeed, kSureShareOfTop * top));
  const VectorSpeeds edge = (kEdgeOverNoise * noise).max(kEdgeShareOfTop * top);

  // In from the window's ends to sure movement, then out again for as long as it lasts.
  while (first != last && (first->values <= sure).all()) ++first;
  if (first == last) return std::nullopt;
  while ((std::prev(last)->values <= sure).all()) --last;
  while (first != speeds.begin() && (std::prev(first)->values > edge).any()) --first;
  while (last != speeds.end() && (last->values > edge).any()) ++last;
  return Stir{first->seconds, std::prev(last)->seconds, top};
}

}  // namespace kinarc::cli
