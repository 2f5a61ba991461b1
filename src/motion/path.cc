#include "motion/path.h"

#include <algorithm>
#include <utility>

namespace kinarc::motion {

PathPoint path_point(const body::Pose& pose, body::Parts parts) {
  PathPoint point = pose.vectors.leftCols<PathPoint::ColsAtCompileTime>();
  for (int column = 0; column < point.cols(); ++column) {
    const body::VectorInfo& info = body::kVectors[column];
    if ((parts & info.part) == 0) point.col(column) = Eigen::Vector3f(info.rest.data());
  }
  if ((parts & body::kDepth) == 0) point.row(2).setZero();
  return point;
}

float displacement(const PathPoint& from, const PathPoint& to) {
  return (to - from).leftCols<body::kLimbCount>().norm();
}

float Odometer::advance(const PathPoint& point) {
  if (!started_ || measure_.by_clock) {
    position_ = point;
    return std::exchange(started_, true) ? 1 : 0;
  }
  const float distance = displacement(position_, point);
  if (distance <= measure_.slack) return 0;
  position_ = point + (position_ - point) * (measure_.slack / distance);
  return distance - measure_.slack;
}

std::vector<double> lengths_along(std::span<const PathPoint> points, Measure measure) {
  Odometer odometer(measure);
  std::vector<double> lengths;
  lengths.reserve(points.size());
  double length = 0;
  for (const PathPoint& point : points) lengths.push_back(length += odometer.advance(point));
  return lengths;
}

Path::Path(Measure measure, float reach)
    : odometer_(measure), shortest_step_(reach / (kCapacity - 3.0)), ring_(kCapacity) {}

void Path::restart() {
  odometer_.restart();
  count_ = 0;
  ring_[newest_].length = 0;
}

float Path::push(const PathPoint& point) {
  ++tick_;
  const float step = odometer_.advance(point);
  if (count_ > 0 && step == 0) return 0;
  const double length = this->length() + step;
  // A very short segment grows in place, so that no pace is slow enough to overrun the ring.
  if (count_ < 2 || vertex(0).length - vertex(1).length >= shortest_step_) {
    newest_ = (newest_ + 1) % kCapacity;
    count_ = std::min(count_ + 1, kCapacity);
    ring_[newest_].left_tick = tick_ - 1;
  }
  Vertex& newest = ring_[newest_];
  newest.point = odometer_.position();
  newest.length = length;
  newest.tick = tick_;
  return step;
}

Path::Place Path::find(double length, std::size_t age) const {
  while (age + 2 < count_ && vertex(age + 1).length > length) ++age;
  const double segment = vertex(age).length - vertex(age + 1).length;
  if (count_ < 2 || segment <= 0) return {age, 0};
  return {age, static_cast<float>(std::min((vertex(age).length - length) / segment, 1.0))};
}

void Path::window(float size, std::span<PathPoint> points) const {
  const double spacing = size / static_cast<double>(points.size() - 1);
  Place place;
  for (std::size_t step = 0; step < points.size(); ++step) {
    place = find(length() - spacing * static_cast<double>(step), place.age);
    const PathPoint& newer = vertex(place.age).point;
    points[points.size() - 1 - step] = newer + (vertex(place.age + 1).point - newer) * place.back;
  }
}

float Path::ticks_back(float size) const {
  const Place place = find(length() - size, 0);
  const Vertex& newer = vertex(place.age);
  return static_cast<float>(tick_ - newer.tick) +
         place.back * static_cast<float>(newer.tick - newer.left_tick);
}

}  // namespace kinarc::motion
