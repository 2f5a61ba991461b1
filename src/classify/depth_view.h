#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "classify/filled_track.h"
#include "kinarc/clips.h"

namespace kinarc::classify {

/// Depth is looked at this many times a second, whatever the camera's rate.
inline constexpr double kDepthRate = 15;

/// A clip's depth video with its joints placed in it. Points are millimetres in the camera's frame.
class DepthView {
 public:
  /// Throws Error if the clip has no depth, no way to place its joints, or unequal frame counts.
  explicit DepthView(const Clip& clip);

  [[nodiscard]] const FilledTrack& track() const { return track_; }
  [[nodiscard]] const Camera& camera() const { return camera_; }
  /// Column and row; NaN for a point that is not in front of the camera.
  [[nodiscard]] Eigen::Vector2f pixel_of(const Eigen::Vector3f& point) const;

  /// Loads the frame nearest to each tick of a steady clock, and calls `visit` with its joints.
  /// Then throws Error if the joints were off the body. It can be called once.
  void scan(double rate, const std::function<void(const body::Skeleton&)>& visit);

  /// The loaded frame on a square grid of `side` points that spans `size` pixels about `centre`,
  /// by rows. Points outside the image have no reading.
  void sample(const Eigen::Vector2f& centre, const Eigen::Vector2f& size, std::size_t side,
              std::span<float> millimetres) const;

 private:
  void note_agreement(const body::Skeleton& joints);
  void require_agreement() const;

  std::unique_ptr<DepthReader> reader_;
  DepthReader::Shape shape_;
  Camera camera_;
  FilledTrack track_;
  std::vector<std::uint16_t> image_;
  float best_agreement_ = 0;
  std::vector<float> depth_ratios_;
};

}  // namespace kinarc::classify
