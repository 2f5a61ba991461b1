#pragma once

#include <Eigen/Core>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "body/pose.h"

namespace kinarc::arcnet {

/// One person's last seconds of movement, and the network's view of them: the pose now; how it
/// differs from the poses at several arc lengths back and at several times back; and how busy each
/// coordinate has been, which tells a cyclic movement whatever its phase.
class History {
 public:
  /// A pose's coordinates, with the travel summed, and one spare place.
  static constexpr int kBlockSize = 3 * body::kVectorCount + 1;
  using Block = Eigen::Array<float, kBlockSize, 1>;

  static constexpr int kTicks = 256;
  static constexpr int kArcLags = 8;
  static constexpr int kTimeLags = 8;
  static constexpr int kBlocks = 1 + kArcLags + kTimeLags + 2;
  static constexpr std::size_t kFeatures = std::size_t{kBlocks} * kBlockSize;

  /// `parts` are those that the model uses; others are taken to be at rest.
  explicit History(body::Parts parts);

  void push(const body::Pose& pose);
  void restart() { ticks_ = 0; }

  /// After at least one push.
  void features(std::span<float, kFeatures> out) const;

  /// The arc of the last tick.
  [[nodiscard]] float step_length() const { return ticks_ > 1 ? arc_since(1) : 0; }

 private:
  [[nodiscard]] int size() const { return ticks_ < kTicks ? ticks_ : kTicks; }
  [[nodiscard]] const Block& pose_ago(int ticks) const { return poses_[place(ticks)]; }
  [[nodiscard]] float arc_since(int ticks) const {
    return static_cast<float>(arcs_[place(0)] - arcs_[place(ticks)]);
  }
  [[nodiscard]] std::size_t place(int ticks_ago) const {
    return static_cast<unsigned>(ticks_ - 1 - ticks_ago) % kTicks;
  }
  [[nodiscard]] Block visible(const body::Pose& pose);
  void follow_activity(const Block& newest);
  [[nodiscard]] float ticks_for_arc(float arc) const;

  body::Parts parts_;
  body::Parts seen_ = 0;
  int ticks_ = 0;
  Block anchor_;
  Block brief_activity_;
  Block long_activity_;
  std::vector<Block> poses_;
  std::vector<double> arcs_;
};

}  // namespace kinarc::arcnet
