#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "learn/matrix.h"
#include "motion/hif3d.h"
#include "motion/path.h"

namespace kinarc::cudi3d {

/// A curvilinear window as Path::window gives it. A half has every point, the whole every second.
using Window = std::array<motion::PathPoint, 2 * motion::kStrokePoints - 1>;

/// What describes a window: HIF3D-style features for each pattern, then the poses, then a 1 for
/// the classifier's bias.
struct FeatureSet {
  int levels = 2;  ///< 1: the whole window. 2: also three overlapping halves.
  /// HIF3D pools the limbs. The poses along the window say which one moved, and where it was.
  bool poses = false;

  [[nodiscard]] std::size_t count() const;

  /// Fills a row of `count()` columns for each window. It is quickest with many windows at once,
  /// and allocates nothing.
  void describe(std::span<const Window> windows, learn::MatrixOut rows) const;
};

}  // namespace kinarc::cudi3d
