#include "live/trim.h"

#include <algorithm>
#include <vector>

#include "motion/pose_stream.h"

namespace kinarc::cli {
namespace {

/// A speed compares the mean poses of this many ticks before and after, which evens out noise.
constexpr std::size_t kHalfSpan = 3;
/// A movement begins and ends at this share of its top speed, or well above the noise.
constexpr float kEdgeShare = 0.12F;
constexpr float kEdgeOverNoise = 2;
/// Anything that never gets this fast is only swaying.
constexpr float kLeastSpeed = 0.45F;
constexpr float kLeastOverNoise = 3;

struct Speed {
  double seconds;
  float value;
};

float speed_at(std::span<const body::Pose> poses, std::size_t tick) {
  body::Pose::Vectors change = body::Pose::Vectors::Zero();
  Eigen::Vector3f travel = Eigen::Vector3f::Zero();
  for (std::size_t step = 0; step < kHalfSpan; ++step) {
    change += poses[tick + step].vectors - poses[tick - step - 1].vectors;
    travel += poses[tick + step].vectors.col(body::kTravel) +
              poses[tick - step - 1].vectors.col(body::kTravel);
  }
  change *= static_cast<float>(motion::kTickRate) / (kHalfSpan * kHalfSpan);
  change.col(body::kTravel) = travel * static_cast<float>(motion::kTickRate) / (2 * kHalfSpan);
  return change.colwise().norm().maxCoeff();
}

std::vector<Speed> speeds_of(const Rig& rig, const Track& track) {
  std::vector<Speed> speeds;
  for (const motion::Movement& movement : motion::movements_of(rig, track)) {
    for (std::size_t tick = kHalfSpan; tick + kHalfSpan <= movement.poses.size(); ++tick) {
      speeds.push_back({movement.first_seconds + (static_cast<double>(tick) / motion::kTickRate),
                        speed_at(movement.poses, tick)});
    }
  }
  return speeds;
}

float noise_of(std::vector<Speed> speeds) {
  std::ranges::sort(speeds, {}, &Speed::value);
  return speeds[speeds.size() / 5].value;
}

}  // namespace

std::optional<Stir> find_stir(const Rig& rig, const Track& track, double from, double to) {
  const std::vector<Speed> speeds = speeds_of(rig, track);
  auto first = std::ranges::lower_bound(speeds, from, {}, &Speed::seconds);
  auto last = std::ranges::upper_bound(speeds, to, {}, &Speed::seconds);
  if (first >= last) return std::nullopt;
  const float noise = noise_of(speeds);
  const float top = std::ranges::max_element(first, last, {}, &Speed::value)->value;
  const float least = std::max(kLeastSpeed, kLeastOverNoise * noise);
  if (top < least) return std::nullopt;

  // In from the window's ends to sure movement, then out again for as long as it lasts.
  const float sure = std::max(least, 2 * kEdgeShare * top);
  const float edge = std::max(kEdgeShare * top, kEdgeOverNoise * noise);
  while (first->value < sure) ++first;
  while (std::prev(last)->value < sure) --last;
  while (first != speeds.begin() && std::prev(first)->value > edge) --first;
  while (last != speeds.end() && last->value > edge) ++last;
  return Stir{first->seconds, std::prev(last)->seconds, top};
}

}  // namespace kinarc::cli
