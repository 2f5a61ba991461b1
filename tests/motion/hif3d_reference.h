#pragma once

#include <Eigen/Core>
#include <array>
#include <vector>

namespace kinarc::motion::reference {

using Stroke = std::array<Eigen::Vector3d, 9>;
using Strokes = std::array<Stroke, 4>;

/// Features 1-87 as docs/cudi3d.md defines them, in plain double arithmetic.
std::vector<double> features(const Strokes& strokes);

/// The exact volume of the convex hull, for points of which no four lie in a plane.
double hull_volume(const Strokes& strokes);

}  // namespace kinarc::motion::reference
