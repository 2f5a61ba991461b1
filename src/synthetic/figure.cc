#include "synthetic/figure.h"

#include <Eigen/Geometry>
#include <numbers>

namespace kinarc::synthetic {
namespace {

using Eigen::Matrix3f;
using Eigen::Vector3f;

constexpr float kMetresFromCamera = 3;

Matrix3f about(int axis, float degrees) {
  const float radians = degrees * std::numbers::pi_v<float> / 180;
  return Eigen::AngleAxisf(radians, Vector3f::Unit(axis)).toRotationMatrix();
}

/// The end of a bone that hangs down until it is turned.
Vector3f bone(const Matrix3f& turn, float length) { return -length * turn.col(1); }

void place_side(const Build& build, const Posture& posture, const Matrix3f& trunk, bool left,
                body::Skeleton& joints) {
  const auto angle = [&](Channel channel) { return posture[channel + (left ? kSideChannels : 0)]; };
  const float side = left ? -1 : 1;

  const Matrix3f swing = about(1, -side * angle(kSwing));
  const Matrix3f upper = trunk * about(2, side * 8) * swing * about(0, angle(kRaise)) *
                         swing.transpose() * about(1, -side * angle(kTwist));
  const Matrix3f fore = upper * about(0, 10 + angle(kElbow));
  const int shoulder = left ? body::kLeftShoulder : body::kRightShoulder;
  joints.col(shoulder) = trunk * Vector3f(side * build.half_shoulders, 0.92F * build.trunk, 0);
  joints.col(shoulder + 1) = joints.col(shoulder) + bone(upper, build.upper_arm);
  joints.col(shoulder + 2) = joints.col(shoulder + 1) + bone(fore, build.forearm);
  joints.col(shoulder + 3) = joints.col(shoulder + 2) + bone(fore, 0.3F * build.forearm);

  const Matrix3f shin = about(0, angle(kHip) - angle(kKnee));
  const int hip = left ? body::kLeftHip : body::kRightHip;
  joints.col(hip) = Vector3f(side * build.half_shoulders / 2, -0.06F, 0);
  joints.col(hip + 1) = joints.col(hip) + bone(about(0, angle(kHip)), build.thigh);
  joints.col(hip + 2) = joints.col(hip + 1) + bone(shin, build.shin);
  joints.col(hip + 3) = joints.col(hip + 2) + shin * Vector3f(0, -0.05F, -0.11F);
}

}  // namespace

body::Skeleton place_joints(const Build& build, const Posture& posture) {
  body::Skeleton joints;
  const Matrix3f trunk = about(0, -posture[kBow]) * about(2, -posture[kLean]);
  joints.col(body::kPelvis).setZero();
  joints.col(body::kSpine) = 0.4F * build.trunk * trunk.col(1);
  joints.col(body::kNeck) = build.trunk * trunk.col(1);
  joints.col(body::kHead) = 1.38F * build.trunk * trunk.col(1);
  place_side(build, posture, trunk, false, joints);
  place_side(build, posture, trunk, true, joints);

  joints = about(0, -posture[kTopple]) * joints;
  joints.row(1).array() += (posture[kLift] / 100) - joints.row(1).minCoeff();
  joints.row(2).array() -= posture[kForward] / 100;
  joints = about(1, build.turn_degrees) * joints;
  joints.row(2).array() += kMetresFromCamera;
  return joints;
}

}  // namespace kinarc::synthetic
