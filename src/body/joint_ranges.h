#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <string_view>
#include <vector>

#include "body/skeleton.h"

namespace kinarc::body {

/// Measures how far the elbows, shoulders, knees and hips bend during a performance.
class JointRanges {
 public:
  struct Range {
    std::string_view joint;
    float degrees = 0;
  };

  JointRanges() : recent_(kRecentTicks) {}

  void step(const Skeleton& skeleton, const Eigen::Vector3f& up);
  /// Starts a measurement that reaches back this many ticks, as far as they are remembered.
  void begin(float ticks_ago);
  /// The joint that bent most from then until this many ticks ago.
  [[nodiscard]] Range widest(float ticks_ago) const;
  void restart() { ticks_ = 0; }

 private:
  static constexpr std::size_t kRecentTicks = 256;
  using Cosines = Eigen::Array<float, 8, 1>;

  struct Extremes {
    Cosines lowest = Cosines::Ones();
    Cosines highest = -Cosines::Ones();

    void include(const Cosines& cosines);
  };

  [[nodiscard]] std::size_t remembered(float ticks) const;

  std::vector<Cosines> recent_;
  std::size_t ticks_ = 0;
  std::size_t first_tick_ = 0;  ///< Of the measurement.
  Cosines last_ = Cosines::Zero();
  Extremes forgotten_;  ///< Of the measurement's ticks that are no longer recent.
};

}  // namespace kinarc::body
