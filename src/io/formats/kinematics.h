#pragma once

#include <Eigen/Core>
#include <cmath>
#include <numbers>
#include <optional>
#include <string>
#include <string_view>

#include "io/source.h"
#include "io/text.h"

// What the formats that store angles share.
namespace kinarc::io {

inline constexpr double kRadiansPerDegree = std::numbers::pi / 180;

/// 0, 1 or 2 for x, y or z in either case.
inline std::optional<int> axis_of(char letter) {
  const std::size_t place = std::string_view("xyzXYZ").find(letter);
  return place == std::string_view::npos ? std::nullopt : std::optional<int>(place % 3);
}

inline Eigen::Matrix3d rotation_about(int axis, double radians) {
  const int next = (axis + 1) % 3;
  const int last = (axis + 2) % 3;
  Eigen::Matrix3d rotation = Eigen::Matrix3d::Identity();
  rotation(next, next) = rotation(last, last) = std::cos(radians);
  rotation(last, next) = std::sin(radians);
  rotation(next, last) = -rotation(last, next);
  return rotation;
}

/// A joint's place and turn in the world.
struct Placement {
  Eigen::Vector3d position = Eigen::Vector3d::Zero();
  Eigen::Matrix3d rotation = Eigen::Matrix3d::Identity();

  [[nodiscard]] Point point(const Input& input) const {
    return make_point(input, position.x(), position.y(), position.z());
  }
};

/// Removes three numbers from `text`.
inline Eigen::Vector3d take_vector(std::string_view& text, const Input& input) {
  Eigen::Vector3d vector;
  for (double& value : vector) value = input.number(take_word(text));
  return vector;
}

}  // namespace kinarc::io
