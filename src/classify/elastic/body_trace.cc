#include "classify/elastic/body_trace.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "classify/clip_motion.h"
#include "classify/elastic/extremities.h"
#include "classify/trace.h"
#include "motion/pose_stream.h"

namespace kinarc::classify::elastic {
namespace {

learn::Rows body_vectors(const ClipMotion& motion) {
  learn::Rows frames(motion.ticks.count, 3 * std::size_t{kTraceVectorCount});
  const Eigen::Vector3f start = between(motion[0], body::kLeftHip, body::kRightHip);
  const Eigen::Vector3f origin = between(motion[0], body::kLeftShoulder, body::kRightShoulder);
  for (std::size_t tick = 0; tick < frames.count; ++tick) {
    const auto joints = motion[tick];
    Eigen::Map<Eigen::Matrix<float, 3, kTraceVectorCount>> vectors(frames[tick].data());
    const auto limb = [&](int first, int root, int count, float length) {
      for (int k = 0; k < count; ++k) {
        vectors.col(first + k) = (joints.col(root + 1 + k) - joints.col(root)) / length;
      }
    };
    limb(kLeftElbow, body::kLeftShoulder, 3, 1);
    limb(kRightElbow, body::kRightShoulder, 3, 1);
    limb(kLeftKnee, body::kLeftHip, 2, motion.leg_length);
    limb(kRightKnee, body::kRightHip, 2, motion.leg_length);
    const Eigen::Vector3f neck = between(joints, body::kLeftShoulder, body::kRightShoulder);
    const Eigen::Vector3f hips = between(joints, body::kLeftHip, body::kRightHip);
    vectors.col(kTorso) = (neck - hips).normalized();
    vectors.col(kShoulders) = (joints.col(body::kRightShoulder) - neck).normalized() / 2;
    vectors.col(kHead) = joints.col(body::kHead) - neck;
    vectors.col(kTravel) = hips - start;
    vectors.col(kHeadPlace) = joints.col(body::kHead) - origin;
    vectors.col(kLeftHandPlace) = joints.col(body::kLeftHand) - origin;
    vectors.col(kRightHandPlace) = joints.col(body::kRightHand) - origin;
    vectors.col(kUpperCentre) =
        joints.middleCols<body::kLeftHip - body::kNeck>(body::kNeck).rowwise().mean() - origin;
    vectors.col(kWholeCentre) = joints.rowwise().mean() - origin;
  }
  return frames;
}

void add_leading_side(learn::Rows& trace) {
  const bool left = spread_of(trace, kLeftWrist) + spread_of(trace, kLeftAnkle) >
                    spread_of(trace, kRightWrist) + spread_of(trace, kRightAnkle);
  const std::array sources =
      left ? std::array{kLeftElbow, kLeftWrist, kLeftHand, kRightWrist, kTorso, kTravel}
           : std::array{kRightElbow, kRightWrist, kRightHand, kLeftWrist, kTorso, kTravel};
  for (std::size_t step = 0; step < trace.count; ++step) {
    float* out = &trace[step][kTraceColumns * kLeadElbow];
    for (const TraceVector source : sources) {
      const float* values = &trace[step][kTraceColumns * source];
      for (std::size_t k = 0; k < kTraceColumns; ++k) {
        *out++ = left && k % 3 == 0 ? -values[k] : values[k];
      }
    }
  }
}

}  // namespace

float spread_of(const learn::Rows& trace, int vector) {
  const learn::MatrixIn places{&trace.values[kTraceColumns * vector], trace.count, 3, trace.width};
  const std::vector<float> means = learn::column_means(places);
  float sum = 0;
  for (std::size_t step = 0; step < places.rows; ++step) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const float away = places.row(step)[axis] - means[axis];
      sum += away * away;
    }
  }
  return std::sqrt(sum / static_cast<float>(places.rows));
}

BodyTrace trace_body(const Clip& clip, bool flatten, bool use_video) {
  if (!flatten) body::require_parts(clip.rig, body::kDepth);
  const FilledTrack track = fill_track(clip.rig, clip.track);
  const ClipMotion motion = motion_of(track, clip.rig.up, flatten);
  const bool video = use_video && clip.depth;
  BodyTrace trace{.skeleton = trace_of(body_vectors(motion), motion.steps, motion::kTickRate),
                  .extremities = video ? extremity_trace(clip)
                                       : learn::Rows(kTraceSteps, kTraceColumns * kExtremityCount),
                  .shown = static_cast<body::Parts>(track.parts() | (video ? kVideo : 0))};
  add_leading_side(trace.skeleton);
  return trace;
}

}  // namespace kinarc::classify::elastic
