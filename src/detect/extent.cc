#include "detect/extent.h"

#include <algorithm>
#include <cstdlib>

namespace kinarc::stream {
namespace {

// In ticks.
constexpr int kShortestStroke = 6;
constexpr int kLongestStroke = 75;
constexpr int kPeakSearch = 20;
/// A stroke is over when the speed is down to this share of its peak.
constexpr float kRestShare = 0.25F;

float speed_at(const Take& take, int tick) {
  const int last = static_cast<int>(take.poses.size()) - 1;
  return (take.poses[std::min(tick + 3, last)].vectors - take.poses[std::max(tick - 3, 0)].vectors)
      .norm();
}

/// The point may be a standstill, as at the end of a punch, so rest is sought beyond the peak.
int stroke_limit(const Take& take, int point, int bound) {
  const int step = bound < point ? -1 : 1;
  const int reach = std::min(std::abs(bound - point), kLongestStroke);
  float peak = 0;
  int peak_at = 0;
  for (int ticks = 0; ticks <= std::min(reach, kPeakSearch); ++ticks) {
    if (const float speed = speed_at(take, point + step * ticks); speed > peak) {
      peak = speed;
      peak_at = ticks;
    }
  }
  int ticks = std::min(std::max(peak_at, kShortestStroke), reach);
  while (ticks < reach && speed_at(take, point + step * ticks) > kRestShare * peak) ++ticks;
  return point + step * ticks;
}

}  // namespace

void estimate_extents(Take& take) {
  std::vector<Mark>& marks = take.marks;
  for (std::size_t i = 0; i < marks.size(); ++i) {
    Mark& mark = marks[i];
    if (mark.has_extent) continue;
    const int earliest = i == 0 ? 0 : (marks[i - 1].point + mark.point) / 2;
    const int latest = i + 1 == marks.size() ? static_cast<int>(take.poses.size()) - 1
                                             : (mark.point + marks[i + 1].point) / 2;
    mark.start = stroke_limit(take, mark.point, earliest);
    mark.end = stroke_limit(take, mark.point, latest);
  }
}

}  // namespace kinarc::stream
