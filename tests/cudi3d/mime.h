#pragma once

#include <fmt/core.h>

#include <Eigen/Core>
#include <array>
#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "base/random.h"
#include "kinarc/recording.h"

namespace kinarc::test {

/// Performs any number of classes. Each swings the limbs out to a pose of its own, which is its
/// action point, and back.
struct Mime {
  int classes = 3;
  int rounds = 4;  ///< Performances of each class.
  float pace = 1;
  bool legs = true;

  /// The seed is also the subject.
  [[nodiscard]] Recording record(std::uint64_t seed) const {
    Recording recording{
        std::to_string(seed), std::to_string(seed), {}, {Track()}, std::vector<Label>()};
    for (int limb = 0; limb < limbs(); ++limb) {
      for (const char* joint : kJoints[limb / 2]) {
        recording.rig.joints.push_back((limb % 2 == 0 ? "left_" : "right_") + std::string(joint));
      }
    }
    Track& track = recording.tracks[0];
    Random random(seed, 1);
    for (int performance = 0; performance < classes * rounds; ++performance) {
      const int gesture = performance % classes;
      const auto frames = static_cast<int>(random.uniform(32, 48) / pace);
      const float reach = random.uniform(0.9F, 1.1F);
      for (int frame = 0; frame < 20; ++frame) add_frame(gesture, 0, random, track);
      const double start = track.times.back();
      for (int frame = 1; frame <= frames; ++frame) {
        const float angle =
            std::numbers::pi_v<float> * static_cast<float>(frame) / static_cast<float>(frames);
        add_frame(gesture, reach * std::sin(angle) * std::sin(angle), random, track);
      }
      const double end = track.times.back();
      recording.labels->push_back({fmt::format("g{}", gesture), start, end, (start + end) / 2});
    }
    for (int frame = 0; frame < 20; ++frame) add_frame(0, 0, random, track);
    return recording;
  }

  [[nodiscard]] std::vector<Recording> troupe() const { return {record(1), record(2), record(3)}; }

 private:
  static constexpr std::array<std::array<const char*, 3>, 2> kJoints = {
      {{"shoulder", "elbow", "wrist"}, {"hip", "knee", "ankle"}}};

  [[nodiscard]] int limbs() const { return legs ? 4 : 2; }

  void add_frame(int gesture, float reach, Random& noise, Track& track) const {
    track.times.push_back(static_cast<double>(track.times.size()) / 30);
    Random style(gesture);
    for (int limb = 0; limb < limbs(); ++limb) {
      const bool arm = limb < 2;
      Eigen::Vector3f joint(limb % 2 == 0 ? -0.2F : 0.2F, arm ? 1.4F : 0.9F, 0);
      for (int bone = 0; bone < 3; ++bone) {
        track.points.push_back({joint.x() + noise.normal(0.003F), joint.y() + noise.normal(0.003F),
                                joint.z() + noise.normal(0.003F)});
        const float lift = reach * style.uniform(0.5F, 2.5F) * (arm ? 1 : 0.1F);
        const float turn = style.uniform(-3, 0);
        joint += 0.3F * Eigen::Vector3f(std::sin(lift) * std::cos(turn), -std::cos(lift),
                                        std::sin(lift) * std::sin(turn));
      }
    }
  }
};

}  // namespace kinarc::test
