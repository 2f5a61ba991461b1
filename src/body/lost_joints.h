#pragma once

#include <array>

#include "body/skeleton.h"

namespace kinarc::body {

/// Carries a joint that the tracker has dropped along with the body, for a moment.
class LostJoints {
 public:
  static constexpr double kHoldSeconds = 0.5;

  LostJoints() { restart(); }

  /// Returns false, and remembers nothing, if the frame shows nobody.
  bool fill(double seconds, Skeleton& skeleton);
  void restart();

 private:
  Skeleton last_;
  std::array<double, kJointCount> last_seen_{};
};

}  // namespace kinarc::body
