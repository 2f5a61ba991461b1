#pragma once

#include <cstddef>
#include <span>

// The HIF3D-style features, which docs/cudi3d.md defines.
namespace kinarc::motion {

inline constexpr std::size_t kHif3dFeatures = 89;
inline constexpr std::size_t kStrokes = 4;
inline constexpr std::size_t kStrokePoints = 9;

/// Four strokes of nine points, and where their features go.
struct Pattern {
  /// Axis `a` of point `i` of stroke `s` is points[i * stride + 3 * s + a].
  const float* points = nullptr;
  std::size_t stride = 0;
  float* features = nullptr;
};

/// Describes as many patterns at once as the processor's vectors have lanes. Allocates nothing.
void hif3d(std::span<const Pattern> patterns);

}  // namespace kinarc::motion
