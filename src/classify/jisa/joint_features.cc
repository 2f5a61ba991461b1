#include "classify/jisa/joint_features.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/fail.h"
#include "classify/clip_motion.h"
#include "classify/jisa/blocks.h"
#include "learn/distances.h"
#include "motion/pose_stream.h"

namespace kinarc::classify::jisa {
namespace {

using body::Joint;
using enum body::Joint;

float packing_scale(std::size_t place) { return place % kFeatureSize < kWords ? 32767 : 2048; }

void require_joints(const Rig& rig, std::span<const int> joints) {
  const body::JointMap map(rig);
  for (const int joint : joints) {
    if (map.has(static_cast<Joint>(joint))) continue;
    fail("the model uses the joint {}, and the clip's rig lacks it", body::kJointNames[joint]);
  }
}

/// Each joint's mean offset from the joints of the trunk, of the left arm and of the right arm.
learn::Rows offset_trace(const Clip& clip, std::span<const int> joints) {
  const ClipMotion motion = motion_of(fill_track(clip.rig, clip.track), clip.rig.up, false);
  learn::Rows frames(motion.ticks.count, 9 * joints.size());
  for (std::size_t tick = 0; tick < frames.count; ++tick) {
    const auto skeleton = motion[tick];
    Eigen::Matrix3f others;
    others.col(0) = skeleton.middleCols<4>(kPelvis).rowwise().mean() / 2 +
                    between(skeleton, kLeftShoulder, kRightShoulder) / 4 +
                    between(skeleton, kLeftHip, kRightHip) / 4;
    others.col(1) = skeleton.middleCols<3>(kLeftElbow).rowwise().mean();
    others.col(2) = skeleton.middleCols<3>(kRightElbow).rowwise().mean();
    for (std::size_t j = 0; j < joints.size(); ++j) {
      Eigen::Matrix3f::Map(&frames[tick][9 * j]) = (-others).colwise() + skeleton.col(joints[j]);
    }
  }
  return trace_of(frames, motion.steps, motion::kTickRate);
}

}  // namespace

learn::Rows joint_features(const Clip& clip, std::span<const int> joints,
                           const Vocabulary& vocabulary) {
  constexpr TraceScale kOffsetScale{.place = 0.25F, .velocity = 0.5F};
  require_joints(clip.rig, joints);
  learn::Rows features(joints.size(), kFeatureSize);
  float blocks_a_joint = 0;
  for_each_blocks(clip, joints, [&](const learn::Rows& blocks) {
    const std::vector<std::size_t> words = vocabulary.words_of(blocks);
    for (std::size_t i = 0; i < words.size(); ++i) features[i / kBlocksAJoint][words[i]] += 1;
    blocks_a_joint += kBlocksAJoint;
  });
  for (float& count : features.values) count /= blocks_a_joint;

  const learn::Rows trace = offset_trace(clip, joints);
  for (int j = 0; j < static_cast<int>(joints.size()); ++j) {
    const std::array vectors = {3 * j, 3 * j + 1, 3 * j + 2};
    std::ranges::copy(moments_of(channels_of(trace, vectors, kOffsetScale)), &features[j][kWords]);
  }
  return features;
}

void append_packed(const learn::Rows& features, std::vector<std::int16_t>& packed) {
  for (std::size_t i = 0; i < features.values.size(); ++i) {
    const float value = std::clamp(features.values[i] * packing_scale(i), -32767.0F, 32767.0F);
    packed.push_back(static_cast<std::int16_t>(std::lround(value)));
  }
}

learn::Rows unpacked(std::span<const std::int16_t> packed) {
  learn::Rows features(packed.size() / kFeatureSize, kFeatureSize);
  for (std::size_t i = 0; i < features.values.size(); ++i) {
    features.values[i] = static_cast<float>(packed[i]) / packing_scale(i);
  }
  return features;
}

JointDistance joint_distance(std::span<const float> a, std::span<const float> b) {
  return {learn::chi_squared(a.first(kWords), b.first(kWords)),
          learn::squared_distance(a.subspan(kWords), b.subspan(kWords))};
}

std::vector<JointGroup> bones_among(std::span<const int> joints) {
  // A bone is taken if it joins two pieces that are still apart.
  static constexpr std::array<std::array<Joint, 2>, 30> kBones = {{
      // clang-format off
      {kPelvis, kSpine}, {kSpine, kNeck}, {kNeck, kHead},
      {kNeck, kLeftShoulder}, {kLeftShoulder, kLeftElbow}, {kLeftElbow, kLeftWrist}, {kLeftWrist, kLeftHand},
      {kNeck, kRightShoulder}, {kRightShoulder, kRightElbow}, {kRightElbow, kRightWrist}, {kRightWrist, kRightHand},
      {kPelvis, kLeftHip}, {kLeftHip, kLeftKnee}, {kLeftKnee, kLeftAnkle}, {kLeftAnkle, kLeftFoot},
      {kPelvis, kRightHip}, {kRightHip, kRightKnee}, {kRightKnee, kRightAnkle}, {kRightAnkle, kRightFoot},
      // For rigs that lack some of those.
      {kPelvis, kNeck}, {kLeftShoulder, kRightShoulder}, {kSpine, kLeftHip}, {kSpine, kRightHip},
      {kLeftShoulder, kLeftHip}, {kRightShoulder, kRightHip}, {kLeftShoulder, kHead},
      {kLeftShoulder, kSpine}, {kLeftShoulder, kPelvis}, {kLeftHip, kLeftAnkle}, {kRightHip, kRightAnkle},
      // clang-format on
  }};
  const auto place_of = [&](Joint joint) -> std::size_t {
    return std::ranges::find(joints, joint) - joints.begin();
  };
  std::vector<std::size_t> pieces(joints.size());
  std::iota(pieces.begin(), pieces.end(), 0);
  std::vector<JointGroup> bones;
  for (const auto& [from, to] : kBones) {
    const JointGroup bone = {place_of(from), place_of(to)};
    if (std::ranges::max(bone) == joints.size() || pieces[bone[0]] == pieces[bone[1]]) continue;
    const auto [kept, merged] = std::pair(pieces[bone[0]], pieces[bone[1]]);
    std::ranges::replace(pieces, merged, kept);
    bones.push_back(bone);
  }
  return bones;
}

}  // namespace kinarc::classify::jisa
