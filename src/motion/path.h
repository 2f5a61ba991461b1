#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "body/pose.h"

// Movement measured along its arc: CuDi3D's equations 2 to 5.
namespace kinarc::motion {

/// The limbs of a pose, then its upper arms, thighs and torso.
using PathPoint = Eigen::Matrix<float, 3, body::kTorso + 1>;

/// The pose as one would see it who sees only `parts`: the others are at rest.
PathPoint path_point(const body::Pose& pose, body::Parts parts);

/// Equations 3 and 4: the root of the sum of the four limbs' squared displacements.
float displacement(const PathPoint& from, const PathPoint& to);

/// How a path is measured.
struct Measure {
  /// Every tick has length 1, whatever moved.
  bool by_clock = false;
  /// The path trails the body on a rope of this length, so jitter within it adds nothing.
  float slack = 0;
};

/// Follows a body, and tells how much each tick adds to its path.
class Odometer {
 public:
  explicit Odometer(Measure measure) : measure_(measure) {}

  /// The first point after a restart adds nothing.
  float advance(const PathPoint& point);
  void restart() { started_ = false; }

  /// The path's end.
  [[nodiscard]] const PathPoint& position() const { return position_; }

 private:
  Measure measure_;
  PathPoint position_ = PathPoint::Zero();
  bool started_ = false;
};

/// The path's length at each point, so that equation 2 is the difference of two entries.
std::vector<double> lengths_along(std::span<const PathPoint> points, Measure measure);

/// The recent part of a path, in a fixed amount of memory.
class Path {
 public:
  /// The path always remembers `reach` of its length, which must be positive.
  Path(Measure measure, float reach);

  /// Adds a tick, and returns the length that it added.
  float push(const PathPoint& point);
  void restart();

  /// Equation 2, from the first point to the newest.
  [[nodiscard]] double length() const { return vertex(0).length; }

  /// Equation 5: the newest `size` of the path, as two or more evenly spaced points, the oldest
  /// first. A path that is too short is continued backwards by its first point.
  void window(float size, std::span<PathPoint> points) const;

  /// How long ago the body was `size` back along the path; a pause there counts as before it.
  [[nodiscard]] float ticks_back(float size) const;

 private:
  static constexpr std::size_t kCapacity = 512;

  struct Vertex {
    PathPoint point = PathPoint::Zero();
    double length = 0;
    std::int64_t left_tick = 0;  // When the body left the vertex before this one.
    std::int64_t tick = 0;       // When it came here.
  };

  /// A place between vertex(age) and the one before it, `back` of the way to that one.
  struct Place {
    std::size_t age = 0;
    float back = 0;
  };

  [[nodiscard]] const Vertex& vertex(std::size_t age) const {
    return ring_[(newest_ - age) % kCapacity];
  }
  /// Searches backwards from vertex(age).
  [[nodiscard]] Place find(double length, std::size_t age) const;

  Odometer odometer_;
  double shortest_step_;
  std::vector<Vertex> ring_;
  std::size_t newest_ = 0;
  std::size_t count_ = 0;
  std::int64_t tick_ = 0;
};

}  // namespace kinarc::motion
