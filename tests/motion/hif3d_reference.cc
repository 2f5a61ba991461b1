#include "hif3d_reference.h"

#include <Eigen/Geometry>
#include <Eigen/LU>
#include <algorithm>
#include <cmath>
#include <numbers>

namespace kinarc::motion::reference {
namespace {

using Eigen::Vector3d;
using Values = std::vector<double>;

struct Segment {
  Vector3d from;
  Vector3d along;
};

struct Figure {
  explicit Figure(const Strokes& strokes) {
    Eigen::AlignedBox3d box;
    for (const Stroke& stroke : strokes) {
      for (std::size_t i = 0; i < stroke.size(); ++i) {
        points.push_back(stroke[i]);
        box.extend(stroke[i]);
        centroid += stroke[i] / 36;
        if (i > 0) segments.push_back({stroke[i - 1], stroke[i] - stroke[i - 1]});
      }
    }
    for (const Segment& segment : segments) length += segment.along.norm();
    centre = box.center();
    sides = box.sizes().cwiseMax(0.01);
  }

  std::vector<Vector3d> points;
  std::vector<Segment> segments;
  Vector3d centroid = Vector3d::Zero();
  Vector3d centre;
  Vector3d sides;
  double length = 0;
};

void append(Values& values, const Vector3d& vector) {
  for (const double value : vector) values.push_back(value);
}

void ends(const Figure& figure, Values& values) {
  const double longest = figure.sides.maxCoeff();
  const Vector3d first = figure.points.front();
  const Vector3d last = figure.points.back();
  const Vector3d v = last - first;
  append(values, (first - figure.centre) / longest);
  append(values, (last - figure.centre) / longest);
  values.push_back(v.norm());
  append(values, v.norm() < longest / 4 ? Vector3d::Zero() : v.normalized());
  values.push_back(v.norm() / figure.length);
  append(values, (figure.points[2] - first).normalized());
  double left = figure.length / 2;
  auto segment = figure.segments.begin();
  for (; segment->along.norm() < left; ++segment) left -= segment->along.norm();
  const Vector3d halfway = segment->from + left * segment->along.normalized();
  append(values, (halfway - (first + last) / 2).cwiseQuotient(figure.sides));
}

void extent(const Figure& figure, Values& values) {
  Vector3d falling = Vector3d::Zero();
  for (const Segment& segment : figure.segments) {
    falling += (segment.along.array() < -1e-5).cast<double>().matrix() * segment.along.norm();
  }
  append(values, falling / figure.length);
  for (int a = 0; a < 3; ++a)
    values.push_back(std::atan2(figure.sides[(a + 1) % 3], figure.sides[a]));
  values.push_back(figure.length);
  values.push_back(figure.sides.sum() / figure.length);
  values.push_back(0);
  for (const Vector3d& point : figure.points)
    values.back() += (point - figure.centroid).norm() / 36;
}

void directions(const Figure& figure, int a, int b, Values& values) {
  Vector3d total = Vector3d::Zero();
  Values bins(4);
  for (const Segment& segment : figure.segments) {
    total += segment.along.cwiseAbs();
    const double twice = 2 * std::atan2(segment.along[b], segment.along[a]);
    const double share = std::hypot(segment.along[a], segment.along[b]) / figure.length /
                         (std::abs(std::cos(twice)) + std::abs(std::sin(twice)));
    bins[std::cos(twice) > 0 ? 0 : 2] += share * std::abs(std::cos(twice));
    bins[std::sin(twice) > 0 ? 1 : 3] += share * std::abs(std::sin(twice));
  }
  values.push_back(std::atan2(total[b], total[a]));
  values.insert(values.end(), bins.begin(), bins.end());
}

struct Angle {
  double value;
  double weight;
};

double between(const Vector3d& a, const Vector3d& b) {
  return std::atan2(a.cross(b).norm(), a.dot(b));
}

/// θ (three points) or φ (four points), from point `i` on, with points `gap` apart.
Angle angle_at(const Stroke& stroke, std::size_t i, std::size_t gap, bool twist, double length) {
  const auto chord = [&](std::size_t k) -> Vector3d {
    return stroke[i + (k + 1) * gap] - stroke[i + k * gap];
  };
  const auto bend = [&](std::size_t k) -> Angle {
    const double usual = static_cast<double>(gap) * length / 32;
    return {between(chord(k), chord(k + 1)),
            std::min({1.0, chord(k).norm() / usual, chord(k + 1).norm() / usual})};
  };
  if (!twist) return bend(0);
  const auto faded = [](Angle angle) {
    return angle.weight * std::min(1.0, 10 * std::sin(angle.value));
  };
  return {between(chord(0).cross(chord(1)), chord(1).cross(chord(2))),
          std::min(faded(bend(0)), faded(bend(1)))};
}

/// Σ angle, Σ sin², the wide Σ sin², the wide maximum, and the four bins.
Values turn_sums(const Strokes& strokes, bool twist, double length) {
  Values sums(8);
  const std::size_t chords = twist ? 3 : 2;
  for (const Stroke& stroke : strokes) {
    for (std::size_t i = 0; i + chords < stroke.size(); ++i) {
      const Angle near = angle_at(stroke, i, 1, twist, length);
      sums[0] += near.weight * near.value;
      sums[1] += near.weight * std::pow(std::sin(near.value), 2);
    }
    for (std::size_t i = 0; i + 2 * chords < stroke.size(); ++i) {
      const Angle near = angle_at(stroke, i + 1, 1, twist, length);
      const Angle wide = angle_at(stroke, i, 2, twist, length);
      sums[2] += wide.weight * std::pow(std::sin(wide.value), 2);
      sums[3] = std::max(sums[3], wide.weight * wide.value);
      const double place = (near.value / 4 + 3 * wide.value / 4) / (std::numbers::pi / 3);
      const int below = std::min(static_cast<int>(place), 2);
      sums[4 + below] += std::min(near.weight, wide.weight) * (below + 1 - place);
      sums[5 + below] += std::min(near.weight, wide.weight) * (place - below);
    }
  }
  return sums;
}

void occupancy(const Figure& figure, Values& values) {
  for (int cell = 0; cell < 27; ++cell) {
    const Eigen::Array3d middle =
        Eigen::Array3i(cell / 9 - 1, cell / 3 % 3 - 1, cell % 3 - 1).cast<double>();
    values.push_back(0);
    for (const Segment& segment : figure.segments) {
      const Eigen::Array3d place =
          3 * (segment.from + segment.along / 2 - figure.centre).array() / figure.sides.array();
      values.back() += (1 - (place.max(-1).min(1) - middle).abs()).max(0).prod() *
                       segment.along.norm() / figure.length;
    }
  }
}

void invariants(const Figure& figure, Values& values) {
  Eigen::Matrix3d covariance = Eigen::Matrix3d::Zero();
  for (const Vector3d& point : figure.points) {
    const Vector3d offset = (point - figure.centroid) / figure.sides.maxCoeff();
    covariance += offset * offset.transpose() / 36;
  }
  const double trace = covariance.trace();
  append(values, {trace, (trace * trace - covariance.squaredNorm()) / 2, covariance.determinant()});
}

}  // namespace

std::vector<double> features(const Strokes& strokes) {
  const Figure figure(strokes);
  Values values;
  ends(figure, values);
  extent(figure, values);
  for (int a = 0; a < 3; ++a) directions(figure, a, (a + 1) % 3, values);
  const Values bends = turn_sums(strokes, false, figure.length);
  const Values twists = turn_sums(strokes, true, figure.length);
  for (const auto& [first, last] : {std::pair(0, 2), std::pair(2, 4), std::pair(4, 8)}) {
    values.insert(values.end(), bends.begin() + first, bends.begin() + last);
    values.insert(values.end(), twists.begin() + first, twists.begin() + last);
  }
  occupancy(figure, values);
  invariants(figure, values);
  return values;
}

double hull_volume(const Strokes& strokes) {
  const Figure figure(strokes);
  const std::vector<Vector3d>& points = figure.points;
  double volume = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      for (std::size_t k = 0; k < j; ++k) {
        const Vector3d normal = (points[j] - points[i]).cross(points[k] - points[i]);
        const double inward = normal.dot(figure.centroid - points[i]);
        const bool is_face = std::ranges::all_of(points, [&](const Vector3d& point) {
          return normal.dot(point - points[i]) * std::copysign(1.0, inward) > -1e-13;
        });
        if (is_face) volume += std::abs(inward) / 6;
      }
    }
  }
  return volume;
}

}  // namespace kinarc::motion::reference
