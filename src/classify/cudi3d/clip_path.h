#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/random.h"
#include "kinarc/clips.h"
#include "learn/matrix.h"
#include "motion/path.h"

namespace kinarc::classify::offline {

/// Windows of one size, by the rising ticks at which they end.
struct Windows {
  float size = 0;
  std::vector<std::size_t> ticks;
};

/// A clip as a path of the four limbs.
class ClipPath {
 public:
  ClipPath() = default;
  /// Parts other than `parts` stay at rest. Throws Error if the rig lacks any of them.
  ClipPath(const Clip& clip, body::Parts parts);

  static std::size_t feature_count();

  /// The windows of a size, from when the path is that long until it is `until` long.
  [[nodiscard]] Windows windows(float size, float until) const;
  /// The one window that holds the whole clip.
  [[nodiscard]] Windows whole() const;

  /// Fills a row for each window. With `variation`, each is turned, stretched and shifted a little.
  void describe(const Windows& windows, learn::MatrixOut rows, Random* variation = nullptr) const;

 private:
  [[nodiscard]] std::size_t tick_at(double length) const;
  void add_moments(std::size_t first, std::size_t last, float* out) const;

  std::vector<motion::PathPoint> points_;
  std::vector<double> lengths_;
};

}  // namespace kinarc::classify::offline
