#pragma once

#include <Eigen/Core>
#include <string>
#include <vector>

#include "io/formats.h"
#include "io/formats/kinematics.h"

namespace kinarc::io {

/// An Acclaim skeleton file.
struct Asf {
  struct Freedom {
    int axis;
    bool turns;
  };
  struct Bone {
    std::string name;
    int parent = -1;
    Eigen::Vector3d direction = Eigen::Vector3d::Zero();  ///< At rest, in the world.
    double length = 0;
    Eigen::Matrix3d axes = Eigen::Matrix3d::Identity();  ///< Those that its angles turn about.
    std::vector<Freedom> freedoms;
  };

  std::vector<Bone> bones;  ///< The root first, and each bone after its parent.
  double radians_per_unit = kRadiansPerDegree;
};

Asf read_asf(Input& input);

/// Reads an Acclaim motion file with the skeleton given.
std::unique_ptr<Source> open_amc(Input& input, Asf skeleton);

}  // namespace kinarc::io
