#include "detect/cudi3d/features.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kinarc::cudi3d {
namespace {

constexpr std::size_t kPointFloats = motion::PathPoint::SizeAtCompileTime;
static_assert(sizeof(Window) == std::tuple_size_v<Window> * kPointFloats * sizeof(float));

constexpr std::array<std::size_t, 6> kPosePoints = {0, 4, 8, 12, 14, 16};
constexpr std::array<std::size_t, 3> kCurvedPoints = {0, 8, 16};
constexpr std::size_t kCurvedTerms = kPointFloats + body::kLimbCount + 6 + 6;
constexpr std::size_t kPoseFeatures =
    kPosePoints.size() * kPointFloats + kCurvedPoints.size() * kCurvedTerms;

std::size_t patterns_at(int levels) { return levels == 1 ? 1 : 4; }

/// The whole window, then its halves.
motion::Pattern pattern_of(const Window& window, std::size_t index, float* row) {
  float* features = row + index * motion::kHif3dFeatures;
  if (index == 0) return {window[0].data(), 2 * kPointFloats, features};
  return {window[(index - 1) * (motion::kStrokePoints / 2)].data(), kPointFloats, features};
}

/// What a linear classifier cannot work out from a pose.
float* add_curved_terms(const motion::PathPoint& pose, float* next) {
  for (const float value : pose.reshaped()) *next++ = value * value;
  for (int limb = 0; limb < body::kLimbCount; ++limb) *next++ = pose.col(limb).norm();
  for (const int left : {body::kLeftArm, body::kLeftLeg}) {
    const Eigen::Vector3f mirrored = pose.col(left + 1).cwiseProduct(Eigen::Vector3f(-1, 1, 1));
    for (int axis = 0; axis < 3; ++axis) *next++ = std::abs(pose(axis, left) - mirrored[axis]);
  }
  for (const int arm : {body::kLeftArm, body::kRightArm}) {
    for (int axis = 0; axis < 3; ++axis) *next++ = pose(axis, arm) * pose((axis + 1) % 3, arm);
  }
  return next;
}

}  // namespace

std::size_t FeatureSet::count() const {
  return patterns_at(levels) * motion::kHif3dFeatures + (poses ? kPoseFeatures : 0) + 1;
}

void FeatureSet::describe(std::span<const Window> windows, learn::MatrixOut rows) const {
  std::array<motion::Pattern, 64> batch;
  std::size_t waiting = 0;
  for (std::size_t index = 0; index < windows.size(); ++index) {
    const Window& window = windows[index];
    for (std::size_t pattern = 0; pattern < patterns_at(levels); ++pattern) {
      batch[waiting++] = pattern_of(window, pattern, rows.row(index));
      if (waiting == batch.size()) motion::hif3d({batch.data(), std::exchange(waiting, 0)});
    }
    float* next = rows.row(index) + patterns_at(levels) * motion::kHif3dFeatures;
    if (poses) {
      for (const std::size_t point : kPosePoints) {
        next = std::copy_n(window[point].data(), kPointFloats, next);
      }
      for (const std::size_t point : kCurvedPoints) next = add_curved_terms(window[point], next);
    }
    *next = 1;
  }
  motion::hif3d({batch.data(), waiting});
}

}  // namespace kinarc::cudi3d
