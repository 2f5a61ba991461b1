#include "classify/jisa/blocks.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "classify/depth_view.h"

namespace kinarc::classify::jisa {
namespace {

using learn::Rows;

constexpr std::size_t kWavesASide = kBlocksASide * kSpaceWaves;
constexpr std::size_t kWavesAFrame = kSpaceWaves * kSpaceWaves;
/// The first and last frames are repeated this often, so that the ends of a clip are sampled too.
constexpr std::size_t kEndRepeats = 3;

/// In arm lengths: a region's width, and how far before and behind its joint it sees.
constexpr float kRegionWidth = 1;
constexpr float kRegionReach = 0.5F;

/// The orthonormal cosine transform.
float cosine_wave(std::size_t wave, std::size_t place, std::size_t length) {
  const auto size = static_cast<float>(length);
  return std::sqrt((wave == 0 ? 1.0F : 2.0F) / size) *
         std::cos(std::numbers::pi_v<float> * static_cast<float>(wave) *
                  (static_cast<float>(place) + 0.5F) / size);
}

/// Depth about the joint's own, from −1 (far) to 1. Holes, the space outside the image and any
/// background are all simply far.
void cut_region(const DepthView& view, const Eigen::Vector3f& joint, std::span<float> region) {
  const float arm = view.track().arm_length;
  const float z = joint.z();
  const Eigen::Vector2f focal(view.camera().fx, view.camera().fy);
  view.sample(view.pixel_of(joint), focal * (kRegionWidth * arm / z), kRegionSide, region);
  const float gain = 1 / (kRegionReach * arm);
  for (float& depth : region) {
    const float nearness = std::min(1.0F, std::max(-1.0F, (z - depth) * gain));
    depth = depth > 0 ? nearness : -1;
  }
}

}  // namespace

BlockCutter::BlockCutter(std::size_t joints, BlockVisitor visit)
    : visit_(std::move(visit)),
      space_waves_(kWavesASide, kRegionSide),
      recent_(kBlockFrames, joints * kBlocksAJoint * kWavesAFrame),
      blocks_(joints * kBlocksAJoint, kBlockSize) {
  for (std::size_t row = 0; row < kWavesASide; ++row) {
    for (std::size_t place = 0; place < kBlockSide; ++place) {
      space_waves_[row][row / kSpaceWaves * kSpaceStride + place] =
          cosine_wave(row % kSpaceWaves, place, kBlockSide);
    }
  }
}

void BlockCutter::push(const Rows& regions) {
  const Rows across =
      learn::product_of(regions.in(), space_waves_.in(), learn::Product::kRightTransposed);
  Rows waves(kWavesASide, kWavesASide);
  float* out = recent_[frames_ % kBlockFrames].data();
  for (std::size_t first = 0; first < across.count; first += kRegionSide) {
    learn::multiply(space_waves_.in(), learn::some_rows(across.in(), first, kRegionSide),
                    waves.out());
    for (std::size_t block = 0; block < kBlocksAJoint; ++block) {
      for (std::size_t wave = 0; wave < kSpaceWaves; ++wave) {
        const std::span<const float> row = waves[block / kBlocksASide * kSpaceWaves + wave];
        out = std::copy_n(&row[block % kBlocksASide * kSpaceWaves], kSpaceWaves, out);
      }
    }
  }
  advance();
  while (frames_ <= kEndRepeats) repeat_newest();
}

void BlockCutter::finish() {
  const std::size_t wanted = std::max(frames_ + kEndRepeats, kBlockFrames);
  while (frames_ < wanted) repeat_newest();
}

void BlockCutter::repeat_newest() {
  std::ranges::copy(recent_[(frames_ - 1) % kBlockFrames], recent_[frames_ % kBlockFrames].begin());
  advance();
}

void BlockCutter::advance() {
  ++frames_;
  if (frames_ < kBlockFrames || (frames_ - kBlockFrames) % kTimeStride != 0) return;
  Rows time_waves(kTimeWaves, kBlockFrames);
  for (std::size_t wave = 0; wave < kTimeWaves; ++wave) {
    for (std::size_t place = 0; place < kBlockFrames; ++place) {
      time_waves[wave][(frames_ + place) % kBlockFrames] = cosine_wave(wave, place, kBlockFrames);
    }
  }
  const Rows waves = learn::product_of(time_waves.in(), recent_.in());
  for (std::size_t block = 0; block < blocks_.count; ++block) {
    for (std::size_t wave = 0; wave < kTimeWaves; ++wave) {
      std::copy_n(&waves[wave][block * kWavesAFrame], kWavesAFrame,
                  &blocks_[block][wave * kWavesAFrame]);
    }
    blocks_[block][0] = 0;
  }
  visit_(blocks_);
}

void for_each_blocks(const Clip& clip, std::span<const int> joints, const BlockVisitor& visit) {
  constexpr std::size_t kRegionSize = kRegionSide * kRegionSide;
  DepthView view(clip);
  BlockCutter cutter(joints.size(), visit);
  Rows regions(joints.size() * kRegionSide, kRegionSide);
  view.scan(kDepthRate, [&](const body::Skeleton& skeleton) {
    for (std::size_t j = 0; j < joints.size(); ++j) {
      cut_region(view, skeleton.col(joints[j]), {&regions.values[j * kRegionSize], kRegionSize});
    }
    cutter.push(regions);
  });
  cutter.finish();
}

}  // namespace kinarc::classify::jisa
