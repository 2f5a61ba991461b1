#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace kinarc {

/// A joint's position: right-handed, in any unit. `z` is 0 in 2D data.
struct Point {
  float x = 0;
  float y = 0;
  float z = 0;

  [[nodiscard]] bool tracked() const {
    return std::isfinite(x) && std::isfinite(y) && std::isfinite(z);
  }
};

inline constexpr Point kUntracked{std::numeric_limits<float>::quiet_NaN(),
                                  std::numeric_limits<float>::quiet_NaN(),
                                  std::numeric_limits<float>::quiet_NaN()};

enum class Axis : std::uint8_t { kX, kMinusX, kY, kMinusY, kZ, kMinusZ };

/// A tracker's joint layout.
struct Rig {
  /// In the order of a frame's points. The methods use the standard names: `pelvis spine neck
  /// head`, and `left_` or `right_` before `shoulder elbow wrist hand hip knee ankle foot`.
  std::vector<std::string> joints;
  int dimensions = 3;      ///< 2 or 3.
  std::optional<Axis> up;  ///< Found from the body when it is not given.
};

/// One person's frames.
struct Track {
  std::string person = "0";
  std::vector<double> times;  ///< Seconds; they never decrease.
  std::vector<Point> points;  ///< Frames × the rig's joints.

  [[nodiscard]] std::span<const Point> frame(std::size_t index) const {
    const std::size_t joints = points.size() / times.size();
    return std::span(points).subspan(index * joints, joints);
  }
};

/// One performance, in seconds on the recording's clock: a point, a start and an end, or all three.
struct Label {
  std::string name;
  std::optional<double> start;
  std::optional<double> end;
  std::optional<double> point;  ///< When the gesture becomes recognisable.
  std::string person;           ///< May be empty when the recording holds one person.

  /// When the gesture should have been recognised.
  [[nodiscard]] double due() const { return point.value_or(end.value_or(0)); }

  bool operator==(const Label&) const = default;
};

/// Timed frames of named joints, for one or more people.
struct Recording {
  std::string name;     ///< For messages and reports; the path, when it came from a file.
  std::string subject;  ///< Who performed; folds keep a subject's recordings together.
  Rig rig;
  std::vector<Track> tracks;
  /// Absent when nobody has labelled the recording; empty when all of it is background.
  std::optional<std::vector<Label>> labels;
};

}  // namespace kinarc
